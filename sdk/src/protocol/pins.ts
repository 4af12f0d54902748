import type { Rect } from "./messages.ts";

/** The height of a pin, and the width of one with a short number. */
export const PinSize = 22;
/** Where the page has no room for a pin, it is a dot of this size. */
export const DotSize = 8;

/** Whether two boxes overlap, or come within `gap` of each other. */
export function overlap(a: Rect, b: Rect, gap = 0): boolean {
  const sharesColumn = a.x < b.x + b.width + gap && b.x < a.x + a.width + gap;
  return sharesColumn && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap;
}

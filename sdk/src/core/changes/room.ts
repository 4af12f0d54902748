// Removed words cannot be put back in the text without moving it, so their label goes where the page is blank.
import { LabelHeight, type Rect } from "../../protocol/index.ts";

export interface Surroundings {
  /** The box of the passage that the words were in. */
  block: Rect;
  /** Whatever a label must not cover. */
  ink: Rect[];
  pageWidth: number;
}

const clearance = 8;
/** A label in the margin is taken for this many pixels along the line before one above or below its place. */
const nearby = 60;

/**
 * A blank spot for a label: on the caret's own line, from where a leader can be drawn to it, or right above or below
 * the caret. Anywhere else it would seem to belong to other words.
 */
export function findRoom(caret: Rect, width: number, { block, ink, pageWidth }: Surroundings): Rect | undefined {
  const spot = (x: number, y: number): Rect => ({ x, y, width, height: LabelHeight });
  const isBlank = (box: Rect) => box.x >= 0 && box.x + width <= pageWidth && !ink.some((each) => overlap(each, box));
  const distance = ({ x }: Rect) => Math.max(x - caret.x, caret.x - x - width);

  const y = caret.y + (caret.height - LabelHeight) / 2;
  const onLine = ink.filter((each) => overlap(each, { x: 0, y, width: pageWidth, height: LabelHeight }));
  const beside = [block, ...onLine]
    .flatMap((each) => [spot(each.x + each.width + clearance, y), spot(each.x - clearance - width, y)])
    .sort((a, b) => distance(a) - distance(b));
  const x = Math.min(caret.x, pageWidth - width);
  const stacked = [spot(x, caret.y - LabelHeight), spot(x, caret.y + caret.height + 4)];
  return [...beside.filter((box) => distance(box) <= nearby), ...stacked, ...beside].find(isBlank);
}

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

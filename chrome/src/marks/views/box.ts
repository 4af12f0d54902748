import { h } from "../../core/dom.ts";
import type { Rect } from "../../protocol.ts";

/** One box of a mark, at its place over the frame. */
export function box({ x, y, width, height }: Rect, style: string): HTMLElement {
  const element = h("div", { class: `mark ${style}` });
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

import type { Rect } from "../../protocol/index.ts";
import { plain } from "./geometry.ts";

export interface Ink extends Rect {
  isPicture?: boolean;
}

const pictures = "img, canvas, video";
const controls = "iframe, object, embed, input, select, textarea, button, progress, meter";
/** A list item's bullet or number has no box that can be measured, so it is taken to fill this much beside the item. */
const bulletSize = 22;

/** The elements that a whiteboard lies over. Each is one control, and its own words do not show. */
export const overlaid = new WeakSet<Element>();

export function isSeen(element: Element): boolean {
  if (getComputedStyle(element).display === "contents") return true;
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/**
 * The boxes of the words, pictures and controls on the screen. It looks `reach` pixels past the edges, since what is
 * placed now is kept while the page scrolls.
 */
export function inkOnScreen(reach = 120): Ink[] {
  const ink: Ink[] = [];
  const range = new Range();
  const isNear = ({ top, bottom }: DOMRect) => bottom > -reach && top < innerHeight + reach;
  const waiting: Node[] = [document.body];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node instanceof Text && node.data.trim()) {
      range.selectNodeContents(node);
      for (const box of range.getClientRects()) if (isNear(box)) ink.push(plain(box));
    }
    if (!(node instanceof Element)) continue;
    const box = node.getBoundingClientRect();
    // The body, or a box with no height, may hold things that lie outside it.
    const isElsewhere = node !== document.body && box.height > 0 && !isNear(box);
    if (isElsewhere || !isSeen(node)) continue;
    if (overlaid.has(node) || node.matches(`${pictures}, ${controls}`)) {
      ink.push({ ...plain(box), isPicture: node.matches(pictures) });
      continue;
    }
    if (node instanceof HTMLLIElement) ink.push(...bulletOf(node, box));
    for (const child of node.childNodes) waiting.push(child);
    for (const child of node.shadowRoot?.childNodes ?? []) waiting.push(child);
  }
  return ink;
}

function bulletOf(item: HTMLLIElement, { left, right, top }: DOMRect): Rect[] {
  const { listStyleType, direction } = getComputedStyle(item);
  if (listStyleType === "none") return [];
  return [{ x: direction === "rtl" ? right : left - bulletSize, y: top, width: bulletSize, height: bulletSize }];
}

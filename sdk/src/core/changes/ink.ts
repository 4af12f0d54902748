import type { Rect } from "../../protocol/index.ts";

const pictures = "img, canvas, video, iframe, object, embed, input, select, textarea, button, progress, meter";
/** How far past the screen's edges to look, since a label that is placed now is kept while the page scrolls. */
const reach = 120;

export function isSeen(element: Element): boolean {
  if (getComputedStyle(element).display === "contents") return true;
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** The boxes of the words, pictures and controls on and near the screen. */
export function inkOnScreen(): Rect[] {
  const ink: Rect[] = [];
  const range = new Range();
  const isNear = ({ top, bottom }: DOMRect) => bottom > -reach && top < innerHeight + reach;
  const waiting: Node[] = [document.body];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node instanceof Text && node.data.trim()) {
      range.selectNodeContents(node);
      for (const box of range.getClientRects()) if (isNear(box)) ink.push(box);
    }
    if (!(node instanceof Element)) continue;
    const box = node.getBoundingClientRect();
    // The body, or a box with no height, may hold things that lie outside it.
    const isElsewhere = node !== document.body && box.height > 0 && !isNear(box);
    if (isElsewhere || !isSeen(node)) continue;
    if (node.matches(pictures) || node.shadowRoot) ink.push(box);
    else for (const child of node.childNodes) waiting.push(child);
  }
  return ink;
}

import type { Outline, Rect } from "../../protocol/index.ts";
import { textNodes } from "../dom/text.ts";
import { parentOf } from "../dom/tree.ts";

export type Picked = Element | Range;

const maxParts = 200;

export function elementOf(picked: Picked): Element {
  const node = picked instanceof Range ? picked.commonAncestorContainer : picked;
  return node instanceof Element ? node : (parentOf(node) ?? document.body);
}

export function outlineOf(picked: Picked): Outline {
  const box = plain(picked.getBoundingClientRect());
  const boxes = picked instanceof Range ? lineBoxes(picked) : [box];
  const clips = clipsOver(picked instanceof Range ? elementOf(picked) : picked, picked instanceof Range);
  const parts = boxes
    .map((part) => clips.reduce(intersect, part))
    .filter((part) => part.width >= 0 && part.height >= 0);
  // What a closed <details> holds still has a box, which lies over whatever follows it.
  const element = elementOf(picked);
  const shown = element.checkVisibility() || getComputedStyle(element).display === "contents";
  return { box, parts: shown ? parts : [] };
}

/** The boxes of a range's text alone. The range's own would include whole elements inside it. */
export function lineBoxes(range: Range): Rect[] {
  const boxes: Rect[] = [];
  for (const node of textNodes(range.commonAncestorContainer, range.startContainer)) {
    if (!range.intersectsNode(node) || boxes.length > maxParts) break;
    const piece = new Range();
    piece.setStart(node, node === range.startContainer ? range.startOffset : 0);
    piece.setEnd(node, node === range.endContainer ? range.endOffset : node.length);
    for (const box of piece.getClientRects()) if (box.width > 0) boxes.push(plain(box));
  }
  return boxes;
}

/** The boxes of the scrollers that can hide part of an element, or of its content. */
function clipsOver(element: Element, content: boolean): Rect[] {
  const clips: Rect[] = [];
  for (let at: Element | null = element; at && at !== document.body; at = parentOf(at)) {
    const { overflowX, overflowY, position } = getComputedStyle(at);
    const scrolls = [overflowX, overflowY].some((overflow) => overflow === "auto" || overflow === "scroll");
    if (scrolls && (content || at !== element)) clips.push(plain(at.getBoundingClientRect()));
    if (position === "fixed") break;
  }
  return clips;
}

function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function plain({ x, y, width, height }: DOMRect): Rect {
  return { x, y, width, height };
}

/** Calls back, at most once a frame, when things on the page may have moved. */
export function onMovement(callback: () => void): void {
  let scheduled = false;
  function schedule(): void {
    if (scheduled) return;
    scheduled = true;
    requestAnimationFrame(() => {
      scheduled = false;
      callback();
    });
  }
  for (const type of ["scroll", "resize", "transitionend", "animationend", "toggle", "click", "keyup"]) {
    addEventListener(type, schedule, { capture: true, passive: true });
  }
  new ResizeObserver(schedule).observe(document.documentElement);
}

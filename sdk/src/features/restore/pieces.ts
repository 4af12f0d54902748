// The pieces of a page that a reader keeps their place by: runs of text, lines of code and images. They are known by
// their words alone, so they can be found in any version of the page, even where a script drew them.
import { collapse, textNodes } from "../../core/dom/text.ts";

export interface Piece {
  name: string;
  /** The image, or the element that holds the text. */
  element: Element;
  box(): DOMRect;
}

const nameLength = 80;

function piecesOfText(node: Text): Piece[] {
  const element = node.parentElement;
  if (!element || !/\S/.test(node.data)) return [];
  const isCode = node.data.includes("\n") && element.closest("pre") !== null;
  const runs = isCode ? node.data.matchAll(/\S.*/g) : node.data.matchAll(/\S.*/gs);
  return [...runs].map(({ 0: words, index }) => ({
    name: collapse(words).trimEnd().slice(0, nameLength).toWellFormed(),
    element,
    box() {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + words.length);
      return range.getBoundingClientRect();
    },
  }));
}

function pieceOfImage(element: HTMLImageElement): Piece {
  const name = `<img> ${element.getAttribute("src")?.slice(-nameLength).toWellFormed()}`;
  return { name, element, box: () => element.getBoundingClientRect() };
}

/** Every piece of the page, by name. Those of one name are in the page's order. */
export function piecesByName(): Map<string, Piece[]> {
  const texts = [...textNodes(document.documentElement)].flatMap(piecesOfText);
  const images = [...document.querySelectorAll("img")].map(pieceOfImage);
  return Map.groupBy([...texts, ...images], (piece) => piece.name);
}

/** The pieces under an element, in order. Nothing is read from inside an element that `enters` refuses. */
export function* piecesUnder(root: Element, enters: (element: Element) => boolean): Generator<Piece> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    node instanceof Element && !enters(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) yield* piecesOfText(node);
    if (node instanceof HTMLImageElement) yield pieceOfImage(node);
  }
}

export function isVisible(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

export function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.right > b.left + 1 && a.left < b.right - 1 && a.bottom > b.top + 1 && a.top < b.bottom - 1;
}

export function screenBox(): DOMRect {
  return new DOMRect(0, 0, innerWidth, innerHeight);
}

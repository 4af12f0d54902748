// Reads the page's text the way the server reads the source, so that offsets agree.

const notText = new Set(["script", "style", "noscript", "iframe", "noembed", "noframes", "title", "template"]);
const whiteSpace = /[ \t\n\f\r\u00a0]+/g;
const encoder = new TextEncoder();

/** The length of text in UTF-8 bytes, without its white space. */
export function squeezedLength(text: string): number {
  return encoder.encode(text.replace(whiteSpace, "")).length;
}

export function collapse(text: string): string {
  return text.replace(whiteSpace, " ");
}

/** Drops a leading "2." or "Q2:", which only says where something comes. A number with no such mark may be an amount. */
export function withoutSerial(text: string): string {
  return text.replace(/^(?:(?:Q|Question |[(#§])?\d{1,3}(?:\.\d{1,2})*[.):]|Q\d{1,3} [·–—-]) (?=\S)/i, "");
}

export function clip(text: string, limit: number): string {
  const letters = [...text.slice(0, 2 * limit + 2)];
  return letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : text;
}

/** The text nodes under root, from `from` on. */
export function* textNodes(root: Node, from: Node = root): Generator<Text> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  walker.currentNode = from;
  for (let node = from instanceof Text ? from : walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text && !notText.has(node.parentElement?.localName ?? "")) yield node;
  }
}

export function isInline(element: Element): boolean {
  if (element instanceof SVGElement) return element.localName === "tspan" && !element.hasAttribute("x");
  return ["inline", "contents"].includes(getComputedStyle(element).display);
}

/** The element whose lines a node's text flows in. */
export function blockOf(node: Node): Element {
  let element = node instanceof Element ? node : (node.parentElement ?? document.body);
  while (element.parentElement && isInline(element)) element = element.parentElement;
  return element;
}

/** Joins pieces of text nodes as a reader would see them: with a space where a block or line ends. */
export function readable(pieces: Iterable<[Text, string]>, limit: number): string {
  let text = "";
  let lastBlock: Element | undefined;
  for (const [node, piece] of pieces) {
    const block = blockOf(node);
    const broken = (lastBlock && block !== lastBlock) || node.previousSibling instanceof HTMLBRElement;
    text = collapse(`${text}${broken ? " " : ""}${piece}`);
    lastBlock = block;
    if (text.length > 2 * limit + 2) break;
  }
  return clip(text.replace(/^ | $/g, ""), limit);
}

export function isRendered(element: Element): boolean {
  return element.getClientRects().length > 0 || getComputedStyle(element).display === "contents";
}

/** The words that an element shows, as they are written and not as CSS transforms them. */
export function visibleText(element: Element, limit: number): string {
  function* pieces(): Generator<[Text, string]> {
    for (const node of textNodes(element)) {
      if (!node.parentElement || isRendered(node.parentElement)) yield [node, node.data];
    }
  }
  return readable(pieces(), limit);
}

/** The range that starts `offset` squeezed bytes into an element and is `length` long. */
export function rangeAt(element: Element, offset: number, length: number): Range | undefined {
  const range = new Range();
  let passed = 0;
  let started = false;
  for (const node of textNodes(element.getRootNode(), element)) {
    const size = squeezedLength(node.data);
    if (!started && passed + size > offset) {
      range.setStart(node, lettersAround(node.data, offset - passed + 1)[0]);
      started = true;
    }
    if (started && passed + size >= offset + length) {
      range.setEnd(node, lettersAround(node.data, offset + length - passed)[1]);
      return range;
    }
    passed += size;
  }
  return undefined;
}

/** The indexes in text before and after the letter that holds its nth squeezed byte. */
function lettersAround(text: string, nth: number): [number, number] {
  let index = 0;
  let left = nth;
  for (const letter of text) {
    left -= squeezedLength(letter);
    if (left <= 0) return [index, index + letter.length];
    index += letter.length;
  }
  return [index, index];
}

/** FNV-1a. It only has to tell that something changed. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

import { elementOf } from "../mark/geometry.ts";
import { sourceOf } from "../positions.ts";
import { MaxQuoteLength, type Target } from "../protocol/index.ts";
import { selectorOf } from "../selector.ts";
import { blockOf, clip, collapse, readable, squeezedLength, textNodes, visibleText } from "../text.ts";
import { inSection, kindName } from "./names.ts";
import { shapeLabel } from "./shape.ts";
import { cellNames } from "./table.ts";

function isShape(element: Element): element is SVGElement {
  return element instanceof SVGElement && !element.matches("text, tspan, a, foreignObject");
}

/** What an element says. A field gives its label and never its value, which may be a secret. */
export function quoteOf(element: Element): string {
  if (isShape(element)) return shapeLabel(element) || visibleText(element, MaxQuoteLength);
  const isField = element.matches("input, textarea, select");
  const source = isField ? (element as HTMLInputElement).labels?.[0] : element;
  const fallback = ["aria-label", "alt", "title", "placeholder", "name"]
    .map((name) => element.getAttribute(name))
    .find(Boolean);
  return (source && visibleText(source, MaxQuoteLength)) || clip(collapse(fallback ?? "").trim(), MaxQuoteLength);
}

export function describeElement(element: Element): Target {
  const source = sourceOf(element);
  const cell = element.closest<HTMLTableCellElement>("td, th");
  const names = cell ? cellNames(cell) : {};
  const cellLabel = [names.row, names.column].filter(Boolean).join(" / ");
  return {
    kind: cell ? "cell" : isShape(element) ? "shape" : "element",
    tag: element.localName,
    element: source.number,
    generated: source.element !== element,
    selector: selectorOf(element),
    label: cellLabel ? `${kindName(element)}: ${cellLabel}` : inSection(kindName(element), element),
    quote: quoteOf(element),
    ...names,
  };
}

/** Takes a range that starts and ends in text nodes; see selectedRange. */
export function describeRange(range: Range): Target {
  const start = range.startContainer as Text;
  const holder = start.parentElement ?? elementOf(range);
  const source = sourceOf(holder);
  const pieces = [...piecesOf(range)];
  const cell = elementOf(range).closest<HTMLTableCellElement>("td, th");
  return {
    kind: "text",
    tag: "text",
    element: source.number,
    generated: source.element !== holder,
    selector: selectorOf(elementOf(range)),
    label: inSection("Selection", holder),
    quote: readable(pieces, MaxQuoteLength),
    offset: squeezedLength(textBefore(range, source.element)),
    length: squeezedLength(pieces.map(([, piece]) => piece).join("")),
    prefix: /(?:\S+ ?){0,3}$/.exec(collapse(textBefore(range, blockOf(start))).slice(-32))?.[0].toWellFormed() ?? "",
    suffix: /^(?: ?\S+){0,4}/.exec(collapse(textAfter(range)).slice(0, 32))?.[0].toWellFormed() ?? "",
    ...(cell && cellNames(cell)),
  };
}

/** The part of each text node that a range holds. */
export function* piecesOf(range: Range): Generator<[Text, string]> {
  let entered = false;
  for (const node of textNodes(range.commonAncestorContainer, range.startContainer)) {
    if (range.intersectsNode(node)) entered = true;
    else if (entered) return;
    else continue;
    const from = node === range.startContainer ? range.startOffset : 0;
    yield [node, node.data.slice(from, node === range.endContainer ? range.endOffset : undefined)];
  }
}

function textOf(range: Range): string {
  return [...piecesOf(range)].map(([, piece]) => piece).join("");
}

function textBefore(range: Range, within: Element): string {
  const before = new Range();
  before.setStart(within, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return textOf(before);
}

function textAfter(range: Range): string {
  const after = new Range();
  after.selectNodeContents(blockOf(range.endContainer));
  after.setStart(range.endContainer, range.endOffset);
  return textOf(after);
}

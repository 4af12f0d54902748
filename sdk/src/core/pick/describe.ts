import {
  type Boundary,
  MaxQuoteLength,
  MaxRangeLength,
  type Point,
  type Rect,
  type Target,
} from "../../protocol/index.ts";
import { addressOf, linkIn } from "../dom/links.ts";
import { selectorOf } from "../dom/selector.ts";
import { blockOf, collapse, readable, squeezedLength, textNodes } from "../dom/text.ts";
import { rivalOf } from "../locate/generated.ts";
import { sourceOf } from "../locate/positions.ts";
import { elementOf, type Picked } from "../mark/geometry.ts";
import { inSection, kindName, mermaidNode } from "./names.ts";
import { isShape, quoteOf } from "./quote.ts";
import { cellNames } from "./table.ts";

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
    ...(source.element !== element && { rival: rivalOf(element, source.element) }),
    ...names,
    ...(cell && { cell: selectorOf(cell) }),
    ...(element.matches(mermaidNode) && idsOfNode(element)),
  };
}

/** Mermaid adds the drawing's id, the node's kind and a count to the id that the author gave a node. */
function idsOfNode(node: Element): { node: string; diagram: string } {
  const drawing = node.closest("svg")?.id ?? "";
  const own = node.id.replace(`${drawing}-`, "").replace(/^(?:flowchart|state|classId|entity)-(.+)-\d+$/, "$1");
  return {
    node: node.getAttribute("data-id") || own || quoteOf(node),
    diagram: node.closest(".mermaid:not(svg)")?.id || drawing,
  };
}

/** What the card can offer to do with a target: follow it if it is a link, and retype it if it is a passage. */
export function contentOf(picked: Picked): { link: string; selected: string } {
  const link = (picked instanceof Element && linkIn([picked]) && addressOf(picked)?.href) || "";
  return { link, selected: exactText(picked) };
}

/** Where a point is in a box, in thousandths. Neither is 0, which says that it is unknown. */
export function pointIn(box: Rect, at: Point): Pick<Target, "point_x" | "point_y"> {
  const share = (part: number, whole: number) => Math.max(1, Math.min(Math.round((1000 * part) / (whole || 1)), 1000));
  return { point_x: share(at.x - box.x, box.width), point_y: share(at.y - box.y, box.height) };
}

/** The words of a selection, or of an element that is one passage of text, uncut. Empty for anything else. */
export function exactText(picked: Picked): string {
  const limit = 100_000;
  const nodes = picked instanceof Range ? [] : [...textNodes(picked)];
  if (
    nodes.some((node) => blockOf(node) !== blockOf(picked as Element)) ||
    elementOf(picked).matches("textarea, select") ||
    elementOf(picked).closest(".mermaid svg")
  )
    return "";
  const pieces =
    picked instanceof Range ? [...piecesOf(picked)] : nodes.map((node): [Text, string] => [node, node.data]);
  const keepsSpace = getComputedStyle(elementOf(picked)).whiteSpace.startsWith("pre");
  const text = keepsSpace
    ? pieces
        .map(([, piece]) => piece)
        .join("")
        .trim()
    : readable(pieces, limit);
  return text.length < limit ? text : "";
}

/** Takes a range that starts and ends in text nodes; see selectedRange. */
export function describeRange(range: Range): Target {
  const start = range.startContainer as Text;
  const holder = start.parentElement ?? elementOf(range);
  const source = sourceOf(holder);
  const pieces = [...piecesOf(range)];
  const quote = readable(pieces, MaxQuoteLength);
  const cell = elementOf(range).closest<HTMLTableCellElement>("td, th");
  return {
    kind: "text",
    tag: "text",
    element: source.number,
    generated: source.element !== holder,
    selector: selectorOf(elementOf(range)),
    label: inSection("Selection", holder),
    quote,
    range: {
      ...(quote.endsWith("…") && { text: readable(pieces, MaxRangeLength) }),
      start: boundaryOf(start, range.startOffset),
      end: boundaryOf(range.endContainer, range.endOffset),
    },
    offset: squeezedLength(textBefore(range, source.element)),
    length: squeezedLength(pieces.map(([, piece]) => piece).join("")),
    prefix: /(?:\S+ ?){0,3}$/.exec(collapse(textBefore(range, blockOf(start))).slice(-32))?.[0].toWellFormed() ?? "",
    suffix: /^(?: ?\S+){0,4}/.exec(collapse(textAfter(range)).slice(0, 32))?.[0].toWellFormed() ?? "",
    ...(cell && cellNames(cell)),
  };
}

function boundaryOf(node: Node, offset: number): Boundary {
  const siblings: Node[] = [...(node.parentNode?.childNodes ?? [])];
  return { selector: node.parentElement ? selectorOf(node.parentElement) : "", path: [siblings.indexOf(node)], offset };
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

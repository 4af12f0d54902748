import { MaxQuoteLength } from "../protocol/index.ts";
import { clip, collapse, visibleText } from "../text.ts";

/** How far, in pixels, a label may stand from the shape that it names. */
const reach = 32;

/** The words that a reader takes for an SVG shape's name: its own, those inside it, or those beside it. */
export function shapeLabel(shape: SVGElement): string {
  const declared = declaredLabel(shape);
  if (declared || !shape.ownerSVGElement) return declared;
  const box = shape.getBoundingClientRect();
  const labels = [...shape.ownerSVGElement.querySelectorAll("text, foreignObject")].filter((label) => wordsOf([label]));
  const encloses =
    !shape.matches("line, polyline") && !(shape.matches("path") && getComputedStyle(shape).fill === "none");
  const inside = encloses ? labels.filter((label) => holdsCentre(box, label.getBoundingClientRect())) : [];
  if (inside.length > 0) return wordsOf(inside);

  const group = shape.parentElement;
  if (group?.localName === "g") {
    const own = labels.filter((label) => label.parentElement === group);
    const named = declaredLabel(group) || (own.length === 1 && group.children.length <= 4 ? wordsOf(own) : "");
    if (named) return named;
  }
  const from = encloses ? box : middleOf(shape);
  const beside = labels
    .map((label) => ({ label, gap: gapBetween(from, label.getBoundingClientRect()) }))
    .sort((a, b) => a.gap - b.gap)[0];
  return beside && beside.gap <= reach ? wordsOf([beside.label]) : "";
}

function declaredLabel(element: Element): string {
  const label = element.getAttribute("aria-label") ?? element.querySelector(":scope > title")?.textContent ?? "";
  return clip(collapse(label).trim(), MaxQuoteLength);
}

function wordsOf(labels: Element[]): string {
  return clip(labels.map((label) => visibleText(label, MaxQuoteLength)).join(" "), MaxQuoteLength);
}

/** An arrow is labelled at its middle. The words at its ends belong to the boxes there. */
function middleOf(line: SVGElement): DOMRect {
  if (!(line instanceof SVGGeometryElement)) return line.getBoundingClientRect();
  const { x, y } = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM() ?? undefined);
  return new DOMRect(x, y, 0, 0);
}

function holdsCentre(box: DOMRect, label: DOMRect): boolean {
  return gapBetween(box, new DOMRect(label.x + label.width / 2, label.y + label.height / 2, 0, 0)) === 0;
}

function gapBetween(a: DOMRect, b: DOMRect): number {
  return Math.hypot(Math.max(a.left - b.right, b.left - a.right, 0), Math.max(a.top - b.bottom, b.top - a.bottom, 0));
}

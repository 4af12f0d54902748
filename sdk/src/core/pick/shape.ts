import { MaxQuoteLength } from "../../protocol/index.ts";
import { clip, collapse, visibleText } from "../dom/text.ts";

/** How far, in pixels, a label may stand from the shape that it names. */
const reach = 32;

/** The words that a reader takes for an SVG shape's name: its own, those inside it, or those beside it. */
export function shapeLabel(shape: SVGElement): string {
  const label = nearestLabel(shape);
  return /\p{L}{2}/u.test(label) ? label : [axisLabel(shape, label), label].filter(Boolean).join(": ");
}

/** A bar's nearest label is its value, which other bars may share. Its name stands under it or to its left. */
function axisLabel(shape: SVGElement, value: string): string {
  const box = shape.getBoundingClientRect();
  const names = [...(shape.ownerSVGElement?.querySelectorAll("text") ?? [])].filter((label) => {
    const { x, y, width, height } = label.getBoundingClientRect();
    const under = y >= box.bottom - 2 && y - box.bottom <= reach && Math.abs(x + width / 2 - box.x - box.width / 2) < 8;
    const left = x < box.x && box.x - x - width <= reach && Math.abs(y + height / 2 - box.y - box.height / 2) < 4;
    return (
      shape.matches("rect") && (under || left) && /\p{L}/u.test(label.textContent ?? "") && wordsOf([label]) !== value
    );
  });
  return names.length === 1 ? wordsOf(names) : "";
}

function nearestLabel(shape: SVGElement): string {
  const declared = declaredLabel(shape);
  if (declared || !shape.ownerSVGElement) return declared;
  const box = shape.getBoundingClientRect();
  const labels = [...shape.ownerSVGElement.querySelectorAll("text, foreignObject")].filter((label) => wordsOf([label]));
  const encloses = !isLine(shape);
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

function isLine(shape: Element): boolean {
  return shape.matches("line, polyline") || (shape.matches("path") && getComputedStyle(shape).fill === "none");
}

/** An arrow is a pixel or two wide, so a pointer on the background within that distance of it picks it. */
export function lineBeside(
  under: Element,
  { clientX: x, clientY: y }: MouseEvent,
  within: number,
): Element | undefined {
  const drawing = under instanceof SVGSVGElement ? under : under instanceof SVGRectElement && under.ownerSVGElement;
  if (!drawing) return undefined;
  const [box, whole] = [under.getBoundingClientRect(), drawing.getBoundingClientRect()];
  if (whole.width < 8 * within || box.width * box.height < 0.6 * whole.width * whole.height) return undefined;
  const root = drawing.getRootNode();
  for (let step = 1; step <= within; step++) {
    for (const [dx, dy] of [
      [0, step],
      [0, -step],
      [step, 0],
      [-step, 0],
    ] as const) {
      const found = (root instanceof ShadowRoot ? root : document).elementFromPoint(x + dx, y + dy);
      if (found && drawing.contains(found) && isLine(found)) return found;
    }
  }
  return undefined;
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

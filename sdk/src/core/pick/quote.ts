import { MaxQuoteLength } from "../../protocol/index.ts";
import { clip, collapse, visibleText } from "../dom/text.ts";
import { shapeLabel } from "./shape.ts";

export function isShape(element: Element): element is SVGElement {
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

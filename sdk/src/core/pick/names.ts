// Plain names for the things on a page, so that people never have to read a tag's name.

import { clip, visibleText } from "../dom/text.ts";
import { parentOf } from "../dom/tree.ts";

const headings = "h1, h2, h3, h4, h5, h6";

export const mermaidNode = ":is(.mermaid, [data-lavish-mermaid], svg[id^=mermaid], svg[aria-roledescription]) g.node";

const kinds: [selector: string, name: string][] = [
  [".mermaid", "Diagram"],
  [mermaidNode, "Node"],
  [headings, "Heading"],
  ["p", "Paragraph"],
  ["li", "List item"],
  ["dt", "Term"],
  ["dd", "Value"],
  ["ul, ol, dl, menu", "List"],
  ["a", "Link"],
  ["td, th", "Cell"],
  ["tr", "Row"],
  ["table, thead, tbody, tfoot", "Table"],
  ["img, picture, canvas, image", "Image"],
  ["svg", "Diagram"],
  ["text, tspan", "Label"],
  ["line, polyline", "Line"],
  ["rect, circle, ellipse, polygon, path, use, g", "Shape"],
  ["figure", "Figure"],
  ["caption, figcaption", "Caption"],
  ["pre, code, kbd, samp", "Code"],
  ["blockquote, q", "Quote"],
  ["button, summary, [role=button]", "Button"],
  ["input, textarea, select, label", "Field"],
  ["form, fieldset", "Form"],
  ["video", "Video"],
  ["audio", "Audio"],
  ["nav", "Navigation"],
  ["header", "Header"],
  ["footer", "Footer"],
  ["dialog", "Dialog"],
  ["section, article, aside, details", "Section"],
  ["body, main", "Page"],
  ["span, b, strong, i, em, mark, small, time, abbr, u, s, del, ins, sub, sup", "Text"],
];

export function kindName(element: Element): string {
  return (
    kinds.find(([selector]) => element.matches(selector))?.[1] ??
    (element.firstElementChild || element.localName === "div" ? "Block" : "Text")
  );
}

/** Adds the section, as in "Paragraph in Rollout". `reword` is given its heading. */
export function inSection(name: string, element: Element, reword = (words: string) => words): string {
  const heading = element.closest(headings) ? undefined : headingOver(element);
  const titlesPage = heading?.matches("h1") && document.querySelectorAll("h1").length === 1;
  const title = heading && !titlesPage && clip(reword(visibleText(heading, 120)), 60);
  return title ? `${name} in ${title}` : name;
}

function headingOver(element: Element): Element | undefined {
  for (let at: Element | null = element; at; at = parentOf(at)) {
    for (let before = at.previousElementSibling; before; before = before.previousElementSibling) {
      if (before.matches(headings)) return before;
      // A heading inside a sibling counts only if that sibling is a header, and not a card like this one.
      const leads = !before.previousElementSibling && before.getAttribute("class") !== at.getAttribute("class");
      const heading = leads || before.matches("header, hgroup") ? before.querySelector(headings) : null;
      if (heading) return heading;
    }
  }
  return undefined;
}

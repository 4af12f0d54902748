import { clip, collapse, isRendered } from "./text.ts";

const maxLines = 2000;

/** An indented outline of the rendered page: one line for each element, with its own words. */
export function outlinePage(): string {
  const lines: string[] = [];
  function visit(element: Element, depth: number): void {
    if (lines.length > maxLines || !isRendered(element)) return;
    const own = [...element.childNodes].map((node) => (node instanceof Text ? node.data : " ")).join("");
    const words = clip(collapse(own).trim(), 80);
    const id = element.getAttribute("id");
    lines.push(
      `${"  ".repeat(depth)}${element.localName}${id ? `#${id}` : ""}${words ? ` ${JSON.stringify(words)}` : ""}`,
    );
    for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) visit(child, depth + 1);
  }
  visit(document.body, 0);
  if (lines.length > maxLines) lines[maxLines] = `… cut after ${maxLines} elements`;
  return lines.join("\n");
}

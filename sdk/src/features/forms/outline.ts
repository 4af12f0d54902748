import { visibleText } from "../../core/dom/text.ts";
import { childrenOf } from "../../core/dom/tree.ts";

const textLength = 80;

const uids = new WeakMap<Element, number>();
let lastUid = 0;

/** Counts from 1 in each load, in the order of first use. */
export function uidOf(element: Element): number {
  if (!uids.has(element)) uids.set(element, ++lastUid);
  return uids.get(element) ?? 0;
}

/** What window.lavish.snapshot() returns, in the form that pages written for lavish-axi expect. */
export function numberedOutline(): string {
  const [maxDepth, maxLines] = [6, 2000];
  const lines: string[] = [];
  function visit(element: Element, depth: number): void {
    if (lines.length >= maxLines || depth > maxDepth || element.hasAttribute("data-lavish-ui")) return;
    const text = visibleText(element, textLength).replaceAll('"', "'");
    lines.push(`${"  ".repeat(depth)}uid=${uidOf(element)} ${element.localName}${text && ` "${text}"`}`);
    for (const child of childrenOf(element)) visit(child, depth + 1);
  }
  if (document.body) visit(document.body, 0);
  return lines.join("\n");
}

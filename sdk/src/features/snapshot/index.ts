// Gives the agent an outline of the page as it is now, with what its controls hold.

import { type Control, isBox, isControl, labelOf } from "../../core/dom/controls.ts";
import { isSecret, rememberPasswords } from "../../core/dom/secrets.ts";
import { clip, collapse, isInline, isRendered, visibleText } from "../../core/dom/text.ts";
import { childrenOf } from "../../core/dom/tree.ts";
import type { Feature } from "../../core/feature.ts";
import { sourceOf } from "../../core/locate/positions.ts";
import {
  type FromPage,
  MaxScriptOutput,
  MaxSnapshotRows,
  type Sender,
  type Snapshot,
  type SnapshotRow,
} from "../../protocol/index.ts";

const textLength = 80;
const alwaysListed = "a[href], button, img, svg, form, fieldset, table, dialog, details, [id], [contenteditable]";

export function startSnapshot(send: Sender<FromPage>): Feature<"askSnapshot"> {
  rememberPasswords();
  return { handlers: { askSnapshot: () => send("snapshot", outlinePage()) } };
}

function shownChildren(element: Element): Element[] {
  const children = [...(element.shadowRoot?.children ?? []), ...childrenOf(element)];
  // A styled radio or box is often hidden behind its label.
  return children.filter((child) => (isRendered(child) || isBox(child)) && !child.hasAttribute("data-lavish-ui"));
}

/** The rendered elements that have words, a name or a value. Past the cap, only controls are still listed. */
function outlinePage(): Snapshot {
  const snapshot: Snapshot = { rows: [], omitted: 0 };
  function visit(element: Element, depth: number, quoted: boolean): void {
    const hasWords = !quoted && [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const control = isControl(element);
    const listed = control || hasWords || element.matches(alwaysListed);
    if (listed && snapshot.rows.length >= (control ? 2 : 1) * MaxSnapshotRows) snapshot.omitted++;
    else if (listed) snapshot.rows.push(rowOf(element, depth, hasWords));
    if (control) return;
    for (const child of shownChildren(element))
      visit(child, depth + Number(listed), (quoted || hasWords) && isInline(child));
  }
  visit(document.body, 0, false);
  return snapshot;
}

function rowOf(element: Element, depth: number, hasWords: boolean): SnapshotRow {
  const [id, name] = [element.getAttribute("id"), element.getAttribute("name")];
  const kind = element instanceof HTMLInputElement ? `:${element.type}` : "";
  const tag = `${element.localName}${kind}${id ? `#${id}` : ""}${name ? ` name=${name}` : ""}`;
  const row = { element: sourceOf(element).number, depth, tag, text: "", value: "" };
  if (isControl(element))
    return { ...row, text: clip(labelOf(element), textLength), value: clip(valueIn(element), MaxScriptOutput) };
  if (element instanceof HTMLElement && element.hasAttribute("contenteditable"))
    return { ...row, value: clip(element.innerText, MaxScriptOutput) };
  const described = element.getAttribute("aria-label") ?? element.getAttribute("alt") ?? "";
  return { ...row, text: hasWords ? visibleText(element, textLength) : clip(collapse(described), textLength) };
}

function valueIn(control: Control): string {
  if (isSecret(control)) return "";
  if (control instanceof HTMLSelectElement)
    return [...control.selectedOptions].map((option) => option.value).join(", ");
  if (control instanceof HTMLInputElement && control.files)
    return [...control.files].map((file) => file.name).join(", ");
  if (!isBox(control)) return control.value;
  return control.checked ? `checked${control.hasAttribute("value") ? `: ${control.value}` : ""}` : "";
}

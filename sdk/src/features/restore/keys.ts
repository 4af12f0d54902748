// Names each control in a way that outlives a reload.
import { isBox } from "../../core/dom/controls.ts";
import { markedKey } from "../../core/dom/questions.ts";
import { clip, collapse, textNodes } from "../../core/dom/text.ts";
import { allElements } from "../../core/dom/tree.ts";
import type { KeptControl } from "../../protocol/index.ts";
import { meaningOf } from "./meaning.ts";

export const restorable = `input:not([type=password], [type=hidden], [type=button], [type=submit]), textarea, select,
  [contenteditable], details, dialog, [popover], audio, video`;

/**
 * Gives each control a key of one or two lines: its name if that is unique, and its name with the words beside it.
 * Position only separates controls that share both, or else an answer would move when a row is added.
 */
export function keysOfControls(): Map<Element, string> {
  const controls = [...allElements(document)].filter((element) => element.matches(restorable));
  const keys = new Map<Element, string>();
  for (const [name, named] of Map.groupBy(controls, nameOf)) {
    for (const [beside, alike] of Map.groupBy(named, wordsBeside)) {
      for (const [i, control] of alike.entries()) {
        const placed = `${name} ${JSON.stringify(beside)} ${i}/${alike.length}`;
        keys.set(control, named.length === 1 && ownName(control) ? `${name}\n${placed}` : placed);
      }
    }
  }
  return keys;
}

function ownName(control: Element): string {
  const label = control.querySelector(":scope > summary") ?? (control as HTMLInputElement).labels?.[0];
  const own = ["id", "name", "src", "aria-label", "placeholder"]
    .map((name) => control.getAttribute(name))
    .find(Boolean);
  return [markedKey(control), own ?? (label && wordsIn(label))].filter(Boolean).join(" ");
}

function nameOf(control: Element): string {
  const value = isBox(control) && (control.getAttribute("value") ?? wordsBeside(control));
  return JSON.stringify([control.localName, control.getAttribute("type"), ownName(control), value]);
}

function isTyped(node: Node): boolean {
  return Boolean(node.parentElement?.closest("textarea, select, [contenteditable]"));
}

function wordsIn(element: Element): string {
  const nodes = [...textNodes(element)].filter((node) => !isTyped(node));
  return clip(collapse(nodes.map((node) => node.data).join(" ")).trim(), 80);
}

/** The words of a control's row, or else the nearest ones: after a box, and before anything else. */
function wordsBeside(control: Element): string {
  const row = control.closest("label, tr, li");
  if (row) return wordsIn(row);
  const walker = document.createTreeWalker(control.getRootNode(), NodeFilter.SHOW_TEXT);
  walker.currentNode = control;
  const step = () => (isBox(control) ? walker.nextNode() : walker.previousNode());
  for (let node = step(); node; node = step()) {
    if (node.nodeValue?.trim() && !isTyped(node)) return clip(collapse(node.nodeValue).trim(), 80);
  }
  return "";
}

/** Returns a function that finds an entry's control: by its key, or else as the only one that asks the same. */
export function finderAmong(keys: Map<Element, string>, byKey: boolean): (saved: KeptControl) => Element | undefined {
  const named = new Map([...keys].flatMap(([control, key]) => key.split("\n").map((name) => [name, control] as const)));
  let byMeaning: Map<string | undefined, Element[]> | undefined;
  return ({ key, meaning, isUnique }) => {
    const candidates = byKey ? key.split("\n").map((name) => named.get(name)) : [];
    const found = candidates.find((each) => each && (meaning === undefined || meaningOf(each) === meaning));
    if (found || !isUnique) return found;
    byMeaning ??= Map.groupBy(keys.keys(), meaningOf);
    const alike = byMeaning.get(meaning) ?? [];
    return alike.length === 1 ? alike[0] : undefined;
  };
}

import { isBox } from "../../core/dom/controls.ts";
import { isSecret } from "../../core/dom/secrets.ts";
import { clip, collapse, textNodes } from "../../core/dom/text.ts";
import { allElements } from "../../core/dom/tree.ts";
import type { View } from "../../protocol/index.ts";
import { filesIn, isFileField, lostFiles, setFiles } from "./files.ts";

type Kept = View["controls"];

const restorable = `input:not([type=password], [type=hidden], [type=button], [type=submit]), textarea, select,
  [contenteditable], details, dialog, [popover], audio, video`;

let restoring = false;

/** Whether the events being dispatched come from a value that is being put back. */
export function isRestoring(): boolean {
  return restoring;
}

/** Dispatches events that put something back as it was, and so are no new answer. */
export function asRestored(dispatch: () => void): void {
  restoring = true;
  dispatch();
  restoring = false;
}

export interface Controls {
  kept(): Kept;
  restore(kept: Kept): void;
  /** The names of the files in an earlier `kept` that have found no field since. */
  filesLostSince(before: Kept): string[];
}

/** Follows the fields, disclosures and players that the person has used, and sets them again after a reload. */
export function trackControls(changed: () => void): Controls {
  const keys = new Map<Element, string>();
  const restored = new WeakSet<Element>();
  /** A page may read a file and empty its field at once, which loses nothing. */
  const consumed = new WeakSet<File>();

  function notice(event: Event): void {
    const [target] = event.composedPath();
    // A disclosure toggles by itself when it is parsed open, so its summary's click is what counts.
    const control =
      target instanceof Element && event.type === "click" ? target.closest("summary")?.parentElement : target;
    if (!event.isTrusted || !(control instanceof Element) || !control.matches(restorable)) return;
    if (event.type === "toggle" && control instanceof HTMLDetailsElement && !keys.has(control)) return;
    if (!keys.has(control)) keys.set(control, keysOfControls().get(control) ?? "");
    changed();
  }
  for (const type of ["input", "change", "click", "focusin", "focusout", "toggle", "play", "pause", "timeupdate"]) {
    addEventListener(type, notice, true);
  }

  /** A drop zone fills its field by script, and a reset or a handler empties one, all with no event of the field's. */
  function noticeFiles(): void {
    const fields = [...document.querySelectorAll("input[type=file]")];
    for (const field of fields) {
      if (!keys.has(field) && filesIn(field)?.length) keys.set(field, keysOfControls().get(field) ?? "");
    }
    if (fields.length > 0) changed();
  }
  for (const type of ["change", "drop", "reset"]) addEventListener(type, () => setTimeout(noticeFiles), true);

  function kept(): Kept {
    return [...keys]
      .filter(([control]) => control.isConnected && control.matches(restorable) && !isSecret(control))
      .map(([control, key]) => ({
        key,
        values: valuesOf(control),
        focused: control.matches(":focus"),
        files: filesIn(control),
      }));
  }

  function restoreFiles(field: HTMLInputElement, files: File[]): void {
    if (!setFiles(field, files)) return;
    announceValue(field);
    if (field.files?.length === 0) for (const file of files) consumed.add(file);
  }

  return {
    kept,
    filesLostSince: (before) => lostFiles(before, kept(), consumed),
    restore(earlier) {
      if (earlier.length === 0) return;
      const byName = new Map(earlier.flatMap((each) => each.key.split("\n").map((name) => [name, each] as const)));
      for (const [control, key] of keysOfControls()) {
        const saved = key
          .split("\n")
          .map((name) => byName.get(name))
          .find(Boolean);
        if (!saved || restored.has(control)) continue;
        restored.add(control);
        keys.set(control, key);
        if (isFileField(control)) restoreFiles(control, saved.files ?? []);
        else if (!isScriptsOwn(control)) setValues(control, saved.values);
        if (saved.focused && control instanceof HTMLElement) focusOnceShown(control);
      }
      changed();
    },
  };
}

/** Nothing in a frame can take the focus while it loads out of sight, nor for a moment after. */
function focusOnceShown(control: HTMLElement): void {
  const attempt = (framesLeft: number) => {
    if (document.activeElement !== document.body && framesLeft < 10) return;
    control.focus({ preventScroll: true });
    if (framesLeft > 0) requestAnimationFrame(() => attempt(framesLeft - 1));
  };
  addEventListener("focus", () => attempt(10), { once: true });
}

/**
 * Gives each control a key of one or two lines: its name if that is unique, and its name with the words beside it.
 * Position only separates controls that share both, or else an answer would move when a row is added.
 */
function keysOfControls(): Map<Element, string> {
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
  return [questionOf(control), own ?? (label && wordsIn(label))].filter(Boolean).join(" ");
}

function questionOf(control: Element): string | null | undefined {
  return control.closest("[data-lavish-question]")?.getAttribute("data-lavish-question");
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

/** A field that the page's script has already filled belongs to it, unless it is marked as a question. */
function isScriptsOwn(control: Element): boolean {
  if (questionOf(control)) return false;
  if (isBox(control)) return control.checked !== control.defaultChecked;
  if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return false;
  return !control.matches("[type=range], [type=color]") && control.value !== control.defaultValue;
}

function valuesOf(control: Element): string[] {
  if (control.matches("details, dialog, [popover]"))
    return [":modal", ":popover-open", "[open]"].filter((state) => control.matches(state));
  if (control instanceof HTMLElement && control.hasAttribute("contenteditable")) return [control.innerText];
  if (control instanceof HTMLMediaElement) return [String(control.currentTime), ...(control.paused ? [] : ["playing"])];
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map((option) => option.value);
  if (isBox(control)) return control.checked ? ["checked"] : [];
  return [(control as HTMLInputElement).value];
}

function setValues(control: Element, values: string[]): void {
  if (JSON.stringify(valuesOf(control)) === JSON.stringify(values)) return;
  if (control instanceof HTMLElement && control.matches("details, dialog, [popover]")) {
    if (control instanceof HTMLDialogElement && !control.open && values.includes(":modal")) control.showModal();
    else if (control instanceof HTMLDialogElement && values.length === 0) control.close();
    else if (control.popover) control.togglePopover(values.length > 0);
    else control.toggleAttribute("open", values.length > 0);
    return;
  }
  if (control instanceof HTMLMediaElement) {
    control.currentTime = Number(values[0]) || 0;
    if (values[1]) control.play().catch(() => {});
    return;
  }
  if (control instanceof HTMLSelectElement) {
    if (!control.multiple && ![...control.options].some((option) => values.includes(option.value))) return;
    for (const option of control.options) option.selected = values.includes(option.value);
  } else if (control instanceof HTMLElement && control.hasAttribute("contenteditable")) {
    control.innerText = values[0] ?? "";
  } else if (isBox(control)) {
    control.checked = values.length > 0;
    if (control.type === "radio" && !control.checked) return;
  } else {
    (control as HTMLInputElement).value = values[0] ?? "";
  }
  announceValue(control);
}

/** The events let the page update whatever it shows about the answer. */
function announceValue(control: Element): void {
  for (const type of ["input", "change"]) asRestored(() => control.dispatchEvent(new Event(type, { bubbles: true })));
}

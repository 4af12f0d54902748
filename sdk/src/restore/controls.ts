import { allElements } from "../positions.ts";
import type { View } from "../protocol/index.ts";
import { clip, collapse } from "../text.ts";

type Kept = View["controls"];

const restorable =
  "input:not([type=password], [type=file], [type=hidden], [type=button], [type=submit]), textarea, select, details, audio, video";

/** Follows the fields, disclosures and players that the person has used, and sets them again after a reload. */
export function trackControls(changed: () => void): { kept(): Kept; restore(kept: Kept): void } {
  const keys = new Map<Element, string>();

  function notice(event: Event): void {
    const [target] = event.composedPath();
    // A disclosure toggles by itself when it is parsed open, so its summary's click is what counts.
    const control =
      target instanceof Element && event.type === "click" ? target.closest("summary")?.parentElement : target;
    if (!event.isTrusted || !(control instanceof Element) || !control.matches(restorable)) return;
    if (!keys.has(control)) keys.set(control, keysOfControls().get(control) ?? "");
    changed();
  }
  for (const type of ["input", "change", "click", "focusin", "play", "pause", "timeupdate"]) {
    addEventListener(type, notice, true);
  }
  for (const type of ["toggle", "focusout"]) addEventListener(type, () => keys.size > 0 && changed(), true);

  return {
    kept: () =>
      [...keys]
        .filter(([control]) => control.isConnected && control.matches(restorable))
        .map(([control, key]) => ({ key, values: valuesOf(control), focused: control.matches(":focus") })),
    restore(kept) {
      if (kept.length === 0) return;
      const byKey = new Map(kept.map((each) => [each.key, each]));
      for (const [control, key] of keysOfControls()) {
        const saved = byKey.get(key);
        if (!saved || keys.has(control)) continue;
        keys.set(control, key);
        if (!isScriptsOwn(control)) setValues(control, saved.values);
        if (saved.focused && control instanceof HTMLElement) focusOnceShown(control);
      }
      changed();
    },
  };
}

/** Nothing in a frame can take the focus while it loads out of sight, nor for a moment after. */
function focusOnceShown(control: HTMLElement): void {
  const attempt = (framesLeft: number) => {
    if (document.activeElement !== document.body) return;
    control.focus({ preventScroll: true });
    if (framesLeft > 0) requestAnimationFrame(() => attempt(framesLeft - 1));
  };
  addEventListener("focus", () => attempt(10), { once: true });
}

/** Controls that share a name are told apart by order, but only while there are as many of them. */
function keysOfControls(): Map<Element, string> {
  const controls = [...allElements(document)].filter((element) => element.matches(restorable));
  const keys = new Map<Element, string>();
  for (const [name, alike] of Map.groupBy(controls, nameOf)) {
    alike.forEach((control, i) => void keys.set(control, `${name} ${i}/${alike.length}`));
  }
  return keys;
}

function nameOf(control: Element): string {
  const own = (name: string) => control.getAttribute(name);
  const label = control.querySelector(":scope > summary") ?? (control as HTMLInputElement).labels?.[0];
  const words = label?.matches(":has(select, textarea)") ? "" : clip(collapse(label?.textContent ?? "").trim(), 80);
  const scope = control.closest("[data-lavish-question]")?.getAttribute("data-lavish-question");
  const name = ["id", "name", "src", "aria-label", "placeholder"].map(own).find(Boolean) ?? words;
  return JSON.stringify([scope, control.localName, own("type"), name, isBox(control) ? (own("value") ?? words) : ""]);
}

function isBox(control: Element): control is HTMLInputElement {
  return control.matches("input[type=checkbox], input[type=radio]");
}

/** A field that the page's script has already filled belongs to it, unless it is marked as a question. */
function isScriptsOwn(control: Element): boolean {
  if (control.closest("[data-lavish-question]")) return false;
  if (isBox(control)) return control.checked !== control.defaultChecked;
  if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return false;
  return !control.matches("[type=range], [type=color]") && control.value !== control.defaultValue;
}

function valuesOf(control: Element): string[] {
  if (control instanceof HTMLDetailsElement) return control.open ? ["open"] : [];
  if (control instanceof HTMLMediaElement) return [String(control.currentTime), ...(control.paused ? [] : ["playing"])];
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map((option) => option.value);
  if (isBox(control)) return control.checked ? ["checked"] : [];
  return [(control as HTMLInputElement).value];
}

function setValues(control: Element, values: string[]): void {
  if (JSON.stringify(valuesOf(control)) === JSON.stringify(values)) return;
  if (control instanceof HTMLDetailsElement) {
    control.open = values.length > 0;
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
  } else if (isBox(control)) {
    control.checked = values.length > 0;
    if (control.type === "radio" && !control.checked) return;
  } else {
    (control as HTMLInputElement).value = values[0] ?? "";
  }
  // So that whatever the page shows about the answer follows it.
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

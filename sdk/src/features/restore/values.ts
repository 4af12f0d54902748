// Reads and sets what a control holds.
import { isBox } from "../../core/dom/controls.ts";
import { optionLabel } from "./meaning.ts";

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

export function valuesOf(control: Element): string[] {
  if (control.matches("details, dialog, [popover]"))
    return [":modal", ":popover-open", "[open]"].filter((state) => control.matches(state));
  if (control instanceof HTMLElement && control.hasAttribute("contenteditable")) return [control.innerText];
  if (control instanceof HTMLMediaElement) return [String(control.currentTime), ...(control.paused ? [] : ["playing"])];
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map((option) => option.value);
  if (isBox(control)) return control.checked ? ["checked"] : [];
  return [(control as HTMLInputElement).value];
}

/** With `labels`, a list's option is chosen only if it still reads as one of them. */
export function setValues(control: Element, values: string[], labels?: string[]): void {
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
    const isChosen = (option: HTMLOptionElement) =>
      values.includes(option.value) && (labels?.includes(optionLabel(option)) ?? true);
    if (!control.multiple && ![...control.options].some(isChosen)) return;
    for (const option of control.options) option.selected = isChosen(option);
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
export function announceValue(control: Element): void {
  for (const type of ["input", "change"]) asRestored(() => control.dispatchEvent(new Event(type, { bubbles: true })));
}

const unedited = new WeakMap<Element, Node[]>();

/** An editable element has no default value, so what it holds is noted before it is first changed. */
export function noteDefault(control: Element): void {
  if (!control.hasAttribute("contenteditable") || unedited.has(control)) return;
  unedited.set(control, [...control.cloneNode(true).childNodes]);
}

/** Puts a field back to what the markup says. */
export function resetField(field: Element): void {
  if (field instanceof HTMLSelectElement) {
    for (const option of field.options) option.selected = option.defaultSelected;
    if (field.selectedIndex < 0 && !field.multiple) field.selectedIndex = 0;
  } else if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) {
    if (field.type === "radio" && !field.checked) return;
    const named = field.type === "radio" ? [...document.getElementsByName(field.name)] : [];
    const group = named.filter((each) => each instanceof HTMLInputElement).filter(({ form }) => form === field.form);
    for (const box of [field, ...group]) box.checked = box.defaultChecked;
  } else if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.value = field.type === "file" ? "" : field.defaultValue;
  } else {
    field.replaceChildren(...(unedited.get(field) ?? []));
    unedited.delete(field);
  }
  announceValue(field);
}

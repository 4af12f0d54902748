// Reads a page's controls: as values for the agent, and as words for the person.
import { allElements } from "../positions.ts";
import { type Field, humanized } from "../protocol/index.ts";
import { clip, collapse, readable, textNodes } from "../text.ts";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export type Entry = [name: string, value: string | File];

const buttons = "[type=button], [type=submit], [type=reset], [type=image]";
const passwords = "input:is([type=password], [autocomplete~=current-password], [autocomplete~=new-password])";
const wasPassword = new WeakSet<Element>();
const shownValueLength = 600;

const typeChanges = new MutationObserver(noteTypeChanges);

function noteTypeChanges(changes: MutationRecord[]): void {
  for (const { target, oldValue } of changes) {
    if (target instanceof Element && oldValue?.toLowerCase() === "password") wasPassword.add(target);
  }
}

/** A "show password" button turns the field into a plain one, so each is remembered once it has been one. */
export function rememberPasswords(): void {
  typeChanges.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

export function isSecret(element: Element): boolean {
  noteTypeChanges(typeChanges.takeRecords());
  return wasPassword.has(element) || element.matches(passwords);
}

export function isControl(element: unknown): element is Control {
  return element instanceof Element && element.matches(`input:not(${buttons}), select, textarea`);
}

export function isBox(control: Element): control is HTMLInputElement {
  return control.matches("input[type=checkbox], input[type=radio]");
}

/** A form's elements, with those that name it from outside. Not form.elements, which a field of that name replaces. */
export function membersOf(scope: Element): Element[] {
  return scope instanceof HTMLFormElement
    ? [...(Reflect.get(HTMLFormElement.prototype, "elements", scope) as HTMLFormControlsCollection)]
    : [scope, ...allElements(scope)];
}

/** The controls whose values may leave the page. */
export function controlsOf(scope: Element): Control[] {
  return membersOf(scope).filter(
    (each): each is Control => isControl(each) && !isSecret(each) && !each.matches(":disabled"),
  );
}

/** A field with no name still counts, or what was typed in it would be dropped unsaid. */
export function nameOf(control: Control): string {
  return control.name || control.id || labelOf(control);
}

export function entriesOf(control: Control): Entry[] {
  let values: (string | File)[] = [control.value];
  if (control instanceof HTMLSelectElement) values = [...control.selectedOptions].map((option) => option.value);
  else if (control instanceof HTMLInputElement && control.files) values = [...control.files];
  else if (isBox(control) && !control.checked) values = [];
  return values.map((value) => [nameOf(control), value]);
}

export function isPristine(control: Control): boolean {
  if (!(control instanceof HTMLSelectElement)) {
    const fresh = control.cloneNode(true) as typeof control;
    // A slider or a colour has a value even where the markup gives none.
    fresh.value = control.defaultValue;
    return isBox(control) ? control.checked === control.defaultChecked : control.value === fresh.value;
  }
  const options = [...control.options];
  return control.multiple || options.some((option) => option.defaultSelected)
    ? options.every((option) => option.selected === option.defaultSelected)
    : control.selectedIndex <= 0;
}

/** An element's words, without what is typed or offered in the controls that it holds. */
export function wordsOf(element: Element | null | undefined, limit = 120): string {
  const nodes = element
    ? [...textNodes(element)].filter((node) => !node.parentElement?.closest("select, textarea"))
    : [];
  return readable(
    nodes.map((node) => [node, node.data]),
    limit,
  ).replace(/[\s:*]+$/, "");
}

export function accessibleName(element: Element): string {
  const labelledBy = element.getAttribute("aria-labelledby")?.split(" ")[0];
  return (
    collapse(element.getAttribute("aria-label") ?? "") ||
    wordsOf(labelledBy ? document.getElementById(labelledBy) : null)
  );
}

/** A label that leads with a title, as an option's card does, is known by that title. */
export function labelOf(control: Control): string {
  const label = control.labels?.[0];
  const title = wordsOf(label?.querySelector("strong, b, h2, h3, h4"));
  const whole = wordsOf(label);
  return (
    (title && whole.startsWith(title) ? title : whole) ||
    accessibleName(control) ||
    control.getAttribute("placeholder") ||
    ""
  );
}

/** What the controls hold, as the person read it on the page. Empty fields are left out. */
export function fieldsOf(controls: Control[]): Field[] {
  const shown = controls.filter((control) => control.type !== "hidden" && control.type !== "file");
  const groups = Map.groupBy(shown, (control) => (isBox(control) && control.name ? control.name : control));
  return [...groups.values()].flatMap((group) => {
    const { label, value } = fieldOf(group);
    return value ? [{ label, value: clip(value, shownValueLength) }] : [];
  });
}

function fieldOf(group: Control[]): Field {
  const [first] = group as [Control];
  const label = labelOf(first) || humanized(nameOf(first));
  if (first instanceof HTMLSelectElement) {
    return {
      label,
      value: [...first.selectedOptions].flatMap((option) => (option.value ? [option.label] : [])).join(", "),
    };
  }
  if (!isBox(first)) return { label, value: first.value };
  if (group.length === 1 && first.type === "checkbox") return { label, value: first.checked ? "Yes" : "No" };
  const holder = first.closest("fieldset, [role=radiogroup], [role=group]");
  const isOnlyGroup = holder && controlsOf(holder).every((each) => !isBox(each) || each.name === first.name);
  const chosen = group.filter((box) => isBox(box) && box.checked);
  return {
    label:
      (isOnlyGroup && (accessibleName(holder) || wordsOf(holder.querySelector("legend")))) || humanized(nameOf(first)),
    value: chosen.map((box) => labelOf(box) || box.value).join(", "),
  };
}

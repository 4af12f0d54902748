// Reads a page's controls: as values for the agent, and as words for the person.

import { accessibleName, type Control, isBox, isControl, labelOf, wordsOf } from "../../core/dom/controls.ts";
import { isSecret } from "../../core/dom/secrets.ts";
import { clip } from "../../core/dom/text.ts";
import { allElements } from "../../core/dom/tree.ts";
import { type Field, humanized } from "../../protocol/index.ts";

export type Entry = [name: string, value: string | File];

const shownValueLength = 600;

/** A form's elements, including those outside it. form.elements is avoided, since a field of that name replaces it. */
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

/** A field with no name still counts, or what was typed in it would be dropped silently. */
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

// Recognises form controls, and reads their labels.
import { collapse, readable, textNodes } from "./text.ts";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const buttons = "[type=button], [type=submit], [type=reset], [type=image]";

export function isControl(element: unknown): element is Control {
  return element instanceof Element && element.matches(`input:not(${buttons}), select, textarea`);
}

export function isBox(control: Element): control is HTMLInputElement {
  return control.matches("input[type=checkbox], input[type=radio]");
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

/** A control's label. If that starts with a title, as an option's card does, it is only the title. */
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

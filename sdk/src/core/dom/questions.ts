// A question is an element with data-lavish-question, or else a form.

import { inSection } from "../pick/names.ts";
import { cellNames } from "../pick/table.ts";
import { accessibleName, wordsOf } from "./controls.ts";

export const marked = "[data-lavish-question]";

export function markedKey(element: Element): string | undefined {
  return element.closest(marked)?.getAttribute("data-lavish-question") || undefined;
}

export function formOf(element: Element): HTMLFormElement | null {
  const owner: unknown = element instanceof HTMLFormElement ? element : Reflect.get(element, "form");
  return owner instanceof HTMLFormElement ? owner : element.closest("form");
}

export function questionAround(element: Element): Element | null {
  return element.closest(marked) ?? formOf(element);
}

export function titleOf(question: Element): string {
  // A form of several fieldsets is not named after its first.
  const legends = question.querySelectorAll("legend");
  const title = question.querySelector("h1, h2, h3, h4, h5, h6") ?? (legends.length === 1 ? legends[0] : null);
  const cell = question.closest<HTMLTableCellElement>("td, th");
  return (
    accessibleName(question) ||
    wordsOf(title) ||
    (cell && cellNames(cell).row) ||
    inSection(question instanceof HTMLFormElement ? "Form" : "Question", question)
  );
}

// A question is an element with data-lavish-question, or else a form.

import { inSection } from "../pick/names.ts";
import { cellNames } from "../pick/table.ts";
import { accessibleName, wordsOf } from "./controls.ts";
import { withoutSerial } from "./text.ts";

export const marked = "[data-lavish-question]";
/** One of the things that a table or a list asks about. */
export const rows = "tr, li";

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

/** The title without its number, which changes whenever a section is added above. */
export function lastingTitleOf(question: Element): string {
  return titleOf(question, withoutSerial);
}

export function titleOf(question: Element, reword = (words: string) => words): string {
  // A form of several fieldsets is not named after its first.
  const legends = question.querySelectorAll("legend");
  const title = question.querySelector("h1, h2, h3, h4, h5, h6") ?? (legends.length === 1 ? legends[0] : null);
  const cell = question.closest<HTMLTableCellElement>("td, th");
  const own = accessibleName(question) || wordsOf(title) || (cell && cellNames(cell).row);
  return own ? reword(own) : inSection(question instanceof HTMLFormElement ? "Form" : "Question", question, reword);
}

// A question is an element with data-lavish-question, or else a form.

import { accessibleName, isControl, wordsOf } from "../../core/dom/controls.ts";
import { inSection } from "../../core/pick/names.ts";
import { cellNames } from "../../core/pick/table.ts";
import type { ChangedQuestion, FromPage, Sender, Stamp } from "../../protocol/index.ts";
import { controlsOf, entriesOf, fieldsOf, isPristine, membersOf } from "./fields.ts";

const marked = "[data-lavish-question]";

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

/** A name that stays the same across saves. Position alone would let an answer replace another question's. */
export function nameOfQuestion(question: Element): string {
  const fieldNames = (form: Element) => [...new Set(membersOf(form).map((each) => each.getAttribute("name")))];
  const describe = (form: Element) =>
    form.getAttribute("data-lavish-question") ||
    `form ${form.getAttribute("id") || `${titleOf(form)} ${fieldNames(form)}`}`;
  const name = describe(question);
  if (question.getAttribute("data-lavish-question") || question.getAttribute("id")) return name;
  const alike: Element[] = [...document.querySelectorAll("form")].filter((form) => describe(form) === name);
  return `form ${digest(name)}${alike.length > 1 ? ` ${alike.indexOf(question)}/${alike.length}` : ""}`;
}

/** The files come last, because a reload empties their fields without changing the answer. */
export function stampOf(question: Element): Stamp {
  const entries = controlsOf(question)
    .filter((control) => control.type !== "hidden")
    .flatMap(entriesOf);
  const files = entries.flatMap(([, value]) => (value instanceof File ? [value.name, value.size] : []));
  const values = entries.filter(([, value]) => !(value instanceof File));
  return {
    question: nameOfQuestion(question),
    digest: `${digest(JSON.stringify(values))}:${files.length > 0 ? digest(files.join()) : ""}`,
  };
}

/** The stamps of a question and of the questions inside it. */
export function stampsOf(question: Element): Stamp[] {
  return [question, ...question.querySelectorAll(`${marked}, form`)].map(stampOf);
}

/** FNV-1a. It only has to tell that something changed. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function submitButtons(form: Element): HTMLElement[] {
  const submits = "button:not([type=button], [type=reset]), input[type=submit]";
  return membersOf(form).filter((each): each is HTMLElement => each.matches(submits));
}

export interface Changes {
  /** Looks at every touched question again. */
  refresh(): void;
  /** Stops following a form that turned out to be no question. */
  forget(form: Element): void;
  named(name: string): Element | undefined;
}

/** Reports the questions that the person has touched. The review page knows which of them are queued. */
export function trackChanges(send: Sender<FromPage>): Changes {
  const touched = new Map<Element, ChangedQuestion | undefined>();
  const ownUse = new WeakSet<Element>();
  let scheduled = false;

  function describe(question: Element): ChangedQuestion {
    const controls = controlsOf(question);
    const files = controls
      .flatMap(entriesOf)
      .flatMap(([, file]) => (file instanceof File ? [{ label: "File", value: file.name }] : []));
    const pristine = controls.every((control) => control.type === "hidden" || isPristine(control));
    return { ...stampOf(question), title: titleOf(question), fields: [...fieldsOf(controls), ...files], pristine };
  }

  function report(): void {
    if (scheduled) return;
    scheduled = true;
    queueMicrotask(() => {
      scheduled = false;
      for (const [question, known] of touched) {
        if (question.isConnected) touched.set(question, known ?? describe(question));
        else touched.delete(question);
      }
      send(
        "changed",
        [...touched.values()].filter((each) => each !== undefined),
      );
    });
  }

  function notice(event: Event): void {
    const [control] = event.composedPath();
    const question = isControl(control) && questionAround(control);
    if (!question || ownUse.has(question) || !(question.matches(marked) || asksSomething(question))) return;
    touched.set(question, undefined);
    report();
  }
  addEventListener("input", notice, true);
  addEventListener("change", notice, true);
  addEventListener(
    "reset",
    ({ target }) => {
      for (const question of touched.keys())
        if (target instanceof Node && target.contains(question)) touched.delete(question);
      report();
    },
    true,
  );

  return {
    refresh() {
      for (const question of touched.keys()) touched.set(question, undefined);
      if (touched.size > 0) report();
    },
    forget(form) {
      if (form.matches(marked)) return;
      ownUse.add(form);
      if (touched.delete(form)) report();
    },
    named: (name) => [...touched].find(([, known]) => known?.question === name)?.[0],
  };
}

/** A form with no way to submit is a filter or a calculator. */
function asksSomething(form: Element): boolean {
  return submitButtons(form).length > 0 && !form.matches("[method=dialog i], [role=search], search *");
}

// Names the page's questions, and follows what the person changes in them.

import { accessibleName, isControl, isPristine, wordsOf } from "../../core/dom/controls.ts";
import { lastingTitleOf, marked, questionAround, rows, titleOf } from "../../core/dom/questions.ts";
import { digest } from "../../core/dom/text.ts";
import type { ChangedQuestion, FromPage, Sender, Stamp } from "../../protocol/index.ts";
import { controlsOf, entriesOf, fieldsOf, membersOf } from "./fields.ts";

/** A name that stays the same across saves. Position alone would let an answer replace another question's. */
export function nameOfQuestion(question: Element): string {
  const given = givenName(question);
  if (given) return given;
  const unnamed: Element[] = [...document.querySelectorAll("form")].filter((form) => !givenName(form));
  const describedAlike = (forms: Element[], namesIn: (form: Element) => (string | null)[]) => {
    const describe = (form: Element) => `form ${lastingTitleOf(form)} ${namesIn(form)}`;
    const name = describe(question);
    return { name, alike: forms.filter((form) => describe(form) === name) };
  };
  // Rows come and go, so their fields count only where nothing else tells two forms apart.
  const brief = describedAlike(unnamed, namesOutsideRows);
  const { name, alike } = brief.alike.length > 1 ? describedAlike(brief.alike, fieldNames) : brief;
  return `form ${digest(name)}${alike.length > 1 ? ` ${alike.indexOf(question)}/${alike.length}` : ""}`;
}

function givenName(question: Element): string | undefined {
  const id = question.getAttribute("id");
  return question.getAttribute("data-lavish-question") || (id ? `form ${id}` : undefined);
}

function fieldNames(form: Element): (string | null)[] {
  return [...new Set(membersOf(form).map((each) => each.getAttribute("name")))];
}

/** Leaves out each name that belongs to a single row of the form. */
function namesOutsideRows(form: Element): (string | null)[] {
  const byName = Map.groupBy(membersOf(form), (each) => each.getAttribute("name"));
  return [...byName].flatMap(([name, members]) => {
    const [row, ...others] = new Set(members.map((each) => each.closest(rows)));
    return name && row && others.length === 0 && !row.contains(form) ? [] : [name];
  });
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
    asked: askedIn(question),
  };
}

export function askedIn(question: Element): string {
  return digest(lastingTitleOf(question));
}

/** The stamps of a question and of the questions inside it. `button` is the one that answers it, if any does. */
export function stampsOf(question: Element, button: Element | null): Stamp[] {
  return [question, ...question.querySelectorAll(`${marked}, form`)].map((each) => ({
    ...stampOf(each),
    pressed: button && buttonsOf(each).some((own) => own === button) ? buttonLabel(button) : undefined,
  }));
}

/** The buttons that may answer a question, by a submit or through the page's script. */
export function buttonsOf(question: Element): HTMLElement[] {
  const buttons = "button:not([type=reset]), input:is([type=submit], [type=button])";
  return membersOf(question).filter((each): each is HTMLElement => each.matches(buttons));
}

export function buttonLabel(button: Element): string {
  return wordsOf(button) || accessibleName(button) || (button.getAttribute("value") ?? "");
}

export function submitButtons(form: Element): HTMLElement[] {
  const submits = "button:not([type=button], [type=reset]), input[type=submit]";
  return membersOf(form).filter((each): each is HTMLElement => each.matches(submits));
}

export interface Changes {
  /** Looks at every touched question again. */
  refresh(): void;
  /** Says that what the questions hold from now on may be a save's doing. */
  noteSave(): void;
  /** Stops following a form that turned out to be no question. */
  forget(form: Element): void;
  named(name: string): Element | undefined;
}

/** Reports the questions that the person has touched. The review page knows which of them are queued. */
export function trackChanges(send: Sender<FromPage>, isRestoring: () => boolean): Changes {
  const touched = new Map<Element, ChangedQuestion | undefined>();
  const ownUse = new WeakSet<Element>();
  const carried = new WeakSet<Element>();
  let scheduled = false;

  function describe(question: Element): ChangedQuestion {
    const controls = controlsOf(question);
    const files = controls
      .flatMap(entriesOf)
      .flatMap(([, file]) => (file instanceof File ? [{ label: "File", value: file.name }] : []));
    const pristine = controls.every((control) => control.type === "hidden" || isPristine(control));
    return {
      ...stampOf(question),
      title: titleOf(question),
      fields: [...fieldsOf(controls), ...files],
      buttons: buttonsOf(question).map(buttonLabel),
      pristine,
      isCarried: carried.has(question),
    };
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
    if (isRestoring()) carried.add(question);
    else carried.delete(question);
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
    noteSave() {
      for (const question of touched.keys()) carried.add(question);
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

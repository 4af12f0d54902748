import { type Control, isControl, wordsOf } from "../../core/dom/controls.ts";
import { markedKey, titleOf } from "../../core/dom/questions.ts";
import { isSecret } from "../../core/dom/secrets.ts";
import { describeElement } from "../../core/pick/describe.ts";
import { TagForm } from "../../protocol/index.ts";
import { controlsOf, type Entry, entriesOf, fieldsOf, membersOf, nameOf } from "./fields.ts";
import type { ScopedAnswer } from "./prompt.ts";
import { nameOfQuestion, stampsOf } from "./questions.ts";

export interface Submits {
  /** The submit would have navigated, and has been stopped. */
  taken(form: HTMLFormElement, submitter: HTMLElement | null): void;
  /** The page kept the submit for itself. */
  claimed(form: HTMLFormElement): void;
}

const changed = new WeakSet<EventTarget>();

/** Takes each submit that is left over once the page's own handlers have had it. */
export function captureSubmits({ taken, claimed }: Submits): void {
  const closesDialog = (form: Element, submitter: Element | null) => methodOf(form, submitter) === "DIALOG";

  function follow(event: Event): void {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !(event instanceof SubmitEvent) || !event.isTrusted) return;
    const path = event.composedPath();
    const settled = new AbortController();
    const settle = () => {
      if (settled.signal.aborted) return;
      settled.abort();
      if (event.defaultPrevented || closesDialog(form, event.submitter)) return claimed(form);
      event.preventDefault();
      taken(form, event.submitter);
    };
    // Listeners added during the event run after the page's. The last one to run decides, wherever the event stops.
    for (const node of path) {
      const last = (each: Event) => each === event && (event.cancelBubble || node === path.at(-1)) && settle();
      node.addEventListener("submit", last, { signal: settled.signal });
    }
    for (const name of ["stopPropagation", "stopImmediatePropagation"] as const) {
      event[name] = () => {
        Event.prototype[name].call(event);
        if (name === "stopImmediatePropagation" || event.eventPhase === Event.CAPTURING_PHASE) queueMicrotask(settle);
      };
    }
  }
  addEventListener("submit", follow, true);
  addEventListener("change", ({ target }) => target && changed.add(target), true);
  // A submit does not leave its shadow root, but the press that causes it does.
  for (const type of ["click", "keydown"]) {
    addEventListener(
      type,
      (event) => {
        for (const node of event.composedPath())
          if (node instanceof ShadowRoot) node.addEventListener("submit", follow, true);
      },
      true,
    );
  }
  // form.submit() fires no event, so it is replaced.
  const navigate = HTMLFormElement.prototype.submit;
  HTMLFormElement.prototype.submit = function submit() {
    if (closesDialog(this, null)) navigate.call(this);
    else taken(this, null);
  };
}

// Attributes are read throughout, since a form's properties give way to fields named "action", "method" or "id".
function methodOf(form: Element, submitter: Element | null): string {
  const written = (submitter?.getAttribute("formmethod") ?? form.getAttribute("method"))?.toUpperCase();
  return written === "POST" || written === "DIALOG" ? written : "GET";
}

/** The note that a form makes, or a marked question that has no form. */
export function formAnswer(question: Element, submitter: HTMLElement | null, remark = ""): ScopedAnswer {
  const controls = controlsOf(question);
  const entries =
    question instanceof HTMLFormElement ? submittedEntries(question, submitter, controls) : controls.flatMap(entriesOf);
  const [id, name, value] = ["id", "name", "value"].map((attribute) => submitter?.getAttribute(attribute) ?? null);
  const data = {
    action: submitter?.getAttribute("formaction") ?? question.getAttribute("action") ?? "",
    method: methodOf(question, submitter),
    form_id: question.getAttribute("id"),
    trigger: submitter && { id, name, value },
    values: valuesOf(entries, controls),
  };
  const title = titleOf(question);
  // A browser leaves these out, though unticking one may be the whole answer.
  const boxes = new Set(controls.filter((control) => control.type === "checkbox").map(nameOf));
  const unticked = [...boxes].filter((box) => box && !Object.hasOwn(data.values, box));
  return {
    scope: question,
    prompt: "",
    target: { ...describeElement(question), label: title },
    input: {
      tag: TagForm,
      text: title,
      data: JSON.stringify(data),
      key: markedKey(question) ?? nameOfQuestion(question),
      covers: stampsOf(question.closest("[data-lavish-question]") ?? question, submitter),
      fields: fieldsOf(controls),
      remark: [unticked.length > 0 && `not ticked: ${unticked.join(", ")}`, remark].filter(Boolean).join("; "),
      button: submitter ? wordsOf(submitter) || (value ?? "") : "",
    },
    // A field with no file chosen yields a File with no name.
    files: entries.flatMap(([field, file]) =>
      file instanceof File && file.name ? [{ field: field || "file", file }] : [],
    ),
    untouched: controls
      .filter((control) => control.type === "file" && !control.value && !changed.has(control))
      .map(nameOf),
    images: [],
  };
}

function submittedEntries(form: HTMLFormElement, submitter: HTMLElement | null, controls: Control[]): Entry[] {
  const secrets = membersOf(form).filter(isControl).filter(isSecret);
  const isSafe = ([name, value]: Entry) =>
    !secrets.some(
      (secret) => secret.name === name && (secret.value === value || !controls.some((each) => each.name === name)),
    );
  const unnamed = controls.filter((control) => !control.name && nameOf(control) && control.value);
  return [...[...new FormData(form, submitter)].filter(isSafe), ...unnamed.flatMap(entriesOf)];
}

/** A name that can hold several values is always a list, so that its shape does not depend on the answer. */
function valuesOf(entries: Entry[], controls: Control[]): Record<string, string | string[]> {
  const sharing = Map.groupBy(controls, nameOf);
  const isList = (name: string) => {
    const named = sharing.get(name)?.filter((control) => control.type !== "radio") ?? [];
    return named.length > 1 || named.some((control) => control.type === "select-multiple");
  };
  const texts = entries.filter((entry): entry is [string, string] => typeof entry[1] === "string");
  return Object.fromEntries(
    [...Map.groupBy(texts, ([name]) => name)].map(([name, all]) => {
      const values = all.map(([, value]) => value.toWellFormed());
      return [name, values.length > 1 || isList(name) ? values : (values[0] ?? "")];
    }),
  );
}

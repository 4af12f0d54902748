import type { App } from "../../app.ts";
import { button, classes, h } from "../../core/dom.ts";
import { computed, signal } from "../../core/signals.ts";
import type { Reply } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";
import { problemLine } from "../../ui/problem.ts";
import { textBox } from "../../ui/text-box.ts";
import { lengthProblem, type ShownNote } from "../note.ts";
import { byline, markdown } from "./reply.ts";

/** A question from the agent, with the answer that is being put together or was given. */
export function questionBubble({ boot, notes, questions, settling, writing }: App, question: Reply): HTMLElement {
  const { choices = [], multiple = false } = question.options ?? {};
  const body = markdown(question);
  const begun = computed(() => questions.begunAnswer(question));
  const last = computed(() => questions.answersTo(question).at(-1));
  const isChanging = signal(false);
  const isWaiting = () => Boolean(question.is_open) && !last.value;
  const isOpen = computed(() => !notes.isClosed.value && (isChanging.value || isWaiting() || Boolean(begun.value)));
  const wasAnswered = () => questions.answersTo(question).some((answer) => answer !== begun.value);
  /** The answer that is being changed. It is only shown until the first edit, so that Send does not repeat it. */
  const untouched = signal<ShownNote>();
  const shown = computed(() => (isOpen.value ? (begun.value ?? untouched.value) : last.value));
  const chosen = computed(() => shown.value?.input?.choices ?? []);
  /** With one option to choose, a new answer takes the place of the old. Any other is edited. */
  const edited = () => (multiple || choices.length === 0 ? shown : begun).value;

  function write(edit: { prompt?: string; choices?: string[] }): void {
    const before = { prompt: edited()?.prompt, choices: edited()?.input?.choices };
    questions.write(question, body.textContent, { ...before, ...edit });
    untouched.value = undefined;
  }

  function close(): void {
    isChanging.value = false;
    untouched.value = undefined;
  }

  function cancel(): void {
    if (!canCancel()) return;
    if (begun.value) writing.throwAway(begun.value.prompt_id);
    close();
    queueMicrotask(() => change.focus());
  }

  function canCancel(): boolean {
    return isChanging.value || wasAnswered();
  }

  function send(): void {
    questions.send(question);
    close();
  }

  function choose(choice: string): void {
    const isKept = (each: string) => (each === choice ? !chosen.value.includes(each) : chosen.value.includes(each));
    write({ choices: multiple ? choices.filter(isKept) : [choice] });
    if (!multiple) send();
  }

  function changeAnswer(): void {
    isChanging.value = true;
    untouched.value = last.value;
    // The options can take the focus only once they are enabled again.
    queueMicrotask(() => (options[0] ?? box).focus());
  }

  const options = choices.map((choice) =>
    button(
      {
        class: classes("option", multiple && "multiple"),
        "aria-pressed": () => String(chosen.value.includes(choice)),
        disabled: () => !isOpen.value,
      },
      () => choose(choice),
      h("span", { class: "tick" }, icon("done")),
      h("span", { dir: "auto" }, choice),
    ),
  );
  const box = textBox({
    label: "Your answer",
    placeholder: choices.length > 0 ? "Or answer in your own words" : "Your answer",
    text: () => edited()?.prompt ?? "",
    input: (prompt) => write({ prompt }),
    enter: send,
    escape: cancel,
  });
  const confirm = { class: "button primary", disabled: () => !begun.value, hidden: () => !begun.value && !multiple };
  const canDismiss = question.is_open && !boot.guest;
  const dismiss = () => settling.dismiss(question);
  const form = h(
    "div",
    { class: "answering", hidden: () => !isOpen.value },
    box,
    problemLine(() => lengthProblem(begun.value)),
    h(
      "div",
      { class: "actions" },
      canDismiss && button("button quiet", dismiss, "Dismiss"),
      button({ class: "button quiet", hidden: () => !canCancel() }, cancel, "Cancel"),
      button(confirm, send, "Send answer"),
    ),
  );
  const change = button({ class: "link", hidden: () => isOpen.value || notes.isClosed.value }, changeAnswer, () =>
    last.value ? "Change answer" : "Answer after all",
  );
  const group = { class: "options", role: "group", "aria-label": multiple ? "Choose any" : "Choose one" };
  return h(
    "article",
    { class: () => classes("reply", isOpen.value && "open"), "data-reply": String(question.order) },
    byline("Agent asks", question, question.dismissed && h("span", {}, "Dismissed")),
    h("div", { class: "asked" }, body, options.length > 0 && h("div", group, ...options), form, change),
  );
}

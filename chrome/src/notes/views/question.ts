import type { App } from "../../app.ts";
import { button, classes, h } from "../../core/dom.ts";
import { computed, signal } from "../../core/signals.ts";
import type { Reply } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";
import { problemLine } from "../../ui/problem.ts";
import { textBox } from "../../ui/text-box.ts";
import { lengthProblem } from "../note.ts";
import { byline, markdown } from "./reply.ts";

/** A question from the agent, with the answer that is being put together or was given. */
export function questionBubble({ boot, notes, questions, settling }: App, question: Reply): HTMLElement {
  const { choices = [], multiple = false } = question.options ?? {};
  const body = markdown(question);
  const begun = computed(() => questions.begunAnswer(question));
  const last = computed(() => questions.answersTo(question).at(-1));
  const isChanging = signal(false);
  const isWaiting = () => Boolean(question.is_open) && !last.value;
  const isOpen = computed(() => !notes.isClosed.value && (isChanging.value || isWaiting() || Boolean(begun.value)));
  const chosen = computed(() => (isOpen.value ? begun : last).value?.input?.choices ?? []);

  function send(): void {
    questions.send(question);
    isChanging.value = false;
  }

  function choose(choice: string): void {
    const isKept = (each: string) => (each === choice ? !chosen.value.includes(each) : chosen.value.includes(each));
    questions.write(question, body.textContent, { choices: multiple ? choices.filter(isKept) : [choice] });
    if (!multiple) send();
  }

  function changeAnswer(): void {
    isChanging.value = true;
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
    text: () => begun.value?.prompt ?? "",
    input: (prompt) => questions.write(question, body.textContent, { prompt }),
    enter: send,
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
      button(confirm, send, "Send answer"),
    ),
  );
  const group = { class: "options", role: "group", "aria-label": multiple ? "Choose any" : "Choose one" };
  return h(
    "article",
    { class: () => classes("reply", isOpen.value && "open"), "data-reply": String(question.order) },
    byline("Agent asks", question, question.dismissed && h("span", {}, "Dismissed")),
    h(
      "div",
      { class: "asked" },
      body,
      options.length > 0 && h("div", group, ...options),
      form,
      button({ class: "link", hidden: () => isOpen.value || notes.isClosed.value }, changeAnswer, () =>
        last.value ? "Change answer" : "Answer after all",
      ),
    ),
  );
}

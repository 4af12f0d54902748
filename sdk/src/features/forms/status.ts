import { questionAround } from "../../core/dom/questions.ts";
import { matching } from "../../core/dom/selector.ts";
import type { AnswerState, Answers } from "../../protocol/index.ts";
import { askedIn, nameOfQuestion } from "./questions.ts";

const words: Record<AnswerState, string> = {
  changed: "Changed, not queued",
  queued: "Queued",
  sending: "Waiting to send",
  sent: "Sent",
  seen: "Seen by the agent",
};

const original = new WeakMap<Element, Node[]>();

/** Writes the state of its question's answer into each status element. One with no question gets the latest state. */
export function showStates({ states, latest }: Answers): void {
  const byName = Map.groupBy(states, ({ question }) => question);
  const stateOf = (question: Element) =>
    byName.get(nameOfQuestion(question))?.findLast(({ asked }) => !asked || asked === askedIn(question))?.state;
  for (const element of document.querySelectorAll("[data-lavish-status], [data-letmeknow-status]")) {
    const named = element.getAttribute("data-lavish-status") || element.getAttribute("data-letmeknow-status");
    const question =
      (named && matching(`form#${CSS.escape(named)}, [data-lavish-question="${CSS.escape(named)}"]`)[0]) ||
      questionAround(element);
    const state = question ? stateOf(question) : latest;
    const before = original.get(element);
    if (state) {
      original.set(element, before ?? [...element.childNodes]);
      if (!element.hasAttribute("role")) element.setAttribute("role", "status");
      element.setAttribute("data-state", state);
      if (element.textContent !== words[state]) element.textContent = words[state];
    } else if (before) {
      original.delete(element);
      element.removeAttribute("data-state");
      element.replaceChildren(...before);
    }
  }
}

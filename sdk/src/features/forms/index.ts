import { formOf } from "../../core/dom/questions.ts";
import { rememberPasswords } from "../../core/dom/secrets.ts";
import type { Feature } from "../../core/feature.ts";
import {
  type Answers,
  type FromPage,
  type KeptControl,
  MaxNoteBytes,
  type QueuedPrompt,
  queuedPromptOf,
  type Sender,
} from "../../protocol/index.ts";
import { trackEditing, trackGestures } from "./gesture.ts";
import { numberedOutline } from "./outline.ts";
import { type PromptOptions, promptAnswer, type ScopedAnswer } from "./prompt.ts";
import { buttonLabel, buttonsOf, submitButtons, trackChanges } from "./questions.ts";
import { showStates } from "./status.ts";
import { captureSubmits, formAnswer } from "./submit.ts";

export interface FormsNeeds {
  /** Whether one of the agent's scripts is running, whose calls are not the person's. */
  isAgentRunning(): boolean;
  /** Whether a value is being put back after a reload, which is no new answer. */
  isRestoring(): boolean;
  /** What the person has entered in an element's fields. */
  enteredIn(scope: Element): KeptControl[];
  /** Keeps the rest of a double click, or a key that is held, from doing again what this press has done. */
  spendPress(): void;
}

export interface Forms extends Feature<"answers" | "include"> {
  /** Reads the questions again. Call it after a patch, which may have added or replaced some. */
  refresh(): void;
}

/** Lets the page ask the person questions, with plain forms and through window.lavish. */
export function startForms(send: Sender<FromPage>, needs: FormsNeeds): Forms {
  const { isAgentRunning, isRestoring, enteredIn, spendPress } = needs;
  const endsEdit = trackEditing(send);
  const personActed = trackGestures();
  const hasGesture = () => !isAgentRunning() && personActed();
  const changes = trackChanges(send, isRestoring);
  let known: Answers = { received: 0, queue: [], states: [], latest: null };
  /** Answers that the review page has not confirmed yet. The page may ask for its queue meanwhile. */
  let unconfirmed: { count: number; prompt: QueuedPrompt }[] = [];
  let count = 0;
  let including = false;
  const answered = new WeakSet<Element>();
  let submitting: { form: Element; count: number } | undefined;

  function queue({ scope, ...answer }: ScopedAnswer, sendNow = false): void {
    if (isRestoring()) return;
    const entered = scope ? enteredIn(scope) : [];
    const held = JSON.stringify(entered);
    if (entered.length > 0 && held.length <= MaxNoteBytes) answer.input.held = held;
    unconfirmed.push({ count: ++count, prompt: queuedPromptOf(answer.prompt, answer.input) });
    const gesture = including || hasGesture();
    send("answer", { answer, count, gesture, endsEdit: endsEdit(), sendNow: sendNow && !including });
    changes.refresh();
  }

  function queued(): QueuedPrompt[] {
    const all = [...known.queue, ...unconfirmed.map(({ prompt }) => prompt)];
    const lastOf = new Map(all.map((each) => [each.queueKey, each]));
    return structuredClone(all.filter((each) => !each.queueKey || lastOf.get(each.queueKey) === each));
  }

  rememberPasswords();
  addEventListener("submit", ({ target }) => target instanceof Element && (submitting = { form: target, count }), true);
  captureSubmits({
    taken(form, submitter) {
      const sendNow = [form, submitter].some((each) => each?.hasAttribute("data-lavish-send"));
      if (sendNow || submitter) spendPress();
      queue(formAnswer(form, submitter), sendNow);
    },
    claimed(form) {
      if (submitting?.form === form && count > submitting.count) answered.add(form);
      if (!answered.has(form)) changes.forget(form);
    },
  });

  const lavish = {
    queuePrompt: (prompt: unknown, options?: PromptOptions) => queue(promptAnswer(prompt, Object(options))),
    sendQueuedPrompts() {
      if (including || isRestoring()) return;
      spendPress();
      send("sendQueue", { count: ++count, gesture: hasGesture(), endsEdit: endsEdit() });
      [known, unconfirmed] = [{ ...known, queue: [] }, []];
    },
    endSession() {
      if (!including && !isRestoring()) send("endSession", { byAgent: isAgentRunning() });
    },
    getQueuedPrompts: queued,
    setStatus: (message: unknown) => send("status", String(message ?? "")),
    snapshot: numberedOutline,
  };
  // Writable, since a page may bring a stand-in of its own for when it is opened from disk.
  Object.assign(window, { lavish });

  function include(question: Element, pressed: string | undefined): void {
    const form = formOf(question) ?? question.querySelector("form");
    const submits = form ? submitButtons(form) : [];
    const isValid = !form || HTMLFormElement.prototype.checkValidity.call(form);
    // The page's own handler knows best what to say, but nobody may choose between Approve and Reject for the person.
    const chosen = buttonsOf(question).find((each) => pressed && buttonLabel(each) === pressed);
    const button = chosen ?? (submits.length === 1 ? submits[0] : undefined);
    const isSubmit = button !== undefined && submits.includes(button);
    const before = count;
    if (!isSubmit) button?.click();
    else if (isValid) HTMLFormElement.prototype.requestSubmit.call(form, button);
    if (count > before) return;
    const how = chosen ? `after an earlier press of ${pressed}` : "without its button";
    const remark = `included at Send, ${how}${isValid ? "" : ", and incomplete or invalid"}`;
    queue(formAnswer(form?.contains(question) ? form : question, chosen && isSubmit ? chosen : null, remark));
  }

  return {
    handlers: {
      answers(answers) {
        const before = JSON.stringify(queued());
        if (answers.received >= known.received) known = answers;
        unconfirmed = unconfirmed.filter((each) => each.count > answers.received);
        showStates(answers);
        if (JSON.stringify(queued()) !== before) dispatchEvent(new Event("lavish:queue"));
      },
      include(questions) {
        including = true;
        try {
          // They are all found first, since each answer has the names worked out again.
          const found = questions.map(({ question, pressed }) => ({ question: changes.named(question), pressed }));
          for (const { question, pressed } of found) if (question) include(question, pressed);
        } finally {
          including = false;
          send("included", null);
        }
      },
    },
    refresh() {
      changes.noteSave();
      changes.refresh();
      showStates(known);
    },
  };
}

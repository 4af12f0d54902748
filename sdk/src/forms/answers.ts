import {
  type Answer,
  type Answers,
  type FromPage,
  type QueuedPrompt,
  queuedPromptOf,
  type Sender,
} from "../protocol/index.ts";
import { isRestoring } from "../restore/controls.ts";
import { numberedOutline } from "../snapshot.ts";
import { rememberPasswords } from "./fields.ts";
import { trackGestures } from "./gesture.ts";
import { type PromptOptions, promptAnswer } from "./prompt.ts";
import { formOf, submitButtons, trackChanges } from "./questions.ts";
import { showStates } from "./status.ts";
import { captureSubmits, formAnswer } from "./submit.ts";

export interface Answering {
  update(answers: Answers): void;
  /** Queues the named questions as they stand. */
  include(names: string[]): void;
  /** After a patch, which may have added or replaced questions. */
  refresh(): void;
}

/** Lets the page ask: with plain forms, and through window.lavish. */
export function takeAnswers(send: Sender<FromPage>, isAgentRunning: () => boolean): Answering {
  const personActed = trackGestures();
  const hasGesture = () => !isAgentRunning() && personActed();
  const changes = trackChanges(send);
  let known: Answers = { received: 0, queue: [], states: [], latest: null };
  /** The page may ask for its queue before the review page has heard of the newest part. */
  let unheard: { count: number; prompt: QueuedPrompt }[] = [];
  let count = 0;
  let including = false;
  const answered = new WeakSet<Element>();
  let submitting: { form: Element; count: number } | undefined;

  function queue(answer: Answer, sendNow = false): void {
    if (isRestoring()) return;
    unheard.push({ count: ++count, prompt: queuedPromptOf(answer.prompt, answer.input) });
    send("answer", { answer, count, gesture: including || hasGesture(), sendNow: sendNow && !including });
    changes.refresh();
  }

  function queued(): QueuedPrompt[] {
    const all = [...known.queue, ...unheard.map(({ prompt }) => prompt)];
    const lastOf = new Map(all.map((each) => [each.queueKey, each]));
    return structuredClone(all.filter((each) => !each.queueKey || lastOf.get(each.queueKey) === each));
  }

  rememberPasswords();
  addEventListener("submit", ({ target }) => target instanceof Element && (submitting = { form: target, count }), true);
  captureSubmits({
    taken(form, submitter) {
      const sendNow = [form, submitter].some((each) => each?.hasAttribute("data-lavish-send"));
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
      send("sendQueue", { count: ++count, gesture: hasGesture() });
      [known, unheard] = [{ ...known, queue: [] }, []];
    },
    endSession: () => void (including || isRestoring() || send("endSession", { byAgent: isAgentRunning() })),
    getQueuedPrompts: queued,
    setStatus: (message: unknown) => send("status", String(message ?? "")),
    snapshot: numberedOutline,
  };
  // Writable, since a page may bring a stand-in of its own for when it is opened from disk.
  Object.assign(window, { lavish });

  function include(question: Element): void {
    const form = formOf(question) ?? question.querySelector("form");
    const buttons = form ? submitButtons(form) : [];
    const before = count;
    // The page's own handler knows best what to say, but nobody may choose between Approve and Reject for the person.
    if (form && buttons.length === 1 && HTMLFormElement.prototype.checkValidity.call(form)) {
      HTMLFormElement.prototype.requestSubmit.call(form, buttons[0]);
    }
    if (count > before) return;
    const isValid = !form || HTMLFormElement.prototype.checkValidity.call(form);
    const remark = `included at Send, without its button${isValid ? "" : ", and incomplete or invalid"}`;
    queue(formAnswer(form?.contains(question) ? form : question, null, remark));
  }

  return {
    update(answers) {
      const before = JSON.stringify(queued());
      if (answers.received >= known.received) known = answers;
      unheard = unheard.filter((each) => each.count > answers.received);
      showStates(answers);
      if (JSON.stringify(queued()) !== before) dispatchEvent(new Event("lavish:queue"));
    },
    include(names) {
      including = true;
      try {
        for (const question of names.map(changes.named)) if (question) include(question);
      } finally {
        including = false;
        send("included", null);
      }
    },
    refresh() {
      changes.refresh();
      showStates(known);
    },
  };
}

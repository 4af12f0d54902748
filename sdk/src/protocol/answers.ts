// What the SDK and the review page say about the page's questions.
import type { Field, Input, Stamp, Target } from "./wire.gen.ts";

/** What a form or a script wants queued. */
export interface Answer {
  prompt: string;
  target: Target | null;
  input: Input;
  files: { field: string; file: File }[];
  /** File fields that the person has not touched since the page loaded, which emptied them. */
  untouched: string[];
  /** Images that the server already has. */
  images: { id: string; name: string }[];
}

/** `count` numbers a page's calls, so that it can tell which of them an Answers includes. */
export interface PageCall {
  count: number;
  gesture: boolean;
  /** Whether it is how the page hears that the person has finished editing a field. */
  endsEdit: boolean;
}

/** A question that the person has touched. */
export interface ChangedQuestion extends Stamp {
  title: string;
  fields: Field[];
  /** Whether it is back to what the markup says. */
  pristine: boolean;
  /** The labels of its buttons. */
  buttons: string[];
  /** Whether a save or a reload has come since the person last changed it. */
  isCarried: boolean;
}

/** A question to queue, with the label of the button that the person last answered it with. */
export type Inclusion = Pick<Stamp, "question" | "pressed">;

export type AnswerState = "changed" | "queued" | "sending" | "sent" | "seen";

/** One entry of window.lavish.getQueuedPrompts(). */
export interface QueuedPrompt {
  uid: string;
  prompt: string;
  selector: string;
  tag: string;
  text: string;
  queueKey?: string;
  target?: unknown;
  data?: unknown;
}

/** All that a page may know of the review: what became of its own answers. */
export interface Answers {
  received: number;
  queue: QueuedPrompt[];
  /** A state that has `asked` holds only while the question still has that title. */
  states: { question: string; asked?: string; state: AnswerState }[];
  latest: AnswerState | null;
}

export function queuedPromptOf(
  prompt: string,
  { uid = "", selector = "", tag, text = "", key, target, data }: Input,
): QueuedPrompt {
  return {
    uid,
    prompt,
    selector,
    tag,
    text,
    ...(key && { queueKey: key }),
    ...(target && { target: JSON.parse(target) }),
    ...(data && { data: JSON.parse(data) }),
  };
}

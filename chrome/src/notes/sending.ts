import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { newName } from "../core/names.ts";
import { action, computed } from "../core/signals.ts";
import { MaxNotesPerSend, type Send } from "../protocol.ts";
import { isBlank, lengthProblem, type ShownNote } from "./note.ts";

type Parts = Needs<"outbox" | "notices" | "notes" | "writing" | "uploads" | "placements">;

export interface SendOptions {
  end?: boolean;
  approve?: boolean;
  withMessage?: boolean;
  withDrafts?: boolean;
  /** Set for a send that began in the artifact. It never starts an agent unasked. */
  byPage?: boolean;
}

/** Hands notes to the agent. */
export class Sending {
  readonly #parts: Parts;
  readonly #preparations = new Emitter();
  /** The queue is about to be sent. A note that stands for something else can still be brought up to date. */
  readonly preparations: Events = this.#preparations;
  readonly #sends = new Emitter();
  /** The queue has been sent, which starts a new round. */
  readonly sends: Events = this.#sends;
  /** Whether Send would take anything. */
  readonly hasSomething = computed(() => {
    const { notes, writing } = this.#parts;
    const message = writing.message.value;
    return notes.queue.value.length > 0 || (message !== undefined && !isBlank(message));
  });

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.outbox.refusedSends.listen((promptIds) => this.#explainRefusal(promptIds));
  }

  /** Sends the queue, with the message last. Other drafts are not ready, and stay unless they are asked for. */
  readonly send = action(({ end = false, withMessage = true, withDrafts, approve, byPage }: SendOptions = {}): void => {
    const { notes, writing } = this.#parts;
    if (notes.isClosed.value) return;
    if (withDrafts) {
      for (const draft of this.draftsLeftOut()) writing.queue({ promptId: draft.prompt_id });
    }
    this.#preparations.emit();
    const draft = withMessage ? writing.message.value : undefined;
    const message = draft && !isBlank(draft) ? draft : undefined;
    const batch = message ? [...notes.queue.value, message] : notes.queue.value;
    if (!this.check(batch)) return;
    if (withMessage && !end) this.#pointOutUnsent(batch);
    if (batch.length === 0 && !end) return;
    if (message) notes.put(message.prompt_id, { state: "queued" });
    this.#dispatch(batch, { end, verdict: approve ? "approved" : undefined, by_page: byPage });
    this.#sends.emit();
  });

  /** Sends one queued note, and leaves the rest of the queue. */
  sendOne(promptId: string): void {
    const batch = this.#parts.notes.queue.value.filter((note) => note.prompt_id === promptId);
    if (batch.length > 0 && this.check(batch)) this.#dispatch(batch);
  }

  sendAgain({ prompt, anchor, id, old, input, attachments, intent, blocking }: ShownNote): void {
    const { notes, outbox } = this.#parts;
    const promptId = newName();
    notes.put(promptId, { state: "queued", prompt, anchor, old, input, attachments, intent, blocking, reply_to: id });
    outbox.add({ send: { prompt_ids: [promptId] } });
  }

  /** Ends the review. What is queued stays on the server, which sends only the edits that are in the file. */
  end(): void {
    this.#parts.outbox.add({ send: { prompt_ids: [], end: true } });
  }

  /** The drafts with words in them that Send would leave behind. */
  draftsLeftOut(): ShownNote[] {
    const { notes, writing } = this.#parts;
    const drafts = notes.unsent.value.filter((note) => note.state === "draft" && !isBlank(note));
    return drafts.filter((note) => note !== writing.message.value);
  }

  /** Returns whether these notes can be sent together, and tells the person why if not. */
  check(batch: ShownNote[]): boolean {
    const { notices } = this.#parts;
    const problem = this.#problemWith(batch);
    if (problem) notices.alert(problem);
    else notices.clearProblem();
    return !problem;
  }

  #problemWith(batch: ShownNote[]): string | undefined {
    if (batch.length > MaxNotesPerSend) {
      return `${batch.length} notes are over the limit of ${MaxNotesPerSend} in one send. Remove some first.`;
    }
    return batch.map((note) => lengthProblem(note) ?? this.#parts.uploads.problemWithNote(note)).find(Boolean);
  }

  /** A file can be refused after Send. The server then knows only that it lacks the file, and this tab knows why. */
  #explainRefusal(promptIds: string[]): void {
    const { notes, notices } = this.#parts;
    const problem = this.#problemWith(promptIds.flatMap((promptId) => notes.all.value.get(promptId) ?? []));
    if (problem) notices.warn(problem);
  }

  #pointOutUnsent(batch: ShownNote[]): void {
    const { notices } = this.#parts;
    if (this.draftsLeftOut().length > 0) notices.say("A draft is not sent until you queue it.");
    else if (batch.length === 0) notices.say("Nothing to send yet. Click the page, or write a message.");
  }

  #dispatch(batch: ShownNote[], how?: Omit<Send, "prompt_ids">): void {
    const { notes, outbox, placements } = this.#parts;
    for (const { prompt_id, anchor } of batch) {
      // The server cannot see that what a script made is gone, and would give its container's line.
      if (anchor && placements.isGoneFromScript(prompt_id, anchor)) {
        notes.put(prompt_id, { anchor: { ...anchor, element: 0 } });
      }
    }
    outbox.add({ send: { prompt_ids: batch.map((note) => note.prompt_id), ...how } });
  }
}

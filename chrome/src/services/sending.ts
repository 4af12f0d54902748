import { MaxNotesPerSend, type Send } from "../../../sdk/src/protocol/index.ts";
import { attachmentProblem } from "../store/attachments.ts";
import { composerDraft, draftsLeftOut, isBlank, oversize, queueOf, type ShownNote } from "../store/notes.ts";
import { type AppStore, isClosed } from "../store/state.ts";
import { isUnfound } from "../store/targets.ts";
import { newName } from "./api.ts";
import type { Outbox } from "./outbox.ts";
import type { Writing } from "./writing.ts";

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
  readonly #store: AppStore;
  readonly #outbox: Outbox;
  readonly #writing: Writing;

  constructor(store: AppStore, outbox: Outbox, writing: Writing) {
    this.#store = store;
    this.#outbox = outbox;
    this.#writing = writing;
  }

  /** Sends the queue, with the composer's message last. Other drafts are not ready, and stay unless asked for. */
  send({ end = false, withMessage = true, withDrafts = false, approve = false, byPage }: SendOptions = {}): void {
    if (isClosed(this.#store.state)) return;
    for (const draft of withDrafts ? draftsLeftOut(this.#store.state) : [])
      this.#writing.queue({ promptId: draft.prompt_id });
    const state = this.#store.state;
    const message = withMessage ? composerDraft(state) : undefined;
    const batch = [...queueOf(state), ...(message && !isBlank(message) ? [message] : [])];
    if (!this.#maySend(batch)) return;
    if (!end && withMessage && draftsLeftOut(state).length > 0) {
      this.#store.update({ toast: { text: "A draft is not sent until you queue it." } });
    } else if (batch.length === 0 && !end && withMessage) {
      this.#store.update({ toast: { text: "Nothing to send yet. Click the page, or write a message." } });
    }
    if (batch.length === 0 && !end) return;
    if (message && batch.includes(message)) this.#writing.put(message.prompt_id, { state: "queued" });
    this.#dispatch(batch, { end, verdict: approve ? "approved" : undefined, by_page: byPage });
    this.#store.update({ since: undefined, doneShown: "recent" });
  }

  /** Sends one queued note, and leaves the rest of the queue. */
  sendOne(promptId: string): void {
    const batch = queueOf(this.#store.state).filter((note) => note.prompt_id === promptId);
    if (batch.length > 0 && this.#maySend(batch)) this.#dispatch(batch);
  }

  sendAgain({ prompt, anchor, id, old, input, attachments }: ShownNote): void {
    const promptId = newName();
    this.#writing.put(promptId, { state: "queued", prompt, anchor, old, input, attachments, reply_to: id });
    this.#outbox.add({ send: { prompt_ids: [promptId] } });
  }

  /** Ends the review and sends nothing. What is queued stays on the server. */
  end(): void {
    this.#outbox.add({ send: { prompt_ids: [], end: true } });
  }

  #maySend(batch: ShownNote[]): boolean {
    const problem =
      batch.length > MaxNotesPerSend
        ? `${batch.length} notes are over the limit of ${MaxNotesPerSend} in one send. Remove some first.`
        : batch.map((note) => oversize(note) ?? attachmentProblem(this.#store.state, note)).find(Boolean);
    this.#store.update({ problem, ...(problem && { panelOpen: true }) });
    return !problem;
  }

  #dispatch(batch: ShownNote[], how?: Omit<Send, "prompt_ids">): void {
    for (const { prompt_id, anchor } of batch) {
      // The server cannot see that what a script made is gone, and would give its container's line.
      if (anchor?.generated && isUnfound(this.#store.state, prompt_id, anchor)) {
        this.#writing.put(prompt_id, { anchor: { ...anchor, element: 0 } });
      }
    }
    this.#outbox.add({ send: { prompt_ids: batch.map((note) => note.prompt_id), ...how } });
  }
}

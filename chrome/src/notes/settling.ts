import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { newName } from "../core/names.ts";
import { computed } from "../core/signals.ts";
import { plural } from "../core/text.ts";
import type { Reply, Resolve } from "../protocol.ts";
import type { ShownNote } from "./note.ts";
import { repeatOf } from "./notes.ts";
import { withDismissals } from "./pending.ts";

type Parts = Needs<"review" | "outbox" | "notices" | "notes" | "writing" | "sending">;

/** What a person can do with a note once it is sent, and with what the agent has said. */
export class Settling {
  readonly #parts: Parts;
  readonly #stored = computed(() => this.#parts.review.replies.value.filter((reply) => !reply.note_id));
  /** What the agent has said and asked about no one note, oldest first. */
  readonly messages = stable(() => withDismissals(this.#stored.value, this.#parts.outbox.pending.value));
  readonly messageByOrder = computed(() => new Map(this.#stored.value.map((reply) => [reply.order, reply])));
  /** The order of the newest message that this person has read. */
  readonly readThrough = computed(() => {
    const { review, outbox } = this.#parts;
    const pending = outbox.pending.value.map(({ write }) => write.read?.through ?? 0);
    return Math.max(review.readThrough.value, ...pending);
  });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  markRead(answered: ShownNote[], through?: number): void {
    this.#parts.outbox.add({ read: { note_ids: idsOf(answered), through, newest_reply: this.#newestReply() } });
  }

  /** Accepts the answers to these notes. For a note that the agent has asked about, this dismisses the question. */
  resolve(answered: ShownNote[]): void {
    const [first] = answered;
    if (!first) return;
    const one = first.status === "asked" ? "Question dismissed" : "Note resolved";
    this.#resolve({ note_ids: idsOf(answered) }, answered.length === 1 ? one : `${answered.length} notes resolved`);
  }

  dismiss(question: Reply): void {
    this.#resolve({ asks: [question.order] }, "Question dismissed");
  }

  /** Queues each of these notes again, in its own thread. */
  reopen(answered: ShownNote[]): void {
    const { notes, notices, sending } = this.#parts;
    const repeats = answered.map((note) => ({ promptId: newName(), fields: repeatOf(note) }));
    for (const { promptId, fields } of repeats) notes.put(promptId, fields);
    const undo = () => {
      for (const { promptId } of repeats) notes.remove(promptId);
    };
    notices.say(`${plural(repeats.length, "note")} queued again`, undo);
    const stopListening = sending.sends.listen(() => {
      notices.retract(undo);
      stopListening();
    });
  }

  /** Takes a sent note back into the queue, and opens it. */
  edit({ prompt_id }: ShownNote): void {
    const { outbox, notes, notices, writing } = this.#parts;
    outbox.add({ recall: { prompt_id } });
    notices.say("Back in your queue. The agent gets it when you next send.");
    const queued = notes.get(prompt_id);
    if (queued?.state === "queued") writing.open(queued);
  }

  withdraw({ prompt_id }: ShownNote): void {
    const { outbox, writing } = this.#parts;
    outbox.add({ recall: { prompt_id } });
    writing.throwAway(prompt_id);
  }

  #resolve(what: Pick<Resolve, "note_ids" | "asks">, confirmation: string): void {
    const { outbox, notices } = this.#parts;
    const resolve = { ...what, newest_reply: this.#newestReply() };
    outbox.add({ resolve });
    notices.say(confirmation, () => outbox.add({ resolve: { ...resolve, undo: true } }));
  }

  #newestReply(): number {
    return this.#parts.review.replies.value.reduce((newest, { order }) => Math.max(newest, order), 0);
  }
}

function idsOf(notes: ShownNote[]): number[] {
  return notes.flatMap(({ id }) => id ?? []);
}

import type { Needs } from "../app.ts";
import { computed } from "../core/signals.ts";
import type { Put } from "../protocol.ts";
import { byOrder, fieldsOf, type ShownNote } from "./note.ts";
import { withPending } from "./pending.ts";

type Parts = Needs<"review" | "outbox" | "viewport">;

export type NoteMap = ReadonlyMap<string, ShownNote>;
export type Fields = Partial<Omit<Put, "prompt_id" | "base">>;

/** Every note as this tab shows it, and the two writes that change one. */
export class Notes {
  readonly #parts: Parts;
  readonly all = computed(() => withPending(this.#parts.review.notes.value, this.#parts.outbox.pending.value));
  readonly unsent = computed(() => [...this.all.value.values()].filter((note) => note.state !== "sent").sort(byOrder));
  /** The notes that Send would take. */
  readonly queue = computed(() => this.unsent.value.filter((note) => note.state === "queued" && !note.sending));
  /** Whether the review has ended, once the writes on their way are counted. It takes no more feedback then. */
  readonly isClosed = computed(() => {
    const { review, outbox } = this.#parts;
    const last = outbox.pending.value.findLast(({ write }) => write.send?.end || write.reopen);
    return last ? !last.write.reopen : review.endedBy.value !== undefined;
  });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get(promptId: string | undefined): ShownNote | undefined {
    return promptId === undefined ? undefined : this.all.value.get(promptId);
  }

  /** Stores a note. The fields that are not given stay as they are. */
  put(promptId: string, fields: Fields): void {
    const { outbox, viewport } = this.#parts;
    const before = this.get(promptId);
    // A note keeps the width at which it was begun. An answer does not depend on the width.
    const blank = { state: "draft", prompt: "", width: fields.input ? undefined : viewport.notableWidth() } as const;
    const kept = before ? fieldsOf(before) : blank;
    outbox.add({ put: { prompt_id: promptId, base: before?.version ?? 0, ...kept, ...fields } });
  }

  remove(promptId: string): void {
    const note = this.get(promptId);
    if (note) this.#parts.outbox.add({ remove: { prompt_id: promptId, base: note.version } });
  }
}

/** A queued follow-up that says a sent note again. */
export function repeatOf(note: ShownNote): Fields {
  return { ...fieldsOf(note), state: "queued", reply_to: note.id };
}

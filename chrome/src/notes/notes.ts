import type { Needs } from "../app.ts";
import { computed } from "../core/signals.ts";
import type { Pending } from "../outbox/outbox.ts";
import type { Put } from "../protocol.ts";
import { byOrder, type ShownNote } from "./note.ts";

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

/** The part of a note that a tab writes. */
export function fieldsOf(note: ShownNote) {
  const { state, prompt, anchor, reply_to, old, input, attachments, width, intent, blocking } = note;
  return { state, prompt, anchor, reply_to, old, input, attachments, width, intent, blocking };
}

/** Lays pending writes over the server's notes, as the server will apply them. A sent note never changes. */
function withPending(stored: NoteMap, pending: readonly Pending[]): NoteMap {
  if (pending.length === 0) return stored;
  const notes = new Map(stored);
  const isSent = (promptId: string) => notes.get(promptId)?.state === "sent";

  function put({ base, ...fields }: Put, orderAtEnd: number): void {
    const before = notes.get(fields.prompt_id);
    if (isSent(fields.prompt_id) || before?.applied) return;
    const order = before?.state === fields.state ? before.order : (fields.order ?? orderAtEnd);
    notes.set(fields.prompt_id, { ...fields, order, version: base, status: fields.state, group: "queued" });
  }

  function flag(promptId: string, flags: Pick<ShownNote, "sending" | "writing">): void {
    const note = notes.get(promptId);
    if (note && !isSent(promptId)) notes.set(promptId, { ...note, ...flags });
  }

  for (const [i, { write }] of pending.entries()) {
    if (write.put) put(write.put, Number.MAX_SAFE_INTEGER - pending.length + i);
    if (write.apply) flag(write.apply.prompt_id, { writing: true });
    if (write.remove && !isSent(write.remove.prompt_id)) notes.delete(write.remove.prompt_id);
    for (const promptId of write.send?.prompt_ids ?? []) flag(promptId, { sending: true });
  }
  return notes;
}

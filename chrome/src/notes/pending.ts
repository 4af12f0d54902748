// What the writes that are on their way will do, so that they show at once and while offline.
// The server's word replaces this as soon as it comes.
import type { Pending } from "../outbox/outbox.ts";
import type { Put, Read, Reply, Resolve } from "../protocol.ts";
import { fieldsOf, foldsOnceRead, type ShownNote } from "./note.ts";
import type { NoteMap } from "./notes.ts";

/** Lays pending writes over the server's notes, as the server will apply them. A sent note's words never change. */
export function withPending(stored: NoteMap, pending: readonly Pending[]): NoteMap {
  if (pending.length === 0) return stored;
  const notes = new Map(stored);
  const isSent = (promptId: string) => notes.get(promptId)?.state === "sent";
  const beforeResolve = new Map<string, ShownNote>();
  let promptIds: Map<number | undefined, string> | undefined;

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

  /** A write does not cover an answer that came after it. */
  function changeAnswered(
    { note_ids = [], newest_reply }: Read | Resolve,
    change: (note: ShownNote) => ShownNote,
  ): void {
    promptIds ??= new Map([...stored.values()].map((note) => [note.id, note.prompt_id]));
    for (const id of note_ids) {
      const note = notes.get(promptIds.get(id) ?? "");
      if (note?.done_at && (note.closed_by ?? 0) <= newest_reply) notes.set(note.prompt_id, change(note));
    }
  }

  function resolved(note: ShownNote): ShownNote {
    if (note.resolved_at) return note;
    beforeResolve.set(note.prompt_id, note);
    return { ...note, group: "resolved", unread: false, resolved_at: note.done_at };
  }

  function unresolved(note: ShownNote): ShownNote {
    const group = foldsOnceRead(note) || note.followed_by ? note.group : "needs_you";
    return beforeResolve.get(note.prompt_id) ?? { ...note, group, resolved_at: undefined };
  }

  function recall(promptId: string): void {
    const note = notes.get(promptId);
    if (!note?.can_recall) return;
    const { order, version } = note;
    const queued = { state: "queued", status: "queued", group: "queued" } as const;
    notes.set(promptId, { ...fieldsOf(note), ...queued, prompt_id: promptId, order, version });
  }

  for (const [i, { write }] of pending.entries()) {
    if (write.put) put(write.put, Number.MAX_SAFE_INTEGER - pending.length + i);
    if (write.apply) flag(write.apply.prompt_id, { writing: true });
    if (write.remove && !isSent(write.remove.prompt_id)) notes.delete(write.remove.prompt_id);
    for (const promptId of write.send?.prompt_ids ?? []) flag(promptId, { sending: true });
    if (write.read) changeAnswered(write.read, read);
    if (write.resolve) changeAnswered(write.resolve, write.resolve.undo ? unresolved : resolved);
    if (write.recall) recall(write.recall.prompt_id);
  }
  return notes;
}

/** Lays pending dismissals over the agent's questions. */
export function withDismissals(replies: Reply[], pending: readonly Pending[]): Reply[] {
  const dismissed = new Map<number, boolean>();
  for (const { write } of pending) {
    for (const order of write.resolve?.asks ?? []) dismissed.set(order, !write.resolve?.undo);
  }
  if (dismissed.size === 0) return replies;
  return replies.map((reply) => {
    const isDismissed = dismissed.get(reply.order);
    if (isDismissed === undefined) return reply;
    return {
      ...reply,
      dismissed: isDismissed || undefined,
      is_open: (!isDismissed && !reply.answered_by) || undefined,
    };
  });
}

function read(note: ShownNote): ShownNote {
  if (!note.unread) return note;
  return { ...note, unread: false, group: foldsOnceRead(note) ? "resolved" : note.group };
}

import { MaxNoteBytes, type Note } from "../../../sdk/src/protocol/index.ts";
import type { Pending, State } from "./state.ts";

/** A note as it is drawn: the server's copy, with this tab's pending writes laid over it. */
export interface ShownNote extends Note {
  sending?: boolean;
  /** An edit on its way into the file, or out of it. */
  writing?: boolean;
}

export type Notes = ReadonlyMap<string, ShownNote>;

const cache = new WeakMap<readonly Pending[], { from: State["notes"]; notes: Notes }>();

export function notesOf({ notes: stored, pending }: Pick<State, "notes" | "pending">): Notes {
  if (pending.length === 0) return stored;
  const cached = cache.get(pending);
  if (cached?.from === stored) return cached.notes;

  const notes = new Map<string, ShownNote>(stored);
  const unsent = (promptId: string) => notes.get(promptId)?.state !== "sent";
  pending.forEach(({ write: { put, remove, send, apply } }, i) => {
    if (put && unsent(put.prompt_id) && !notes.get(put.prompt_id)?.applied) {
      const { base, ...fields } = put;
      const before = notes.get(put.prompt_id);
      const order =
        before?.state === put.state ? before.order : (put.order ?? Number.MAX_SAFE_INTEGER - pending.length + i);
      notes.set(put.prompt_id, { ...fields, order, version: base });
    }
    const applying = apply && notes.get(apply.prompt_id);
    if (applying && unsent(applying.prompt_id)) notes.set(applying.prompt_id, { ...applying, writing: true });
    if (remove && unsent(remove.prompt_id)) notes.delete(remove.prompt_id);
    for (const promptId of send?.prompt_ids ?? []) {
      const note = notes.get(promptId);
      if (note && unsent(promptId)) notes.set(promptId, { ...note, sending: true });
    }
  });
  cache.set(pending, { from: stored, notes });
  return notes;
}

export function unsentOf(state: State): ShownNote[] {
  return [...notesOf(state).values()].filter((note) => note.state !== "sent").sort((a, b) => a.order - b.order);
}

/** The notes that Send would take. */
export function queueOf(state: State): ShownNote[] {
  return unsentOf(state).filter((note) => note.state === "queued" && !note.sending);
}

/** The draft in the composer: this tab's own, or else one that another tab or an earlier visit left. */
export function composerDraft(state: State): ShownNote | undefined {
  const drafts = unsentOf(state).filter((note) => note.state === "draft" && !note.anchor && !note.reply_to);
  return (
    drafts.find((note) => note.prompt_id === state.composerId) ??
    drafts.find((note) => note.prompt_id !== state.editor?.promptId && !note.prompt_id.startsWith("kept-"))
  );
}

/** The drafts with words in them that Send would leave behind. */
export function draftsLeftOut(state: State): ShownNote[] {
  const message = composerDraft(state);
  return unsentOf(state).filter((note) => note.state === "draft" && note !== message && !isBlank(note));
}

/** A suggestion with no words asks to delete, so it is blank only if it changes nothing. */
export function isBlank({ prompt, old, input, attachments }: ShownNote): boolean {
  return old
    ? prompt === old
    : prompt.trim() === "" &&
        !input?.data &&
        !input?.choices?.length &&
        !input?.issues &&
        !input?.edits &&
        !attachments?.length;
}

/** Why a note is too long to send, if it is. */
export function oversize(note: ShownNote | undefined): string | undefined {
  const text = [note?.prompt, note?.input?.data, note?.input?.target].join("");
  const bytes = text.length * 3 > MaxNoteBytes ? new TextEncoder().encode(text).length : 0;
  if (bytes <= MaxNoteBytes) return undefined;
  return `This ${note?.input ? "answer" : "note"} is ${Math.ceil(bytes / 1024)} KB, over the limit of ${MaxNoteBytes / 1024} KB. Shorten or split it.`;
}

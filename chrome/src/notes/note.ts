// What can be told of one note by itself.
import { byteLength } from "../core/text.ts";
import { type AnswerState, MaxNoteBytes, type Note } from "../protocol.ts";

/** A note as it is drawn: the server's copy, with this tab's pending writes laid over it. */
export interface ShownNote extends Note {
  sending?: boolean;
  /** An edit on its way into the file, or out of it. */
  writing?: boolean;
}

/**
 * Whether a note says nothing, by the rule of Note.Blank in Go. A suggestion with no words asks to delete, so it is
 * blank only if it changes nothing.
 */
export function isBlank({ prompt, old, input, attachments, intent, anchor }: ShownNote): boolean {
  if (old) return prompt === old;
  if (intent === "praise" || (intent === "delete" && anchor)) return false;
  const hasAnswer = input?.data || input?.choices?.length || input?.issues || input?.edits;
  return prompt.trim() === "" && !hasAnswer && !attachments?.length;
}

/** Whether a note is written in the card over its target, rather than in the conversation. */
export function opensInCard({ state, anchor, reply_to }: ShownNote): boolean {
  return state === "draft" && anchor !== undefined && !reply_to;
}

/** Why a note is too long to send, if it is. */
export function lengthProblem(note: ShownNote | undefined): string | undefined {
  const text = [note?.prompt, note?.input?.data, note?.input?.target].join("");
  // This runs at each keystroke, and no character takes more than three bytes.
  if (text.length * 3 <= MaxNoteBytes) return undefined;
  const bytes = byteLength(text);
  if (bytes <= MaxNoteBytes) return undefined;
  const size = `${Math.ceil(bytes / 1024)} KB, over the limit of ${MaxNoteBytes / 1024} KB`;
  return `This ${note?.input ? "answer" : "note"} is ${size}. Shorten or split it.`;
}

export function progressOf(note: ShownNote): AnswerState {
  if (note.state === "sent") return note.seen_at ? "seen" : "sent";
  return note.sending ? "sending" : "queued";
}

export function byOrder(a: { order: number }, b: { order: number }): number {
  return a.order - b.order;
}

/** Whether an answer needs nothing from the person but a look. */
export function foldsOnceRead({ status }: ShownNote): boolean {
  return status === "changed" || status === "answered";
}

/** Whether the agent has answered, and the last word is this person's. */
export function awaitsVerdict({ group, status }: ShownNote): boolean {
  return group === "needs_you" && status !== "asked";
}

/** The part of a note that a tab writes. */
export function fieldsOf(note: ShownNote) {
  const { state, prompt, anchor, reply_to, old, input, attachments, width, intent, blocking } = note;
  return { state, prompt, anchor, reply_to, old, input, attachments, width, intent, blocking };
}

// A note that is open for writing, and what typing makes of it.
import type { Anchor, Input, Point } from "../protocol.ts";
import type { ShownNote } from "./note.ts";
import type { Fields } from "./notes.ts";

export interface Editor {
  promptId: string;
  /** Set for a queued note: what it was when it was opened, which Escape goes back to. */
  original?: Pick<ShownNote, "prompt" | "attachments" | "intent" | "blocking"> & { isEdited: boolean };
  /** A card's note is stored only once it has words, so until then the card holds its target. */
  anchor?: Anchor;
  /** Set while the target's words are being retyped. */
  old?: string;
}

export interface Card extends Editor {
  anchor: Anchor;
  /** Where in the target's box the person pointed. */
  grip: Point;
  /** Where the target leads, if it is a link. */
  link?: string;
  /** The target's words, uncut, if it is one passage of text. It is undefined until the page has said. */
  selected?: string;
  /** The prompt id of a queued note on the same target, which the person may have meant to go back to. */
  earlier?: string;
}

export function editorOf(note: ShownNote): Editor {
  const { prompt_id, state, prompt, input, attachments, intent, blocking } = note;
  if (state !== "queued") return { promptId: prompt_id };
  return { promptId: prompt_id, original: { prompt, attachments, intent, blocking, isEdited: input?.edited ?? false } };
}

/** Another tab may queue, send or remove the note that is open here. */
export function isStillOpen({ original }: Editor, note: ShownNote | undefined): boolean {
  if (original) return note?.state === "queued" && !note.sending;
  return !note || note.state === "draft";
}

/**
 * The fields of an open note that holds these words. Rewording makes a note of the page's script the person's own, and
 * only their own notes start an agent. So `edited` follows from the words, and goes back when they do.
 */
export function withWords({ original }: Editor, input: Input | undefined, prompt: string): Fields {
  const isEdited = !original || original.isEdited || prompt.trim() !== original.prompt.trim();
  const isFirstEdit = isEdited && original?.isEdited === false && input?.key;
  const unedited = input?.unedited ?? (isFirstEdit ? original.prompt : undefined);
  return {
    state: original ? "queued" : "draft",
    prompt,
    input: input && { ...input, edited: isEdited || undefined, unedited },
  };
}

// What the person has added to a page's queued answer, and what becomes of that when the page replaces the answer.
import type { ShownNote } from "../notes/note.ts";
import type { Attachment } from "../protocol.ts";

export interface Comment {
  /** The words after the page's own, with the space or mark that joins them. */
  words: string;
  images: Attachment[];
  intent: ShownNote["intent"];
  blocking: ShownNote["blocking"];
}

const startsWord = /^[\p{L}\p{N}]/u;

/** Undefined if the person has rewritten the page's words, since those then belong to this answer alone. */
export function commentOn(note: ShownNote): Comment | undefined {
  const { prompt, intent, blocking } = note;
  const pageWords = pageWordsOf(note);
  if (pageWords === undefined) return undefined;
  const isAddedTo = prompt.startsWith(pageWords);
  const words = isAddedTo ? prompt.slice(pageWords.length) : prompt;
  // "Size 1" that became "Size 10" was rewritten too.
  const isRewritten = isAddedTo ? /\S$/.test(pageWords) && startsWord.test(words) : prompt.trim() !== "";
  return isRewritten ? undefined : { words, images: imagesAddedTo(note), intent, blocking };
}

export function hasOwnContent(note: ShownNote): boolean {
  const hasOwnWords = note.prompt.trim() !== "" && note.prompt !== pageWordsOf(note);
  return hasOwnWords || imagesAddedTo(note).length > 0;
}

/** A form's files name their field, and the images that a script gave are named by their ids. */
export function imagesAddedTo({ attachments = [] }: ShownNote): Attachment[] {
  return attachments.filter(({ field, type, upload, id }) => !field && type !== "" && upload !== id);
}

export function withComment(pageWords: string, { words }: Comment): string {
  if (pageWords === "") return words.trimStart();
  return startsWord.test(words) ? `${pageWords}\n${words}` : pageWords + words;
}

/** Undefined if they are not known. A form gives no words, and only a script's answer has a uid. */
function pageWordsOf({ prompt, input }: ShownNote): string | undefined {
  if (input?.unedited !== undefined) return input.unedited;
  if (!input?.edited) return prompt;
  return input.uid ? undefined : "";
}

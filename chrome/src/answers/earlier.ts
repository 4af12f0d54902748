// How an answer stands to the ones that were given before it.
import { byOrder, type ShownNote } from "../notes/note.ts";
import type { Input, Load, Stamp } from "../protocol.ts";

/**
 * The title that a question must still have for this answer to be its own. A script may change a title as it is being
 * answered, so that counts only once a save has come between.
 */
export function titleRequired({ anchor }: ShownNote, { asked }: Stamp, shown: Load | undefined): string | undefined {
  return anchor?.revision === shown?.revision ? undefined : asked;
}

/** Whether a note answers what `input` does. A save may have put another question under the same name. */
export function answersSame(note: ShownNote, input: Input, shown: Load): boolean {
  if (!input.key || note.input?.key !== input.key || note.input.page !== shown.page) return false;
  const [before, now] = [note.input.covers?.[0], input.covers?.[0]];
  if (!before || before.question !== now?.question) return true;
  const required = titleRequired(note, before, shown);
  return !required || required === now.asked;
}

/** What to call the last of these answers that has been sent. One that is still on its way has no number. */
export function nameOfLastSent(answers: ShownNote[]): string | undefined {
  const sent = answers.filter((note) => !note.theirs && (note.state === "sent" || note.sending));
  const last = sent.find((note) => note.sending) ?? sent.sort(byOrder).at(-1);
  return last && (last.id ? `note ${last.id}` : "the answer before");
}

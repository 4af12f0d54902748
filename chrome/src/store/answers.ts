import type { AnswerState, ChangedQuestion, Input, Reply } from "../../../sdk/src/protocol/index.ts";
import { notesOf, type ShownNote } from "./notes.ts";
import type { State } from "./state.ts";

export type AnswerNote = ShownNote & { input: Input };

/** The queued and sent answers that the page on screen made, oldest first. */
export function pageAnswers(state: State): AnswerNote[] {
  return [...notesOf(state).values()]
    .filter(
      (note): note is AnswerNote =>
        note.input?.page !== undefined &&
        note.input.page === state.shown?.page &&
        note.state !== "draft" &&
        !note.theirs,
    )
    .sort((a, b) => Number(a.state === "queued") - Number(b.state === "queued") || a.order - b.order);
}

export function progressOf(note: ShownNote): AnswerState {
  if (note.state === "sent") return note.seen_at ? "seen" : "sent";
  return note.sending ? "sending" : "queued";
}

/** The questions that do not hold what their newest answer says. */
export function unqueuedOf(state: State): ChangedQuestion[] {
  if (state.changed.length === 0) return [];
  const answered = new Map(
    pageAnswers(state).flatMap(({ input }) => (input.covers ?? []).map(({ question, digest }) => [question, digest])),
  );
  return state.changed.filter(
    ({ question, digest, pristine }) => !(answered.get(question)?.startsWith(digest) ?? pristine),
  );
}

export function answersTo(state: State, question: Reply): ShownNote[] {
  return [...notesOf(state).values()]
    .filter((note) => note.input?.question === question.order && !note.theirs)
    .sort((a, b) => a.order - b.order);
}

/** The agent's questions that this person has not answered yet. One that anyone has answered does not wait for a guest. */
export function openQuestions(state: State): Reply[] {
  const answers = [...notesOf(state).values()].filter((note) => state.guest || !note.theirs);
  const answered = new Set(answers.map(({ input }) => input?.question));
  return state.replies.filter((reply) => reply.options && !answered.has(reply.order));
}

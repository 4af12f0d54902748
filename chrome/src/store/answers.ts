import {
  type AnswerState,
  type ChangedQuestion,
  type Field,
  humanized,
  type Input,
  type Reply,
  TagForm,
} from "../../../sdk/src/protocol/index.ts";
import { notesOf, type ShownNote } from "./notes.ts";
import type { State } from "./state.ts";

export type AnswerNote = ShownNote & { input: Input };

/** The queued and sent answers that the page on screen made, oldest first. */
export function pageAnswers(state: State): AnswerNote[] {
  return [...notesOf(state).values()]
    .filter(
      (note): note is AnswerNote =>
        note.input?.page !== undefined && note.input.page === state.shown?.page && note.state !== "draft",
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
    .filter((note) => note.input?.question === question.order)
    .sort((a, b) => a.order - b.order);
}

/** The agent's questions that have no answer yet. */
export function openQuestions(state: State): Reply[] {
  return state.replies.filter((reply) => reply.options && answersTo(state, reply).length === 0);
}

const maxFields = 40;

/** An answer as a person reads it. A script's data has no labels, so its names are made into words. */
export function fieldsIn(input: Input): Field[] {
  if (input.choices) return [];
  if (input.fields || input.tag === TagForm || !input.data) return input.fields ?? [];
  return flattened(JSON.parse(input.data), []).slice(0, maxFields);
}

function flattened(value: unknown, path: string[]): Field[] {
  const isPlain = (each: unknown) => typeof each !== "object" || each === null;
  const inWords = (each: unknown) => (typeof each === "boolean" ? (each ? "Yes" : "No") : String(each ?? ""));
  if (isPlain(value) || (Array.isArray(value) && value.every(isPlain))) {
    const words = [value].flat().map(inWords).join(", ");
    return words ? [{ label: humanized(path.join(" ")) || "Value", value: words }] : [];
  }
  return Object.entries(value as object)
    .slice(0, maxFields)
    .flatMap(([name, inner]) => flattened(inner, [...path, Array.isArray(value) ? String(Number(name) + 1) : name]));
}

import type { Reply } from "../../../sdk/src/protocol/index.ts";
import { openQuestions } from "./answers.ts";
import { type Notes, notesOf, type ShownNote, unsentOf } from "./notes.ts";
import type { State } from "./state.ts";

/** A sent note with everything that has been said about it. */
export interface Thread {
  root: ShownNote;
  /** Its newest sent note, whose state is the thread's. */
  last: ShownNote;
  items: (ShownNote | Reply)[];
  /** Answers that the person has begun or queued. */
  drafts: ShownNote[];
}

export interface Pin {
  note: ShownNote;
  /** The note whose bubble it leads to. */
  bubble: string;
  number: number;
  kind: "queued" | "open" | "question";
}

const cache = new WeakMap<Notes, { replies: State["replies"]; threads: Thread[]; pins?: Pin[] }>();

function cached(state: State): { threads: Thread[]; pins?: Pin[] } {
  const notes = notesOf(state);
  const known = cache.get(notes);
  const entry =
    known?.replies === state.replies ? known : { replies: state.replies, threads: gather(notes, state.replies) };
  cache.set(notes, entry);
  return entry;
}

export function threadsOf(state: State): Thread[] {
  return cached(state).threads;
}

function gather(notes: Notes, replies: readonly Reply[]): Thread[] {
  const byNote = new Map<number | undefined, Thread>();
  for (const item of [...notes.values(), ...replies].sort((a, b) => a.order - b.order)) {
    const thread = byNote.get("html" in item ? item.note_id : item.reply_to);
    if ("html" in item) thread?.items.push(item);
    else if (item.state !== "sent") thread?.drafts.push(item);
    else {
      const own = thread ?? { root: item, last: item, items: [], drafts: [] };
      own.items.push(item);
      own.last = item;
      byNote.set(item.id, own);
    }
  }
  return [...new Set(byNote.values())];
}

export function isSettled({ last, drafts }: Thread): boolean {
  return Boolean(last.done_at) && last.outcome !== "question" && drafts.length === 0;
}

export function isWaitingOnReviewer({ last, drafts }: Thread): boolean {
  return last.outcome === "question" && !drafts.some((note) => note.state === "queued");
}

/** How many of the agent's questions are waiting for the person. */
export function questionCount(state: State): number {
  return state.endedBy ? 0 : threadsOf(state).filter(isWaitingOnReviewer).length + openQuestions(state).length;
}

/** A settled thread stays in view until the next send, so that its answer is read before it folds away. */
export function shownThreads(state: State): Thread[] {
  const threads = threadsOf(state);
  const lastSend = roundsOf(state).at(-1)?.at ?? 0;
  const isRecent = ({ last }: Thread) => state.doneShown === "recent" && (last.done_at ?? 0) >= lastSend;
  return threads.filter((thread) => state.doneShown === "all" || !isSettled(thread) || isRecent(thread));
}

/** A pin shows its note's id. A queued note shows the id that it will get. */
export function pinsOf(state: State): Pin[] {
  const entry = cached(state);
  if (entry.pins) return entry.pins;
  const lastId = entry.threads.reduce((highest, { last }) => Math.max(highest, last.id ?? 0), 0);
  const sent = entry.threads
    .filter((thread) => !isSettled(thread))
    .map((thread): Pin => {
      const kind = isWaitingOnReviewer(thread) ? "question" : "open";
      return { note: thread.last, bubble: thread.root.prompt_id, number: thread.root.id ?? 0, kind };
    });
  const queued = unsentOf(state)
    .filter((note) => note.state === "queued")
    .map((note, i): Pin => ({ note, bubble: note.prompt_id, number: lastId + 1 + i, kind: "queued" }))
    .filter(({ note }) => !note.reply_to);
  entry.pins = [...sent, ...queued].filter(({ note }) => note.anchor);
  return entry.pins;
}

/**
 * Each of this person's sends, oldest first, with the review's newest revision at that moment.
 * An answer that went by itself is not one: they need not have looked at the page to give it.
 */
export function roundsOf(state: State): { at: number; revision: number }[] {
  const sent = [...notesOf(state).values()].filter((note) => note.state === "sent" && !note.theirs);
  const answeredAt = new Set(sent.filter(({ input }) => input?.question).map((note) => note.sent_at));
  const own = sent.filter((note) => !note.input?.question && !(note.applied && answeredAt.has(note.sent_at)));
  const rounds = new Map(own.map((note) => [note.sent_at ?? 0, note.sent_revision ?? 0]));
  return [...rounds].sort(([a], [b]) => a - b).map(([at, revision]) => ({ at, revision }));
}

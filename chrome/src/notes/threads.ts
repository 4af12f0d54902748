import type { Needs } from "../app.ts";
import { computed } from "../core/signals.ts";
import type { Reply } from "../protocol.ts";
import { byOrder, type ShownNote } from "./note.ts";
import type { NoteMap } from "./notes.ts";

type Parts = Needs<"boot" | "review" | "notes">;

/** A sent note with everything that has been said about it. */
export interface Thread {
  root: ShownNote;
  /** Its newest sent note, whose state is the thread's. */
  last: ShownNote;
  items: (ShownNote | Reply)[];
  /** Answers that the person has begun or queued. */
  drafts: ShownNote[];
}

/** What follows from the notes and the replies together. */
export class Threads {
  readonly #parts: Parts;
  readonly all = computed(() => gather(this.#parts.notes.all.value, this.#parts.review.replies.value));
  readonly lastSentAt = computed(() => lastSendIn(this.#parts.notes.all.value));
  /** The agent's questions that wait for this person. One that anyone has answered does not wait for a guest. */
  readonly openQuestions = computed(() => {
    const { boot, review, notes } = this.#parts;
    const questions = review.replies.value.filter((reply) => reply.options);
    if (questions.length === 0) return questions;
    const answers = [...notes.all.value.values()].filter((note) => boot.guest || !note.theirs);
    const answered = new Set(answers.map(({ input }) => input?.question));
    return questions.filter(({ order }) => !answered.has(order));
  });
  /** Those, and the questions that the agent has asked under notes. */
  readonly questionCount = computed(() => {
    if (this.#parts.review.endedBy.value) return 0;
    return this.all.value.filter(isWaitingOnReviewer).length + this.openQuestions.value.length;
  });

  constructor(parts: Parts) {
    this.#parts = parts;
  }
}

export function isReply(item: ShownNote | Reply): item is Reply {
  return "html" in item;
}

export function isSettled({ last, drafts }: Thread): boolean {
  return Boolean(last.done_at) && last.outcome !== "question" && drafts.length === 0;
}

export function isWaitingOnReviewer({ last, drafts }: Thread): boolean {
  return last.outcome === "question" && !drafts.some((note) => note.state === "queued");
}

function gather(notes: NoteMap, replies: readonly Reply[]): Thread[] {
  const byNote = new Map<number | undefined, Thread>();
  for (const item of [...notes.values(), ...replies].sort(byOrder)) {
    if (isReply(item)) {
      byNote.get(item.note_id)?.items.push(item);
    } else if (item.state !== "sent") {
      byNote.get(item.reply_to)?.drafts.push(item);
    } else {
      const thread = byNote.get(item.reply_to) ?? { root: item, last: item, items: [], drafts: [] };
      thread.items.push(item);
      thread.last = item;
      byNote.set(item.id, thread);
    }
  }
  return [...new Set(byNote.values())];
}

/** An answer that went by itself does not count: the person need not have looked at the page to give it. */
function lastSendIn(notes: NoteMap): number {
  const sent = [...notes.values()].filter((note) => note.state === "sent" && !note.theirs);
  const answeredAt = new Set(sent.filter(({ input }) => input?.question).map((note) => note.sent_at));
  const own = sent.filter((note) => !note.input?.question && !(note.applied && answeredAt.has(note.sent_at)));
  return own.reduce((latest, note) => Math.max(latest, note.sent_at ?? 0), 0);
}

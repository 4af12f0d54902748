import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { computed } from "../core/signals.ts";
import type { Group, Reply } from "../protocol.ts";
import { byOrder, type ShownNote } from "./note.ts";

type Parts = Needs<"review" | "notes">;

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
  // These keep their values while anything but a follow-up is typed, so that no thread is gathered again.
  readonly #sent = stable(() => [...this.#parts.notes.all.value.values()].filter((note) => note.state === "sent"));
  readonly #followUps = stable(() => this.#parts.notes.unsent.value.filter((note) => note.reply_to));
  readonly #said = computed(() => gather(this.#sent.value, this.#parts.review.replies.value));
  readonly all = computed(() => withDrafts(this.#said.value, this.#followUps.value));

  constructor(parts: Parts) {
    this.#parts = parts;
  }
}

export function isReply(item: ShownNote | Reply): item is Reply {
  return "html" in item;
}

const byUrgency: Group[] = ["needs_you", "queued", "agent", "others"];

/** A thread is in the group of its most urgent note. */
export function groupOf({ items, drafts }: Thread): Group {
  const has = (group: Group) => (item: ShownNote | Reply) => !isReply(item) && item.group === group;
  return byUrgency.find((group) => items.some(has(group)) || drafts.some(has(group))) ?? "resolved";
}

export function isSettled(thread: Thread): boolean {
  return groupOf(thread) === "resolved";
}

function gather(sent: readonly ShownNote[], replies: readonly Reply[]): Thread[] {
  const byNote = new Map<number | undefined, Thread>();
  for (const item of [...sent, ...replies].sort(byOrder)) {
    if (isReply(item)) {
      byNote.get(item.note_id)?.items.push(item);
    } else {
      const thread = byNote.get(item.reply_to) ?? { root: item, last: item, items: [], drafts: [] };
      thread.items.push(item);
      thread.last = item;
      byNote.set(item.id, thread);
    }
  }
  return [...new Set(byNote.values())];
}

function withDrafts(threads: Thread[], followUps: ShownNote[]): Thread[] {
  if (followUps.length === 0) return threads;
  const byParent = new Map<number | undefined, ShownNote[]>();
  for (const note of followUps) byParent.set(note.reply_to, [...(byParent.get(note.reply_to) ?? []), note]);
  return threads.map((thread) => {
    const drafts = thread.items.flatMap((item) => (isReply(item) ? [] : (byParent.get(item.id) ?? [])));
    return drafts.length > 0 ? { ...thread, drafts } : thread;
  });
}

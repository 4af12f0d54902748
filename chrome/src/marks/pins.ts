import type { Needs } from "../app.ts";
import { computed } from "../core/signals.ts";
import { progressOf, type ShownNote } from "../notes/note.ts";
import type { Thread } from "../notes/threads.ts";
import { type AnswerState, type Group, PinSize } from "../protocol.ts";

type Parts = Needs<"review" | "notes" | "threads">;

export interface Pin {
  /** The note whose target it stands at: the newest of its thread that was sent, or a queued one. */
  note: ShownNote;
  /** The note that began the thread. */
  root: ShownNote;
  number: number;
  group: Group;
  isBlocking: boolean;
  /** How far an answer to the page's form has come. It is empty for any other note. */
  progress: string;
}

const answerWidth = 84;
const digitWidth = 7;
const progressWords: Record<AnswerState, string> = {
  changed: "",
  queued: "Queued",
  sending: "Sending",
  sent: "Sent",
  seen: "Seen",
};

/** Which notes have pins. */
export class Pins {
  readonly #parts: Parts;
  /** By the prompt id of `note`, which is also the id of its mark. */
  readonly byMark = computed((): ReadonlyMap<string, Pin> => {
    const { review, notes, threads } = this.#parts;
    const all = [...threads.all.value.flatMap(pinOfThread), ...queuedPins(notes.unsent.value, review.lastNoteId.value)];
    return new Map(all.filter(({ note }) => note.anchor).map((pin) => [pin.note.prompt_id, pin]));
  });

  constructor(parts: Parts) {
    this.#parts = parts;
  }
}

export function widthOf({ number, progress }: Pin): number {
  const extraDigits = Math.max(0, String(number).length - 2);
  return (progress ? answerWidth : PinSize) + extraDigits * digitWidth;
}

/** A reply that is queued puts its thread back in the queue, even a resolved one. */
function pinOfThread({ root, last, drafts }: Thread): Pin[] {
  const group = drafts.some((note) => note.state === "queued") ? "queued" : last.group;
  if (group === "resolved") return [];
  const isBlocking = Boolean(root.blocking || last.blocking);
  const progress = group === "agent" ? progressIn(last) : "";
  return [{ note: last, root, number: root.id ?? 0, group, isBlocking, progress }];
}

/** A queued note shows the id that it will get. Replies and messages take ids too, though they have no pins. */
function queuedPins(unsent: ShownNote[], lastId: number): Pin[] {
  const queue = unsent.filter((note) => note.state === "queued");
  return queue.flatMap((note, i): Pin[] => {
    if (note.reply_to) return [];
    const isBlocking = Boolean(note.blocking);
    return [{ note, root: note, number: lastId + 1 + i, group: "queued", isBlocking, progress: progressIn(note) }];
  });
}

function progressIn(note: ShownNote): string {
  if (!note.input) return "";
  // The page's forms know no state after "seen", but the conversation beside the pin does.
  return note.status === "working" ? "Working" : progressWords[progressOf(note)];
}

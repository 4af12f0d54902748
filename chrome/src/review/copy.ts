import type {
  ImageLimits,
  Issue,
  Note,
  Party,
  Presence,
  Reply,
  Script,
  Status,
  Task,
  Update,
  Verdict,
} from "../protocol.ts";

/** A task, with when this tab heard of it by its own clock. */
export type HeardTask = Task & { heardAt: number };

/** The review as the server last described it. */
export interface Copy {
  isSynced: boolean;
  version: number;
  endedBy?: Party;
  verdict?: Verdict;
  /** Whether an agent has been told of the end. */
  endIsKnown: boolean;
  presence: Presence;
  /** Whose turn it is, and what is open. */
  status: Status;
  /** The order up to which this person has read the agent's messages. */
  readThrough: number;
  lastNoteId: number;
  notes: ReadonlyMap<string, Note>;
  replies: readonly Reply[];
  /** The newest revision of each page. */
  revisions: Readonly<Record<string, number>>;
  entryPage: string;
  unreadable: readonly string[];
  scripts: readonly Script[];
  imageLimits: ImageLimits;
  issues: readonly Issue[];
  /** Whether a send starts an agent. */
  wakes: boolean;
  /** The newest task. */
  task?: HeardTask;
}

const nothingOpen = {
  questions: 0,
  answers: 0,
  undelivered: 0,
  unanswered: 0,
  queued: 0,
  blocking: 0,
  new_reply: false,
};

export function emptyCopy(entryPage: string): Copy {
  return {
    isSynced: false,
    version: 0,
    endIsKnown: false,
    presence: { state: "waiting" },
    status: { turn: "nobody", reason: "idle", words: "", tally: nothingOpen, presence: { state: "waiting" } },
    readThrough: 0,
    lastNoteId: 0,
    notes: new Map(),
    replies: [],
    revisions: {},
    entryPage,
    unreadable: [],
    scripts: [],
    imageLimits: { bytes: Infinity, per_note: Infinity, bytes_per_note: Infinity },
    issues: [],
    wakes: false,
  };
}

/** A full update replaces all that the tab knew. Whatever an update leaves alone keeps its identity. */
export function applyUpdate(copy: Copy, update: Update): Copy {
  const before = update.full ? emptyCopy(update.page) : copy;
  return {
    isSynced: true,
    version: update.version,
    endedBy: update.ended_by,
    verdict: update.verdict,
    endIsKnown: update.end_is_known ?? false,
    presence: update.presence,
    status: update.status,
    readThrough: update.read_through,
    lastNoteId: update.last_note_id,
    notes: notesAfter(before.notes, update),
    replies: repliesAfter(before.replies, update),
    revisions: update.revisions ? { ...copy.revisions, ...update.revisions } : copy.revisions,
    entryPage: update.page,
    unreadable: update.unreadable ?? [],
    scripts: scriptsAfter(before.scripts, update),
    imageLimits: update.image_limits ?? copy.imageLimits,
    issues: update.issues ?? before.issues,
    wakes: update.wakes ?? false,
    task: update.task ? { ...update.task, heardAt: Date.now() } : before.task,
  };
}

function notesAfter(before: Copy["notes"], { notes, removed }: Update): Copy["notes"] {
  if (!notes && !removed) return before;
  const after = new Map(before);
  for (const note of notes ?? []) after.set(note.prompt_id, note);
  for (const promptId of removed ?? []) after.delete(promptId);
  return after;
}

/** A question is sent again when it closes or opens, and keeps its place. */
function repliesAfter(before: Copy["replies"], { replies }: Update): Copy["replies"] {
  if (!replies) return before;
  const byOrder = new Map([...before, ...replies].map((reply) => [reply.order, reply]));
  return [...byOrder.values()];
}

/** Scripts are for one revision, so those of a new one replace the rest. */
function scriptsAfter(before: Copy["scripts"], { scripts }: Update): Copy["scripts"] {
  if (!scripts) return before;
  return [...before.filter(({ revision }) => revision === scripts[0]?.revision), ...scripts];
}

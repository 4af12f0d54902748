import type { ImageLimits, Issue, Note, Party, Presence, Reply, Script, Task, Update, Verdict } from "../protocol.ts";

/** A task, with when this tab heard of it by its own clock. */
export type HeardTask = Task & { heardAt: number };

/** The review as the server last described it. */
export interface Copy {
  isSynced: boolean;
  version: number;
  endedBy?: Party;
  verdict?: Verdict;
  presence: Presence;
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

export function emptyCopy(entryPage: string): Copy {
  return {
    isSynced: false,
    version: 0,
    presence: { state: "waiting" },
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
    presence: update.presence,
    notes: notesAfter(before.notes, update),
    replies: update.replies ? [...before.replies, ...update.replies] : before.replies,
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

/** Scripts are for one revision, so those of a new one replace the rest. */
function scriptsAfter(before: Copy["scripts"], { scripts }: Update): Copy["scripts"] {
  if (!scripts) return before;
  return [...before.filter(({ revision }) => revision === scripts[0]?.revision), ...scripts];
}

import type {
  Anchor,
  Board,
  ChangedQuestion,
  Changes,
  DeclaredRevision,
  FromPage,
  ImageLimits,
  Issue,
  Load,
  LoadedFile,
  Mode,
  Note,
  Outline,
  Party,
  Placement,
  Point,
  Presence,
  Reply,
  Script,
  Task,
  Update,
  Verdict,
  Write,
} from "../../../sdk/src/protocol/index.ts";
import type { Upload } from "./attachments.ts";
import type { Store } from "./store.ts";

export type Connection = "connecting" | "open" | "lost" | "stopped" | "refused";

/** A write that the server's copy of the review may not include yet. */
export interface Pending {
  write: Write;
  bytes: number;
  /** The version that includes it, once the server has confirmed it. */
  confirmedAt?: number;
}

/** A note that is open for writing. `original` is set for a queued one: Escape goes back to it. */
export interface Editor {
  promptId: string;
  original?: string;
}

export interface Card extends Editor {
  anchor: Anchor;
  /** Where in the target's box the person pointed. */
  grip: Point;
  /** Where the target leads, if it is a link. */
  link?: string;
  /** The target's words, uncut, if it is one passage of text. */
  selected?: string;
  /** Set while those words are being retyped. */
  old?: string;
}

export interface State {
  // The server's copy of the review.
  synced: boolean;
  version: number;
  endedBy: Party | undefined;
  verdict: Verdict | undefined;
  presence: Presence;
  notes: ReadonlyMap<string, Note>;
  replies: readonly Reply[];
  revisions: Readonly<Record<string, number>>;
  entryPage: string;
  files: ReadonlyMap<string, LoadedFile>;
  unreadable: readonly string[];
  scripts: readonly Script[];
  /** The name under which the server wants a snapshot. */
  snapshotCall: string | undefined;
  imageLimits: ImageLimits;
  issues: readonly Issue[];
  /** Whether a send starts an agent. */
  wakes: boolean;
  /** The newest task, with when this tab heard of it by its own clock. */
  task: (Task & { heardAt: number }) | undefined;

  /** The name on a guest's link. */
  guest: string | undefined;
  /** Why the server has a newer review page than this one. */
  outdated: "upgrade" | "local-build" | undefined;
  connection: Connection;
  /** Why the server, though it answers, cannot take this tab. */
  hindrance?: string | undefined;
  pending: readonly Pending[];
  uploads: ReadonlyMap<string, Upload>;
  /** False when the browser will not keep the pending writes past this tab. */
  durable: boolean;
  /** Why the last thing that the person tried did not work. */
  problem: string | undefined;
  /** What the agent did while the person was in another tab. */
  unread: string | undefined;
  toast: { text: string; undo?: () => void } | undefined;

  // The artifact's frame.
  shown: Load | undefined;
  title: string;
  /** Counts the documents that have been on screen. A patch is the same document. */
  loads: number;
  /** What that document has said: how many of its calls are handled, its touched questions, and its status line. */
  pageCalls: number;
  changed: readonly ChangedQuestion[];
  pageStatus: string;
  /** Whether another page or version is loading behind the one shown. */
  loading: boolean;
  patchedOverScripts: boolean;
  /** Whether the page is masked until its first layout check. */
  gated: boolean;
  /** The width that the person chose to see it at, and the width that it has. */
  viewWidth: number | undefined;
  frameWidth: number;
  /** Where this tab stands among the pages that it has visited, counting from 0. */
  trail: { at: number; last: number };
  /** A page from which no SDK answered, the paths asked for outside the folder, and why things failed. */
  silent: string | undefined;
  strays: readonly string[];
  failures: readonly string[];
  defaultMode: Mode;
  chosenMode: Mode | undefined;
  /** Where the targets of notes stand in the revision shown. */
  placements: ReadonlyMap<string, Placement>;
  outlines: ReadonlyMap<string, Outline>;
  hover: FromPage["hover"];
  selection: Outline | null;
  /** The note whose target was last asked for. */
  revealed: { promptId: string; page: string } | undefined;

  /** Whether the page has Mermaid diagrams, and whether any of the review's has been drawn on. */
  hasDiagrams: boolean;
  hasBoards: boolean;
  /** Counts the changes to whiteboards that this tab has to read from the server. */
  drawnElsewhere: number;
  boardsAside: readonly Board[];
  /** The slot of the whiteboard that fills the window. */
  fullBoard: number | undefined;

  /** The marks that the SDK looked for and did not find. */
  unfound: ReadonlySet<string>;

  /** How the page differs from how it was at the send that `since` names, or else at the last one. */
  changes: Changes | undefined;
  since: number | undefined;
  /** What the panel shows in place of the conversation. */
  drawer: "changes" | "issues" | undefined;
  legend: readonly DeclaredRevision[];
  /** An earlier revision that is shown read-only. */
  viewing: { revision: number; label: string } | undefined;

  /** Which answered notes the conversation shows: those answered since the last send, all or none. */
  doneShown: "recent" | "all" | "none";
  entriesShown: number;
  /** The note whose pin was chosen. */
  selected: { promptId: string } | undefined;
  /** The note that the next pick gives a new target. */
  reattaching: string | undefined;
  card: Card | undefined;
  editor: Editor | undefined;
  composerId: string | undefined;
  panelOpen: boolean;
}

export type AppStore = Store<State>;

/** More of the conversation at once would slow its scrolling, and typing. */
export const entriesAtATime = 150;

export function initialState(): State {
  return {
    synced: false,
    version: 0,
    endedBy: undefined,
    verdict: undefined,
    presence: { state: "waiting" },
    notes: new Map(),
    replies: [],
    revisions: {},
    entryPage: "",
    files: new Map(),
    unreadable: [],
    scripts: [],
    issues: [],
    wakes: false,
    task: undefined,
    unread: undefined,
    hasDiagrams: false,
    hasBoards: false,
    drawnElsewhere: 0,
    boardsAside: [],
    fullBoard: undefined,
    gated: false,
    viewWidth: undefined,
    frameWidth: Infinity,
    snapshotCall: undefined,
    imageLimits: { bytes: Infinity, per_note: Infinity, bytes_per_note: Infinity },
    uploads: new Map(),
    loads: 0,
    pageCalls: 0,
    changed: [],
    pageStatus: "",
    guest: undefined,
    outdated: undefined,
    connection: "connecting",
    pending: [],
    durable: true,
    problem: undefined,
    toast: undefined,
    shown: undefined,
    title: "",
    loading: false,
    patchedOverScripts: false,
    trail: { at: 0, last: 0 },
    silent: undefined,
    strays: [],
    failures: [],
    defaultMode: "annotate",
    chosenMode: undefined,
    placements: new Map(),
    outlines: new Map(),
    hover: null,
    selection: null,
    revealed: undefined,
    unfound: new Set(),
    changes: undefined,
    since: undefined,
    drawer: undefined,
    legend: [],
    viewing: undefined,
    doneShown: "recent",
    entriesShown: entriesAtATime,
    selected: undefined,
    reattaching: undefined,
    card: undefined,
    editor: undefined,
    composerId: undefined,
    panelOpen: true,
  };
}

/** What an update from the server changes. A full one wins over all that the tab knew. */
export function applyUpdate(state: State, update: Update): Partial<State> {
  let notes = state.notes;
  if (update.full || update.notes || update.removed) {
    const changed = new Map(update.full ? [] : notes);
    for (const note of update.notes ?? []) changed.set(note.prompt_id, note);
    for (const promptId of update.removed ?? []) changed.delete(promptId);
    notes = changed;
  }
  return {
    synced: true,
    version: update.version,
    endedBy: update.ended_by,
    verdict: update.verdict,
    presence: update.presence,
    notes,
    replies:
      update.full || update.replies
        ? [...(update.full ? [] : state.replies), ...(update.replies ?? [])]
        : state.replies,
    revisions: update.revisions ? { ...state.revisions, ...update.revisions } : state.revisions,
    entryPage: update.page,
    files: filesAfter(state, update),
    unreadable: update.unreadable ?? [],
    issues: update.issues ?? (update.full ? [] : state.issues),
    wakes: update.wakes ?? false,
    task: update.task ? { ...update.task, heardAt: Date.now() } : update.full ? undefined : state.task,
    scripts: scriptsAfter(state, update),
    snapshotCall: update.snapshot_call ?? state.snapshotCall,
    imageLimits: update.image_limits ?? state.imageLimits,
    pending: stillPending(state.pending, update.version),
  };
}

function scriptsAfter({ scripts }: State, { full, scripts: added }: Update): State["scripts"] {
  if (full || !added) return full ? (added ?? []) : scripts;
  return [...scripts.filter(({ revision }) => revision === added[0]?.revision), ...added];
}

function filesAfter({ files, synced, entryPage }: State, update: Update): State["files"] {
  // After a reconnect, the server may still list a failure that this tab has seen mended.
  const news = update.files?.filter((file) => !(update.full && synced && file.failed && !files.has(file.name))) ?? [];
  if (update.page === entryPage && news.length === 0) return files;
  return new Map([...(update.page === entryPage ? files : []), ...news.map((file) => [file.name, file] as const)]);
}

/** A confirmed write is shown until the server's copy has it too, so that nothing flickers. */
export function stillPending(pending: readonly Pending[], version: number): readonly Pending[] {
  const left = pending.filter(({ confirmedAt }) => confirmedAt === undefined || confirmedAt > version);
  return left.length === pending.length ? pending : left;
}

export function modeOf(state: State): Mode {
  return isClosed(state) || state.viewing ? "explore" : (state.chosenMode ?? state.defaultMode);
}

export function isEnding(state: State): boolean {
  return state.pending.some(({ write }) => write.send?.end);
}

/** Whether the review takes no more feedback. */
export function isClosed(state: State): boolean {
  return state.endedBy !== undefined || isEnding(state);
}

import type { Answer, Answers, ChangedQuestion, Inclusion, PageCall } from "./answers.ts";
import type { BoardLayout } from "./board.ts";
import type { ChangeKey, ChangeOutline, ChangePlace } from "./changes.ts";
import type { PanelKey, TurnKey } from "./keys.ts";
import type { Audit, Script, ScriptReport, Snapshot, Sources, Target } from "./wire.gen.ts";

export type Mode = "annotate" | "explore";

/** In CSS pixels of the frame's viewport. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** Where something is: its whole box, and the parts of it that are not scrolled out of sight. */
export interface Outline {
  box: Rect;
  parts: Rect[];
}

/** A target to keep measuring, with its element and offset as they are in the revision shown. */
export interface Mark {
  id: string;
  target: Target;
  /** Set if it has a pin, for which room is to be found. */
  pinWidth?: number;
  /** Asks for `described`. A card that no pick opened knows only what its note holds. */
  describe?: boolean;
}

export interface Scroll extends Point {
  /** Empty for the page itself. */
  selector: string;
}

/** Some words, with where they stand in their scroller. */
export interface Landmark extends Point {
  name: string;
  /** How many times the page has these words, and which of those this is. */
  twins: number;
  nth: number;
}

/** What one scroller shows. */
export interface Passage {
  /** Empty for the page itself. */
  scroller: string;
  inView: Landmark[];
  nearby: Landmark[];
}

/** The slide that a deck shows. The selector matches all of its slides. */
export interface Slide {
  selector: string;
  index: number;
  /** Whether the page's address names it by its id. */
  isAddressed: boolean;
  landmarks: Landmark[];
  /** The first words of each slide of the deck. */
  titles?: string[];
}

export const maxSlideTitles = 300;

/** What the person is reading, in terms that hold in another version of the page. */
export interface Bookmark {
  passages: Passage[];
  slide?: Slide;
}

/** What the person did to a field, a disclosure or a player, under a name that outlives a reload. */
export interface KeptControl {
  key: string;
  values: string[];
  focused: boolean;
  files?: File[];
  /** A digest of what a field asks, and whether no other field asked the same. */
  meaning?: string;
  isUnique?: boolean;
  /** Set if the person has changed a field from what the markup says. */
  entered?: Entered;
}

/** What the fields held in an answer, and in the one that has taken its place. */
export interface Replacement {
  earlier: KeptControl[];
  newer: KeptControl[];
}

/** What is in a field, as the person reads it. */
export interface Entered {
  /** The question and the field's label. */
  where: string;
  /** The labels of what was chosen. What was typed is in `values` alone. */
  choices: string[];
  isTyped: boolean;
}

/** What a reload would otherwise lose. */
export interface View {
  /** The query and fragment of the page's address. */
  suffix: string;
  scrolls: Scroll[];
  controls: KeptControl[];
  /** Taking one means measuring the page, so it is there only in the answer to `askBookmark`. */
  bookmark?: Bookmark;
}

/** Where a page keeps things. Its opaque origin has no storage, so the review page lends its own. */
export type StorageArea = "local" | "session" | "cookies";

export type StoredItems = Record<StorageArea, [key: string, value: string][]>;

/** Stored items must be there before the first script runs, and only a frame's name can be read that early. */
export const StorageNamePrefix = "lavish-storage:";

export interface About {
  title: string;
  /** The mode that the page asks to start in. */
  mode: Mode;
  legend: DeclaredRevision[];
  hasDiagrams: boolean;
}

/** A round of changes that the page itself lists, with the numbers of the elements that it marks. */
export interface DeclaredRevision {
  label: string;
  timestamp: string;
  summary: string;
  elements: number[];
}

/** Posted to the parent window, with the port that carries everything else. */
export interface Hello {
  lavishNonce: string;
}

/** What the review page can tell the SDK, by name and payload. */
export interface ToPage {
  mode: Mode;
  /** Whether the person is typing in the review page. */
  typing: boolean;
  marks: Mark[];
  reveal: string;
  /** Null while Changes is closed. */
  changePlaces: ChangePlace[] | null;
  revealChange: string;
  pickSelection: null;
  /** A key that the review page had no use for. */
  turn: TurnKey;
  restore: View;
  /** Goes to the place that another version of the page shows, and leaves the fields as they are. */
  goTo: View;
  askBookmark: null;
  askSnapshot: null;
  patch: Sources;
  /** Loads the page's stylesheets again. */
  restyle: null;
  answers: Answers;
  /** The elements that are to be whiteboards. */
  boards: number[];
  boardLayout: BoardLayout & { slot: number };
  /** Loads the whiteboard in this slot, however far it is from the screen. */
  wakeBoard: number;
  pickBoard: number;
  /** Checks the layout, and answers under this number. */
  audit: number;
  /** Queues these questions. */
  include: Inclusion[];
  /** Fills in the questions that are still untouched. Of two entries for one field, the later counts. */
  refill: KeptControl[];
  /** Shows an answer that was given in another tab. */
  replaceAnswer: Replacement;
  /** `replay` says that they are from before this load. */
  run: { scripts: Script[]; replay: boolean };
}

/** What the SDK can tell the review page. Page scripts can forge any of it. */
export interface FromPage {
  ready: About;
  /** Null if the patch could not be applied, and the page is as it was. */
  patched: (About & { scripted: boolean }) | null;
  restored: null;
  /** What the new version of the page has no place for: chosen files by name, and typed words and choices. */
  lost: { files: string[]; entries: KeptControl[] };
  /** True at each change that the person makes to the focused field, and false once the page knows that they left it. */
  editing: boolean;
  hover: { outline: Outline; name: string; spoken: string } | null;
  selection: Outline | null;
  pick: { target: Target; outline: Outline; at: Point; link: string; selected: string };
  /** A click or Escape that picked nothing. */
  dismiss: null;
  /** A file was dropped where the page does not take one. */
  strayDrop: null;
  /** An outline is null where the target cannot be found. A mark with a pin is left out while it is off screen. */
  outlines: { id: string; outline: Outline | null; pin?: Rect }[];
  /** What a pick of a mark's target would say of it. */
  described: { id: string; link: string; selected: string };
  /** Only the entries that are on screen. */
  changeOutlines: ChangeOutline[];
  /** `hiddenIn` names the tab or other part that keeps it from being shown. */
  changeRevealed: { id: string; isShown: boolean; hiddenIn?: string };
  changeKey: ChangeKey;
  view: View;
  bookmarked: View;
  toggleMode: null;
  /** By how many pins, or entries of the history, to move. */
  stepPin: number;
  panelKey: PanelKey;
  traverse: number;
  snapshot: Snapshot;
  answer: PageCall & { answer: Answer; sendNow: boolean };
  sendQueue: PageCall;
  endSession: { byAgent: boolean };
  /** A line from the page for the person to read; empty to take it away. */
  status: string;
  changed: ChangedQuestion[];
  included: null;
  boardSlots: { slot: number; element: number }[];
  audited: Audit & { call: number };
  /** The person opened something that the last check could not see into. */
  unfolded: null;
  ran: ScriptReport;
  /** A link to another page of the review was followed. */
  navigate: { address: string; newTab: boolean };
  /** The page asked for this path on the server, which is outside the served folder. */
  strayed: string;
  /** A script, stylesheet or image did not load from this path, which is inside the served folder. */
  missed: { path: string; isImage: boolean };
  /** A null value removes the key, and a null key clears the area. */
  stored: { area: StorageArea; key: string | null; value: string | null };
}

export type Handlers<Messages> = { [Name in keyof Messages]: (payload: Messages[Name]) => void };

export type Sender<Messages> = <Name extends keyof Messages>(name: Name, payload: Messages[Name]) => void;

export function senderOn<Messages>(port: MessagePort): Sender<Messages> {
  return (name, payload) => port.postMessage([name, payload]);
}

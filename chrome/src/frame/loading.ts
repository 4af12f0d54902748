// How a page gets to the screen, as a pure state machine.
//
//   empty --opened--> first --ready, failed--> settled --opened--> replacing --restored, failed--> settled
//
// The first frame loads in plain view. Each later one loads behind the frame on screen, and takes its place once it is
// scrolled and drawn, so the page is never blank. A frame that is opened meanwhile replaces the one behind.
import type { About, Load } from "../protocol.ts";

/** A document whose SDK has connected. A script or a form can take one frame through several. */
interface PageDocument {
  /** Counts from 1 within the tab. A patch leaves the document the same. */
  number: number;
  load: Load;
  /** What it said of itself once it was ready. */
  about?: About;
}

export interface Slot {
  id: number;
  /** The page that was asked for. */
  page: string;
  document?: PageDocument;
}

/** The document that the person sees. */
export interface Screen extends PageDocument {
  /** Whether a patch has changed text that the page's scripts had worked on. */
  isPatchedOverScripts: boolean;
}

export type Loading = {
  screen?: Screen;
  /** The page from which no SDK answered. */
  silentPage?: string;
  documentCount: number;
} & (
  | { phase: "empty"; front?: undefined; behind?: undefined }
  | { phase: "first" | "settled"; front: Slot; behind?: undefined }
  | { phase: "replacing"; front: Slot; behind: Slot }
);

/** Each event names the slot whose frame it is about. */
export type LoadingEvent = { id: number } & (
  | { type: "opened"; page: string }
  | { type: "connected"; load: Load }
  /** The page was pointed at, or spoke. A long one can do so while the rest of it is still loading. */
  | { type: "used" }
  | { type: "ready"; about: About }
  | { type: "restored" }
  | { type: "patched"; revision: number; about: About; scripted: boolean }
  | { type: "failed" }
);

export const nothingLoaded: Loading = { phase: "empty", documentCount: 0 };

export function isLoading({ phase }: Loading): boolean {
  return phase === "first" || phase === "replacing";
}

/** An event of a frame that has been removed changes nothing. */
export function advance(state: Loading, event: LoadingEvent): Loading {
  if (event.type === "opened") return open(state, { id: event.id, page: event.page });
  if (state.phase === "empty") return state;
  if (state.front.id === event.id) return advanceFront(state, event);
  if (state.phase === "replacing" && state.behind.id === event.id) return advanceBehind(state, event);
  return state;
}

type Started = Exclude<Loading, { phase: "empty" }>;
type Replacing = Extract<Loading, { phase: "replacing" }>;
type FrameEvent = Exclude<LoadingEvent, { type: "opened" }>;

function open(state: Loading, slot: Slot): Loading {
  if (state.phase === "empty") return { ...state, phase: "first", front: slot };
  return { ...state, phase: "replacing", behind: slot, silentPage: undefined };
}

function advanceFront(state: Started, event: FrameEvent): Loading {
  const { front, screen } = state;
  switch (event.type) {
    case "connected": {
      const number = state.documentCount + 1;
      return { ...state, documentCount: number, front: { ...front, document: { number, load: event.load } } };
    }
    case "used":
      return front.document?.number === screen?.number ? state : showFront(state);
    case "ready": {
      const silentPage = state.silentPage === front.page ? undefined : state.silentPage;
      return showFront({ ...settle(state), front: amend(front, { about: event.about }), silentPage });
    }
    case "restored":
      return state;
    case "patched": {
      if (!front.document) return state;
      const load = { page: front.document.load.page, revision: event.revision };
      // A link that led nowhere is the old version's, and this one may have mended it.
      const patched = { ...state, front: amend(front, { load, about: event.about }), silentPage: undefined };
      return showFront(patched, event.scripted);
    }
    case "failed":
      return { ...settle(state), silentPage: front.page };
  }
}

function advanceBehind(state: Replacing, event: FrameEvent): Loading {
  const { behind } = state;
  switch (event.type) {
    case "connected": {
      const number = state.documentCount + 1;
      return { ...state, documentCount: number, behind: { ...behind, document: { number, load: event.load } } };
    }
    case "ready":
      return { ...state, behind: amend(behind, { about: event.about }) };
    case "restored":
      return showFront({ ...state, phase: "settled", front: behind, behind: undefined, silentPage: undefined });
    case "failed":
      return { ...state, phase: "settled", behind: undefined, silentPage: behind.page };
    case "used":
    case "patched":
      return state;
  }
}

/** The front frame has finished, for good or ill. One behind it may still be loading. */
function settle(state: Started): Started {
  return state.phase === "first" ? { ...state, phase: "settled" } : state;
}

function amend(slot: Slot, change: Partial<PageDocument>): Slot {
  return slot.document ? { ...slot, document: { ...slot.document, ...change } } : slot;
}

/** Until a document is ready, the title and the mode of the one before it stand. */
function showFront(state: Started, isPatchedOverScripts = false): Loading {
  const { document } = state.front;
  if (!document) return state;
  return { ...state, screen: { ...document, about: document.about ?? state.screen?.about, isPatchedOverScripts } };
}

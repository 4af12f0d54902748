// What a whiteboard's frame and the review page say to each other. The whiteboard is built
// apart from both, so it imports only the types.
import type { Diagram, Drawing } from "./wire.gen.ts";

/** Posted to the top window, with the port that carries everything else. */
export interface BoardHello {
  lavishBoard: string;
  /** Which of the page's frames this is. */
  slot: number;
}

export interface Library {
  id: string;
  items: { ref: string; elements: object[] }[];
}

export interface ToBoard {
  /** `isOwn` says that this tab wrote the diagram's stored board. */
  show: { diagram: Diagram; isOwn: boolean; libraries: Library[] };
  readOnly: boolean;
  /** How the person had this diagram open, before a save brought it to this frame. */
  mode: BoardMode;
  /** Whether the file has been saved since its diagrams were last fetched. */
  isBehind: boolean;
  /** The edits of this drawing that the agent has been sent, and whether a queued note carries the rest. */
  standing: { heard: string[]; isQueued: boolean };
}

export interface Drawn {
  id: string;
  /** That of the stored board that this was drawn over. */
  version: number;
  drawing: Drawing;
}

export interface FromBoard {
  drawn: Drawn;
  queue: Drawn & { picture: Blob | null };
  /** A new picture for a note that is queued. It shows what was last drawn. */
  picture: { id: string; picture: Blob };
  layout: BoardLayout;
  /** Whether a label or a stroke is under way, which a change of the page would cut short. */
  gesture: boolean;
  /** The person wants to write about the diagram as a whole. */
  note: null;
}

export interface BoardMode {
  /** Whether it is open for editing in its place on the page. */
  unlocked: boolean;
  full: boolean;
}

export interface BoardLayout extends BoardMode {
  height: number;
}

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
  /** The notes that carry this diagram's edits, oldest first, each with the hash of the source that was drawn on. */
  notes: { edits: string[]; hash: string; isSent: boolean }[];
}

export interface FromBoard {
  /** `version` is that of the stored board that this was drawn over. */
  drawn: { id: string; version: number; drawing: Drawing };
  queue: { drawing: Drawing; picture: Blob | null };
  layout: BoardLayout;
  /** The person wants to write about the diagram as a whole. */
  note: null;
}

export interface BoardLayout {
  height: number;
  full: boolean;
}

// The notes that carry what was drawn on whiteboards, and what is left for one to say.
import { progressOf, type ShownNote } from "../notes/note.ts";
import type { NoteMap } from "../notes/notes.ts";
import { type Anchor, type Board, type Diagram, type Input, type Load, TagWhiteboard } from "../protocol.ts";

const undo = "undo: ";

export function titleOf({ index }: Diagram): string {
  return `Whiteboard: diagram ${index + 1}`;
}

function keyOf({ id }: Board): string {
  return `whiteboard ${id}`;
}

/** Whether a note of this person's was made from a board, with this drawing on it or an earlier one. */
export function isAbout({ input, theirs }: ShownNote, board: Board): boolean {
  return !theirs && input?.tag === TagWhiteboard && input.key === keyOf(board);
}

export function newestSentId(notes: NoteMap): number {
  return [...notes.values()].reduce((newest, { id = 0 }) => Math.max(newest, id), 0);
}

/** The notes that are still in this person's hands, and were made from the board's present drawing. */
export function carriersOf(notes: NoteMap, board: Board): ShownNote[] {
  return [...notes.values()].filter((note) => !hasLeft(note) && isAbout(note, board) && isOnSameSource(note, board));
}

/** The edits of this drawing that the agent was sent, and has not been told to undo. */
export function heardOf(notes: NoteMap, board: Board): string[] {
  if (board.scene === "") return [];
  // A drawing that another tab displaced is kept under a new id, which its notes do not have.
  const isItsOwn = (note: ShownNote) => (board.displaced ? !note.theirs : isAbout(note, board));
  const sent = [...notes.values()]
    .filter((note) => note.input?.edits && hasLeft(note) && isItsOwn(note) && isOnSameSource(note, board))
    .filter((note) => turnOf(note) > (board.since ?? 0))
    .sort((a, b) => turnOf(a) - turnOf(b));
  const heard = new Set<string>();
  for (const edit of sent.flatMap((note) => note.input?.edits ?? [])) {
    if (edit.startsWith(undo)) heard.delete(edit.slice(undo.length));
    else heard.add(edit);
  }
  return [...heard];
}

/** What the agent has yet to hear of a drawing. */
export function newsOf(notes: NoteMap, board: Board): string[] {
  const heard = heardOf(notes, board);
  // What a displaced drawing lacks was drawn in the other tab, and was not taken back.
  const undone = board.displaced ? [] : heard.filter((edit) => !board.edits.includes(edit));
  return [...undone.map((edit) => undo + edit), ...board.edits.filter((edit) => !heard.includes(edit))];
}

/** What a send would leave behind of a drawing. */
export function unqueuedEdits(notes: NoteMap, board: Board): string[] {
  return carriersOf(notes, board).length > 0 ? [] : newsOf(notes, board);
}

/** What a drawing's note holds. It has no diagram if that has left the page. */
export function inputOf(board: Board, edits: string[], diagram: Diagram | undefined): Input {
  const target = JSON.stringify({
    type: "excalidraw-scene",
    diagramIndex: diagram?.index ?? null,
    diagramId: diagram?.name ?? "",
    sourceHash: board.source_hash,
    imageFallback: board.is_image,
    stats: board.stats,
  });
  const text = diagram ? titleOf(diagram) : "Whiteboard";
  return { tag: TagWhiteboard, text, key: keyOf(board), edits, remark: remarkOn(board, diagram), target };
}

/** What a queued note holds once it has these edits. If its diagram is not on screen, what it says of that stands. */
export function followed(note: ShownNote, board: Board, edits: string[], diagram: Diagram | undefined): Input {
  const target = JSON.stringify({ ...targetOf(note), stats: board.stats });
  const input = diagram ? inputOf(board, edits, diagram) : { ...note.input, tag: TagWhiteboard, edits, target };
  return edits.length > 0 ? input : { ...input, edits: undefined, remark: undefined };
}

export function anchorOf(diagram: Diagram, shown: Load): Anchor {
  const { element, name } = diagram;
  const selector = name && `#${CSS.escape(name)}`;
  return { kind: "element", tag: TagWhiteboard, element, selector, label: titleOf(diagram), quote: "", ...shown };
}

function remarkOn(board: Board, diagram: Diagram | undefined): string | undefined {
  if (!diagram) return "its diagram has gone, or was redrawn in another tab";
  return board.source_hash === diagram.hash ? undefined : "drawn on an earlier version of this diagram";
}

function hasLeft(note: ShownNote): boolean {
  return progressOf(note) !== "queued";
}

/** A note that is still on its way has no id, and comes after all that have one. */
function turnOf({ id }: ShownNote): number {
  return id || Number.MAX_SAFE_INTEGER;
}

function isOnSameSource(note: ShownNote, board: Board): boolean {
  return targetOf(note)?.sourceHash === board.source_hash;
}

/** The target is JSON, but a page's script can queue a note with any shape of it. */
function targetOf({ input }: ShownNote): { sourceHash?: unknown } | null {
  return JSON.parse(input?.target ?? "null");
}

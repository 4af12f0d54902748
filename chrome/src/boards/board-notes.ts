// The notes that carry what was drawn on whiteboards.
import type { Fields, NoteMap } from "../notes/notes.ts";
import { type Diagram, type Drawing, type Load, TagWhiteboard, type ToBoard } from "../protocol.ts";

export function keyOf({ id }: Diagram): string {
  return `whiteboard ${id}`;
}

export function titleOf({ index }: Diagram): string {
  return `Whiteboard: diagram ${index + 1}`;
}

/** This person's notes that carry a diagram's edits, oldest first. */
export function notesOn(notes: NoteMap, diagram: Diagram): ToBoard["notes"] {
  return [...notes.values()]
    .filter(({ input, theirs }) => !theirs && input?.key === keyOf(diagram) && input.tag === TagWhiteboard)
    .sort((a, b) => (a.id ?? 0) - (b.id ?? 0))
    .map(({ input, state }) => ({
      edits: input?.edits ?? [],
      hash: sourceHashIn(input?.target),
      isSent: state === "sent",
    }));
}

/** A drawing's edits that were not sent, if any of them is not in the queue either. */
export function unqueuedEdits(notes: NoteMap, diagram: Diagram, { edits, source_hash }: Drawing): string[] {
  const carriers = notesOn(notes, diagram).filter(({ hash }) => hash === source_hash);
  const unsent = edits.filter((edit) => !carriers.some((note) => note.isSent && note.edits.includes(edit)));
  const isAllQueued = unsent.every((edit) => carriers.some((note) => note.edits.includes(edit)));
  return isAllQueued ? [] : unsent;
}

/** The anchor and the input of the note for a drawing. One that has lost its diagram has no anchor. */
export function describe(drawing: Drawing, diagram: Diagram | undefined, shown: Load | undefined): Fields {
  const text = diagram ? titleOf(diagram) : "Whiteboard";
  const target = JSON.stringify({
    type: "excalidraw-scene",
    diagramIndex: diagram?.index ?? null,
    diagramId: diagram?.name ?? "",
    sourceHash: drawing.source_hash,
    imageFallback: drawing.is_image,
    stats: drawing.stats,
  });
  const key = diagram && keyOf(diagram);
  const input = { tag: TagWhiteboard, text, key, edits: drawing.edits, remark: remarkOn(drawing, diagram), target };
  if (!diagram || !shown) return { input, anchor: undefined };
  const { element, name } = diagram;
  const selector = name && `#${CSS.escape(name)}`;
  return {
    input,
    anchor: { kind: "element", tag: TagWhiteboard, element, selector, label: text, quote: "", ...shown },
  };
}

function remarkOn(drawing: Drawing, diagram: Diagram | undefined): string {
  if (!diagram) return "its diagram has gone, or was redrawn in another tab";
  return drawing.source_hash === diagram.hash ? "" : "drawn on an earlier version of this diagram";
}

/** The target is JSON, but a page's script can queue a note with any shape of it. */
function sourceHashIn(target = "null"): string {
  const hash: unknown = JSON.parse(target)?.sourceHash;
  return typeof hash === "string" ? hash : "";
}

import { type Diagram, type Drawing, TagWhiteboard, type ToBoard } from "../../../sdk/src/protocol/index.ts";
import { notesOf } from "./notes.ts";
import type { State } from "./state.ts";

export const keyOf = ({ id }: Diagram) => `whiteboard ${id}`;

export const titleOf = ({ index }: Diagram) => `Whiteboard: diagram ${index + 1}`;

/** This person's notes that carry a diagram's edits, oldest first. */
export function boardNotes(state: State, diagram: Diagram): ToBoard["notes"] {
  return [...notesOf(state).values()]
    .filter(({ input, theirs }) => !theirs && input?.key === keyOf(diagram) && input.tag === TagWhiteboard)
    .sort((a, b) => (a.id ?? 0) - (b.id ?? 0))
    .map(({ input, state }) => ({
      edits: input?.edits ?? [],
      hash: /"sourceHash":"(\w*)"/.exec(input?.target ?? "")?.[1] ?? "",
      isSent: state === "sent",
    }));
}

/** A drawing's edits that were not sent, if any of them is not in the queue either. */
export function unqueuedEdits(state: State, diagram: Diagram, { edits, source_hash }: Drawing): string[] {
  const notes = boardNotes(state, diagram).filter(({ hash }) => hash === source_hash);
  const unsent = edits.filter((edit) => !notes.some((note) => note.isSent && note.edits.includes(edit)));
  return unsent.every((edit) => notes.some((note) => note.edits.includes(edit))) ? [] : unsent;
}

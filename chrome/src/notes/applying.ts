// Why retyped words cannot be written to the file at once.
import type { Anchor, Placement } from "../protocol.ts";

/** Undefined if nothing is known to stand in the way. */
export function whyNotApplicable(anchor: Anchor, placement: Placement | undefined): string | undefined {
  const reason = placement && obstacle(anchor, placement);
  return reason && `Cannot be applied: ${reason}.`;
}

function obstacle({ generated }: Anchor, { status, words, editable, line }: Placement): string | undefined {
  if (words || status === "gone") return "the words have changed since";
  if (status === "ambiguous") return "the words now match several places";
  if (editable) return undefined;
  if (generated) return "a script wrote these words";
  // A placement has no line until the server has looked at it.
  return line > 0 ? "the words seem to hold markup" : undefined;
}

import type { ChangePlace } from "../protocol.ts";
import type { Entry } from "./entries.ts";

/** These match `.cut-words` in changes.css. */
const labelFont = '11px system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
const labelPadding = 10;
const widestLabel = 200;

let ruler: CanvasRenderingContext2D | null | undefined;

/** What the SDK needs in order to find an entry on the page. */
export function placeOf({ id, change }: Entry): ChangePlace {
  const { kind, after, elements = [], selectors = [], edits = [], text_length = 0 } = change;
  const side = after ? "after" : "before";
  return {
    id,
    elements,
    side: kind === "removed" ? side : undefined,
    selectors,
    textLength: text_length,
    edits: edits.map(({ offset, length, removed }) => ({ offset, length, labelWidth: removed ? widthOf(removed) : 0 })),
  };
}

function widthOf(words: string): number {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return widestLabel;
  ruler.font = labelFont;
  return Math.min(widestLabel, Math.ceil(ruler.measureText(words).width) + labelPadding);
}

import { piecesOf } from "./describe.ts";

/** The selected words, without the white space at either end, or nothing if there are none. */
export function selectedRange(near?: Element): Range | undefined {
  const raw = rawSelection(near);
  const pieces = raw ? [...piecesOf(raw)].filter(([, piece]) => piece.trim()) : [];
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!raw || !first || !last || first[0].parentElement?.isContentEditable) return undefined;
  const startOf = (node: Text) => (node === raw.startContainer ? raw.startOffset : 0);
  const range = new Range();
  range.setStart(first[0], startOf(first[0]) + first[1].length - first[1].trimStart().length);
  range.setEnd(last[0], startOf(last[0]) + last[1].trimEnd().length);
  return range;
}

/** A selection inside a shadow root can be read only by passing that root to getComposedRanges. */
function rawSelection(near: Element | undefined): Range | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount) return undefined;
  const root = near?.getRootNode();
  const composed = root instanceof ShadowRoot ? selection.getComposedRanges?.({ shadowRoots: [root] })[0] : undefined;
  if (!composed) return selection.getRangeAt(0);
  const range = new Range();
  range.setStart(composed.startContainer, composed.startOffset);
  range.setEnd(composed.endContainer, composed.endOffset);
  return range;
}

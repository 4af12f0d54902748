// How the review page and the SDK speak of the marks that Changes puts on the page.
import type { Rect } from "./messages.ts";

/** The height of the label that shows removed words. */
export const LabelHeight = 16;

/** Where one entry of the list is in the revision shown. */
export interface ChangePlace {
  id: string;
  elements: number[];
  /** For something removed, the side of the first element on which it stood. */
  side?: "before" | "after";
  selectors: string[];
  /** `labelWidth` is the room that the removed words need, and 0 if there are none. */
  edits: { offset: number; length: number; labelWidth: number }[];
  /** The length of the text that the edits count in, as the source has it. */
  textLength: number;
}

/** What is on screen of one entry. */
export interface ChangeOutline {
  id: string;
  /** The elements that differ. */
  boxes: Rect[];
  /** The elements that its style rule affects, and how many of them the whole page has. */
  styled: Rect[];
  styledCount: number;
  /** A line where something stood. It has no width if it is upright, and no height otherwise. */
  gap?: Rect;
  inserted: Rect[];
  cuts: Cut[];
}

/** A place from which words were removed. */
export interface Cut {
  /** Which of the entry's edits it is. */
  edit: number;
  /** It has no width, and the height of its line. */
  caret: Rect;
  /** The nearest spot where a label covers nothing, if there is one. */
  label?: Rect;
}

export type ChangeKey = "next" | "previous" | "flip";

const keys = new Map<string, ChangeKey>([
  ["}", "next"],
  ["{", "previous"],
  ["\\", "flip"],
]);

/** What a key does while Changes is open. AltGr, which types these on some layouts, is allowed. */
export function changeKeyOf(event: KeyboardEvent): ChangeKey | undefined {
  if (event.metaKey || (event.ctrlKey && !event.altKey) || event.isComposing) return undefined;
  const [focused] = event.composedPath();
  if (focused instanceof Element && focused.matches(":read-write")) return undefined;
  const key = keys.get(event.key);
  return key === "flip" && event.repeat ? undefined : key;
}

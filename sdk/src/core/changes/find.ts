// Finds the elements and the words that the entries of Changes refer to.
import type { ChangePlace } from "../../protocol/index.ts";
import { matching } from "../dom/selector.ts";
import { rangeAt, squeezedLength, textNodes } from "../dom/text.ts";
import { elementNumbered } from "../locate/positions.ts";
import { withoutStates } from "./selectors.ts";

export interface FoundChange {
  place: ChangePlace;
  elements: Element[];
  styled: Element[];
  /** They are looked for when the passage first comes on screen. */
  edits?: FoundEdit[];
}

export interface FoundEdit {
  index: number;
  labelWidth: number;
  inserted?: Range;
  /** The letter beside which the removed words stood. */
  letter: Range;
  isAfterLetter: boolean;
}

const maxStyled = 100;
/** Each selector is a search of the whole page. */
const maxSelectors = 500;

export function findChanges(places: ChangePlace[]): FoundChange[] {
  const matches = new Map<string, Element[]>();
  function styledBy(selector: string): Element[] {
    if (!matches.has(selector) && matches.size < maxSelectors) {
      const inBody = matching(withoutStates(selector), document.body);
      matches.set(selector, inBody.slice(0, maxStyled));
    }
    return matches.get(selector) ?? [];
  }
  return places.map((place) => ({
    place,
    elements: place.elements.flatMap((number) => elementNumbered(number) ?? []).filter((each) => each.isConnected),
    styled: [...new Set(place.selectors.flatMap(styledBy))].slice(0, maxStyled),
  }));
}

export function editsOf(change: FoundChange): FoundEdit[] {
  const [element] = change.elements;
  if (change.edits) return change.edits;
  change.edits = [];
  // Where a script has replaced the text, as Mermaid does, the offsets would lead to words that did not change.
  if (!element || textLengthOf(element) !== change.place.textLength) return [];
  change.edits = change.place.edits.flatMap(({ offset, length, labelWidth }, index) => {
    const isAfterLetter = length === 0 && offset > 0;
    const letter = rangeAt(element, isAfterLetter ? offset - 1 : offset, 1);
    const inserted = length > 0 ? rangeAt(element, offset, length) : undefined;
    return letter ? [{ index, labelWidth, inserted, letter, isAfterLetter }] : [];
  });
  return change.edits;
}

function textLengthOf(element: Element): number {
  return [...textNodes(element)].reduce((sum, node) => sum + squeezedLength(node.data), 0);
}

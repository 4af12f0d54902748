// Finds the elements and the words that the entries of Changes refer to.
import type { ChangePlace } from "../../protocol/index.ts";
import { matching } from "../dom/selector.ts";
import { rangeAt } from "../dom/text.ts";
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
  if (!element) return [];
  change.edits ??= change.place.edits.flatMap(({ offset, length, labelWidth }, index) => {
    const isAfterLetter = length === 0 && offset > 0;
    const letter = wordsIn(element, isAfterLetter ? offset - 1 : offset, 1);
    const inserted = length > 0 ? wordsIn(element, offset, length) : undefined;
    return letter ? [{ index, labelWidth, inserted, letter, isAfterLetter }] : [];
  });
  return change.edits;
}

/** A script may have shortened the element, and the words after it are not the ones that changed. */
function wordsIn(element: Element, offset: number, length: number): Range | undefined {
  const range = rangeAt(element, offset, length);
  return range && element.contains(range.endContainer) ? range : undefined;
}

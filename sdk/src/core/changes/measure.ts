// Measures what is on screen of each entry of Changes.
import type { ChangeOutline, Cut, Rect } from "../../protocol/index.ts";
import { elementOf, outlineOf, type Picked } from "../mark/geometry.ts";
import { inkOnScreen, isSeen } from "../mark/ink.ts";
import { findRoom } from "../mark/room.ts";
import { editsOf, type FoundChange, type FoundEdit } from "./find.ts";

/** Each label's box, counted from its caret, or null if it has no room. Keeping it stops labels jumping in a scroll. */
export type Labels = Map<FoundEdit, Rect | null>;

/** `placesLabels` says whether to find room for the labels that have none yet, which means measuring the page. */
export function measureChanges(changes: FoundChange[], labels: Labels, placesLabels: boolean): ChangeOutline[] {
  const unplaced: { cut: Cut; edit: FoundEdit; block: Rect }[] = [];

  function cutAt(edit: FoundEdit, block: Rect): Cut[] {
    const [letter] = edit.labelWidth > 0 ? partsOf(edit.letter) : [];
    if (!letter) return [];
    const isRightToLeft = getComputedStyle(elementOf(edit.letter)).direction === "rtl";
    const x = edit.isAfterLetter === isRightToLeft ? letter.x : letter.x + letter.width;
    const cut: Cut = { edit: edit.index, caret: { ...letter, x, width: 0 } };
    const known = labels.get(edit);
    if (known) cut.label = { ...known, x: known.x + x, y: known.y + letter.y };
    if (known === undefined) unplaced.push({ cut, edit, block });
    return [cut];
  }

  function measure(change: FoundChange): ChangeOutline {
    const { place, elements, styled } = change;
    const boxes = elements.flatMap(partsOf);
    const [block] = boxes;
    const edits = block ? editsOf(change) : [];
    return {
      id: place.id,
      boxes: place.side ? [] : boxes,
      styled: styled.flatMap(partsOf),
      styledCount: styled.length,
      gap: place.side && block && elements[0] && gapBeside(elements[0], block, place.side),
      inserted: edits.flatMap(({ inserted }) => (inserted ? partsOf(inserted) : [])),
      cuts: block ? edits.flatMap((edit) => cutAt(edit, block)) : [],
    };
  }

  const outlines = changes.map(measure).filter(({ boxes, styled, gap }) => gap || boxes.length + styled.length > 0);
  if (!placesLabels || unplaced.length === 0) return outlines;

  const placed = outlines.flatMap(({ cuts }) => cuts.flatMap(({ label }) => label ?? []));
  const ink = [...inkOnScreen(), ...placed];
  const pageWidth = document.documentElement.clientWidth;
  for (const { cut, edit, block } of unplaced) {
    const label = findRoom(cut.caret, edit.labelWidth, { block, ink, pageWidth });
    labels.set(edit, label ? { ...label, x: label.x - cut.caret.x, y: label.y - cut.caret.y } : null);
    cut.label = label;
    if (label) ink.push(label);
  }
  return outlines;
}

/** The first test is the cheap one, since most entries are off screen. */
function partsOf(picked: Picked): Rect[] {
  const { top, bottom, left, right } = picked.getBoundingClientRect();
  if (bottom <= 0 || top > innerHeight || right <= 0 || left > innerWidth) return [];
  return isSeen(elementOf(picked)) ? outlineOf(picked).parts : [];
}

/** Among things that stand side by side, such as cards or cells, the line is upright. */
function gapBeside(element: Element, box: Rect, side: "before" | "after"): Rect {
  const own = element.getBoundingClientRect();
  const siblings = [element.previousElementSibling, element.nextElementSibling];
  const isInRow = siblings.some((sibling) => sibling && areSideBySide(own, sibling.getBoundingClientRect()));
  const isAfter = side === "after";
  if (isInRow) return { ...box, x: isAfter ? box.x + box.width + 4 : box.x - 4, width: 0 };
  return { ...box, y: isAfter ? box.y + box.height + 4 : box.y - 4, height: 0 };
}

function areSideBySide(a: DOMRect, b: DOMRect): boolean {
  const sharesRow = a.top < b.bottom && b.top < a.bottom;
  return sharesRow && (b.left >= a.right - 1 || b.right <= a.left + 1);
}

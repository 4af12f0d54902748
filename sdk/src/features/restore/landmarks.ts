// Notes which words stand where in a scroller, and scrolls another version of the page until they stand there again.
import { matching, selectorOf } from "../../core/dom/selector.ts";
import { parentOf } from "../../core/dom/tree.ts";
import type { Landmark, Passage } from "../../protocol/index.ts";
import { isVisible, overlaps, type Piece, piecesUnder, screenBox } from "./pieces.ts";

export type Pieces = ReadonlyMap<string, Piece[]>;

export interface Match {
  landmark: Landmark;
  piece: Piece;
}

const maxInView = 40;
const maxNearby = 10;
/** After this many elements far below the screen, the rest of a long page is taken to be below it too. */
const maxPassed = 200;

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function boxOf(scroller: Element): DOMRect {
  return scroller === pageScroller() ? screenBox() : scroller.getBoundingClientRect();
}

function snaps(scroller: Element): boolean {
  const styled = scroller === pageScroller() ? document.documentElement : scroller;
  return getComputedStyle(styled).scrollSnapType.includes("mandatory");
}

/** A reader at the very top stays there, and sees what is added. In a deck, the top is a slide like any other. */
export function hasPlace(scroller: Element): boolean {
  return scroller.scrollTop !== 0 || scroller.scrollLeft !== 0 || snaps(scroller);
}

/** The pieces under an element that can be seen in an area, but for those inside an element that it skips. */
function piecesWithin(root: Element, area: DOMRect, skips: (element: Element) => boolean): Piece[] {
  let passed = 0;
  function enters(element: Element): boolean {
    if (passed > maxPassed) return false;
    const box = element.getBoundingClientRect();
    if (box.height === 0 && !element.checkVisibility()) return getComputedStyle(element).display === "contents";
    if (overlaps(box, area) || mayOverflow(element, box)) return !skips(element);
    if (box.top > area.bottom) passed++;
    return false;
  }
  return [...piecesUnder(root, enters)].filter((piece) => isVisible(piece.element) && overlaps(piece.box(), area));
}

function mayOverflow(element: Element, box: DOMRect): boolean {
  return box.height === 0 || element.scrollHeight > box.height + 1 || element.scrollWidth > box.width + 1;
}

/** The pieces on the screen, whichever scroller they are in. */
export function piecesOnScreen(): Piece[] {
  return piecesWithin(document.documentElement, screenBox(), () => false);
}

/** What a scroller shows, and then what lies just outside it, in case a save rewrites everything in view. */
export function passageIn(scroller: Element, pieces: Pieces): Passage {
  const view = boxOf(scroller);
  const around = new DOMRect(view.x - view.width, view.y - view.height, 3 * view.width, 3 * view.height);
  const staysPut = (element: Element) => ["fixed", "sticky"].includes(getComputedStyle(element).position);
  const all = piecesWithin(scroller, around, staysPut);
  const inView = all.filter((piece) => overlaps(piece.box(), view));
  const first = inView[0] ? all.indexOf(inView[0]) : all.length;
  const before = all.slice(0, first).reverse().slice(0, maxNearby);
  const after = all.slice(first).filter((piece) => !inView.includes(piece));
  const marksOf = (some: Piece[]) => some.map((piece) => landmarkOf(piece, pieces, view));
  return {
    scroller: scroller === pageScroller() ? "" : selectorOf(scroller),
    inView: marksOf(spread(inView, maxInView)),
    nearby: marksOf([...before, ...after.slice(0, maxNearby)]),
  };
}

/** At most `limit` items, taken evenly from the first to the last. */
export function spread<Item>(items: Item[], limit: number): Item[] {
  const step = Math.ceil(items.length / limit);
  return items.filter((_, index) => index % step === 0);
}

export function landmarkOf(piece: Piece, pieces: Pieces, view: DOMRect): Landmark {
  const twins = pieces.get(piece.name) ?? [];
  const { x, y } = piece.box();
  const nth = twins.findIndex((twin) => twin.element === piece.element && twin.box().y === y);
  return { name: piece.name, nth: Math.max(nth, 0), twins: twins.length, x: x - view.x, y: y - view.y };
}

/** Words that stand once on the page are the surest. Repeated ones count only while their number is the same. */
export function findLandmarks(landmarks: Landmark[], pieces: Pieces): Match[] {
  const found = landmarks.flatMap((landmark) => {
    const twins = pieces.get(landmark.name) ?? [];
    const piece = twins.length === landmark.twins ? twins[landmark.nth] : undefined;
    return piece ? [{ landmark, piece }] : [];
  });
  const unique = found.filter(({ landmark }) => landmark.twins === 1);
  return unique.length > 0 ? unique : found;
}

/** Scrolls a passage back to where it stood, and returns whether any of it was found. */
export function returnToPassage(passage: Passage, pieces: Pieces): boolean {
  const drawn = (landmarks: Landmark[]) =>
    findLandmarks(landmarks, pieces).filter(({ piece }) => piece.element.checkVisibility());
  const inView = drawn(passage.inView);
  const match = inView.length > 0 ? firstWithTheRest(inView) : drawn(passage.nearby)[0];
  const scroller = match && scrollerOf(match.piece.element, passage.scroller);
  if (!match || !scroller) return false;

  const { scrollLeft, scrollTop } = scroller;
  const [view, box] = [boxOf(scroller), match.piece.box()];
  const isDeck = snaps(scroller);
  // Words also move sideways when those before them change, which is no reason to scroll.
  const right = isDeck || scrollLeft !== 0 ? box.x - view.x - match.landmark.x : 0;
  const down = box.y - view.y - match.landmark.y;
  if (Math.abs(right) >= 1 || Math.abs(down) >= 1) {
    scroller.scrollTo({ left: scrollLeft + right, top: scrollTop + down, behavior: "instant" });
  }
  return true;
}

/** The first landmark that has not parted from most of the others, as a paragraph that was moved away has. */
function firstWithTheRest(matches: Match[]): Match | undefined {
  const shifts = matches.map(({ landmark, piece }) => piece.box().y - landmark.y);
  const usual = shifts.toSorted((a, b) => a - b)[Math.floor((shifts.length - 1) / 2)] ?? 0;
  return matches[shifts.findIndex((shift) => Math.abs(shift - usual) < innerHeight / 2)];
}

/** A selector that counts siblings may name another element after a save, so the words decide. */
function scrollerOf(element: Element, selector: string): Element | undefined {
  if (!selector) return pageScroller();
  const [named] = matching(selector);
  return named?.contains(element) && canScroll(named) ? named : scrollersOver(element)[0];
}

/** The scrollers that hold an element, from the inside out, without the page's own. */
export function scrollersOver(element: Element): Element[] {
  const scrollers: Element[] = [];
  for (let at: Element | null = element; at && at !== pageScroller(); at = parentOf(at)) {
    if (canScroll(at)) scrollers.push(at);
  }
  return scrollers;
}

function canScroll(element: Element): boolean {
  const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return overflows && /auto|scroll|hidden/.test(getComputedStyle(element).overflow);
}

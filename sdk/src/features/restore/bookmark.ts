// Keeps the reader's place by what they are reading, since a save can change how far down the page that is.
import { matching } from "../../core/dom/selector.ts";
import type { Bookmark, Slide } from "../../protocol/index.ts";
import {
  findLandmarks,
  hasPlace,
  landmarkOf,
  type Pieces,
  pageScroller,
  passageIn,
  piecesOnScreen,
  returnToPassage,
  scrollersOver,
  spread,
} from "./landmarks.ts";
import { type Piece, piecesByName, screenBox } from "./pieces.ts";
import { type Deck, deckOnScreen, isShown, turnTo } from "./slides.ts";

const maxScrollers = 8;
const maxInSlide = 20;

/** `scrolled` are the elements that are known to have been scrolled. */
export function takeBookmark(scrolled: Iterable<Element>): Bookmark {
  const onScreen = piecesOnScreen();
  const deck = deckOnScreen(onScreen);
  const holders = new Set(onScreen.map(({ element }) => element));
  const inner = new Set([...[...holders].flatMap(scrollersOver), ...scrolled]);
  inner.delete(pageScroller());
  // An inner scroller is put right first, since its words may be landmarks of the one around it.
  const innermostFirst = [...inner].filter(hasPlace).slice(0, maxScrollers).sort(byDepth);
  const scrollers = hasPlace(pageScroller()) ? [...innermostFirst, pageScroller()] : innermostFirst;
  if (!deck && scrollers.length === 0) return { passages: [] };

  const pieces = piecesByName();
  return {
    passages: scrollers.map((scroller) => passageIn(scroller, pieces)),
    slide: deck && slideOf(deck, onScreen, pieces),
  };
}

/** Turns the deck on screen to the slide that holds an element. Anything outside a deck is left alone. */
export async function turnToHolder(element: Element): Promise<void> {
  const deck = deckOnScreen(piecesOnScreen());
  const holder = deck && matching(deck.selector).find((slide) => slide.contains(element));
  if (deck && holder && holder !== deck.slide) await turnTo(holder, slideOf(deck, [], new Map()));
}

function byDepth(a: Element, b: Element): number {
  return scrollersOver(b).length - scrollersOver(a).length;
}

function slideOf({ selector, slide }: Deck, onScreen: Piece[], pieces: Pieces): Slide {
  const own = onScreen.filter(({ element }) => slide.contains(element));
  const landmarks = spread(own, maxInSlide).map((piece) => landmarkOf(piece, pieces, screenBox()));
  const isAddressed = location.hash === `#${slide.getAttribute("id")}`;
  return { selector, index: matching(selector).indexOf(slide), isAddressed, landmarks };
}

/**
 * Brings back what was being read, and resolves to whether all of it was found. Unless a deck has to be turned, the
 * page is in place by the time that this returns.
 */
export async function returnToBookmark({ passages, slide }: Bookmark): Promise<boolean> {
  if (!slide && passages.length === 0) return true;
  const pieces = piecesByName();
  const wanted = slide && findSlide(slide, pieces);
  const hasSlide = slide ? wanted !== undefined && (isShown(wanted) || (await turnTo(wanted, slide))) : true;
  const found = passages.map((passage) => returnToPassage(passage, pieces));
  return hasSlide && found.every(Boolean);
}

/** The slide that holds most of the words. If they were all rewritten, it is the one in the same place. */
function findSlide({ selector, index, landmarks }: Slide, pieces: Pieces): Element | undefined {
  const slides = matching(selector);
  // A slide's number is among its words, and is the very thing that moves to another slide.
  const worded = landmarks.filter(({ name }) => /\p{L}/u.test(name));
  const matches = findLandmarks(worded, pieces);
  const weights = slides.map((slide) =>
    matches.reduce((sum, { piece }) => sum + (slide.contains(piece.element) ? piece.name.length : 0), 0),
  );
  const most = Math.max(0, ...weights);
  return slides[most > 0 ? weights.indexOf(most) : Math.min(index, slides.length - 1)];
}

// Keeps the reader's place by what they are reading, since a save can change how far down the page that is.
import { matching } from "../../core/dom/selector.ts";
import { collapse, textNodes } from "../../core/dom/text.ts";
import { type Bookmark, maxSlideTitles, type Slide } from "../../protocol/index.ts";
import { counterpartOf } from "./counterpart.ts";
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
import { isVisible, type Piece, piecesByName, screenBox } from "./pieces.ts";
import { type Deck, deckOnScreen, isShown, lineageOf, turnTo } from "./slides.ts";
import { turnByTab } from "./tabs.ts";

const maxScrollers = 8;
const maxInSlide = 20;
const titleLength = 80;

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

/** Opens the tabs that hold an element, and turns the deck on screen to its slide. */
export async function turnToHolder(element: Element): Promise<void> {
  for (const holder of lineageOf(element)) {
    const isPutAway = !isVisible(holder) && holder.parentElement !== null && isVisible(holder.parentElement);
    if (isPutAway) turnByTab(holder);
  }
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
  const slides = matching(selector);
  return { selector, index: slides.indexOf(slide), isAddressed, landmarks, titles: titlesOf(slides) };
}

/** The first words of each slide that are not just its number. */
function titlesOf(slides: Element[]): string[] {
  return slides.slice(0, maxSlideTitles).map((slide) => {
    const first = [...textNodes(slide)].find(({ data }) => /\p{L}/u.test(data));
    return collapse(first?.data ?? "")
      .trim()
      .slice(0, titleLength)
      .toWellFormed();
  });
}

function wordsIn(texts: string[]): Set<string> {
  return new Set(
    texts
      .join(" ")
      .toLowerCase()
      .match(/\p{L}+/gu),
  );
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

/** The slide that holds most of the words. If they were all rewritten, it is the one between the same neighbours. */
function findSlide({ selector, index, landmarks, titles }: Slide, pieces: Pieces): Element | undefined {
  const slides = matching(selector);
  // A slide's number is among its words, and is the very thing that moves to another slide.
  const worded = landmarks.filter(({ name }) => /\p{L}/u.test(name));
  const matches = findLandmarks(worded, pieces);
  const weights = slides.map((slide) =>
    matches.reduce((sum, { piece }) => sum + (slide.contains(piece.element) ? piece.name.length : 0), 0),
  );
  const most = Math.max(0, ...weights);
  if (most > 0) return slides[weights.indexOf(most)];
  if (!titles || index >= titles.length) return slides[Math.min(index, slides.length - 1)];
  const read = wordsIn(worded.map(({ name }) => name));
  const shared = slides.map((slide) => {
    const words = wordsIn([...textNodes(slide)].map(({ data }) => data));
    return [...words].filter((word) => read.has(word)).length;
  });
  return slides[counterpartOf(index, titles, titlesOf(slides), (place) => shared[place] ?? 0)];
}

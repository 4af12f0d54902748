// A deck shows one of several like elements and puts the others away. Its script knows which, so a slide is brought
// back by the deck's own controls: changing its classes from here would leave the script a slide behind.
import { matching, selectorOf } from "../../core/dom/selector.ts";
import { childrenOf } from "../../core/dom/tree.ts";
import { pressKey } from "../../core/turning.ts";
import type { Slide } from "../../protocol/index.ts";
import { isVisible, overlaps, type Piece, screenBox } from "./pieces.ts";
import { turnByTab } from "./tabs.ts";
import { asRestored } from "./values.ts";

export interface Deck {
  /** Matches every slide. */
  selector: string;
  slide: Element;
}

/** How many presses of a key one slide may take, for the points that appear on it one by one. */
const maxStepsInSlide = 20;

/** The deck whose slide takes up the screen, if there is one. Tabs count as a deck too. */
export function deckOnScreen(onScreen: Piece[]): Deck | undefined {
  const holders = new Set(onScreen.flatMap(({ element }) => lineageOf(element)));
  for (const slide of holders) {
    const parent = slide.parentElement;
    if (!parent || slide.getBoundingClientRect().width < innerWidth / 3) continue;
    const kind = kindsOf(slide).find((each) => isOnlyOneShown(slide, parent, each));
    if (kind) return { selector: `${selectorOf(parent)} > ${kind}`, slide };
  }
  return undefined;
}

/** An element and its ancestors, from the outside in. */
export function lineageOf(element: Element): Element[] {
  return element.parentElement ? [...lineageOf(element.parentElement), element] : [element];
}

function kindsOf(slide: Element): string[] {
  const tag = CSS.escape(slide.localName);
  return [tag, ...[...slide.classList].map((name) => `${tag}.${CSS.escape(name)}`)];
}

function isOnlyOneShown(slide: Element, parent: Element, kind: string): boolean {
  const others = childrenOf(parent).filter((other) => other !== slide && other.matches(kind));
  const isOnTrack = getComputedStyle(parent).transform !== "none";
  const isPutAway = (other: Element) =>
    !isVisible(other) || (!isShown(other) && (isOnTrack || getComputedStyle(other).position === "absolute"));
  return others.length > 0 && others.every(isPutAway);
}

export function isShown(slide: Element): boolean {
  const box = slide.getBoundingClientRect();
  const middle = new DOMRect(box.x + box.width / 2 - 2, box.y, 4, Math.max(box.height, 4));
  return isVisible(slide) && overlaps(middle, screenBox());
}

/** Turns a deck to one of its slides, and resolves to whether that is showing. */
export async function turnTo(slide: Element, { selector, isAddressed }: Slide): Promise<boolean> {
  const id = slide.getAttribute("id");
  if (isAddressed && id) await goToFragment(id);
  const slides = matching(selector);
  const distance = () => {
    finishTransitions();
    const shown = slides.findIndex(isShown);
    return shown < 0 ? undefined : slides.indexOf(slide) - shown;
  };
  for (const turn of [turnByTab, turnByNumber, turnByKeys]) {
    if (!distance()) break;
    await turn(slide, distance);
  }
  finishTransitions();
  // A tab's panel may be below the screen until the page has been scrolled.
  return isShown(slide) || (isVisible(slide) && slides.filter(isVisible).length === 1);
}

/** How many slides lie between the one shown and the one wanted. It is undefined while none is shown. */
type Distance = () => number | undefined;

async function turnByNumber(_slide: Element, distance: Distance): Promise<void> {
  const [, start, number, rest] = /^#(\/?(?:slide|page|[sp])?[-=/]?)(\d+)(.*)/i.exec(location.hash) ?? [];
  if (number) await goToFragment(`${start}${Number(number) + (distance() ?? 0)}${rest}`);
}

/** Resolves once the page's own listeners have heard of it. */
function goToFragment(fragment: string): Promise<void> {
  const address = new URL(location.href);
  address.hash = fragment;
  return new Promise((resolve) => {
    addEventListener("hashchange", () => setTimeout(resolve), { once: true });
    // No event comes if the fragment is the same as before.
    setTimeout(resolve, 100);
    location.replace(address);
  });
}

/** On other pages an arrow key may decide something, so it is pressed only for what calls itself a deck. */
function turnByKeys(slide: Element, distance: Distance): void {
  const names = [slide, slide.parentElement].flatMap((each) =>
    ["class", "id", "aria-roledescription"].map((name) => each?.getAttribute(name)),
  );
  if (!/slide|deck/i.test(names.join())) return;
  let left = distance();
  let stepsInSlide = 0;
  while (left && stepsInSlide < maxStepsInSlide) {
    const key = left > 0 ? "ArrowRight" : "ArrowLeft";
    asRestored(() => pressKey(key));
    const now = distance();
    if (now !== undefined && Math.abs(now) >= Math.abs(left) && now !== left) return;
    stepsInSlide = now === left ? stepsInSlide + 1 : 0;
    left = now;
  }
}

/** Which slide is shown cannot be told while one is still fading in. */
function finishTransitions(): void {
  for (const animation of document.getAnimations()) {
    const ends = animation.effect?.getComputedTiming().endTime !== Infinity;
    if (ends && animation.playbackRate !== 0 && animation.timeline === document.timeline) animation.finish();
  }
}

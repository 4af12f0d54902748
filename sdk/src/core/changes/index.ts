import { type ChangePlace, changeKeyOf, type FromPage, type Sender } from "../../protocol/index.ts";
import { clip, collapse } from "../dom/text.ts";
import { onMovement } from "../mark/geometry.ts";
import { isSeen } from "../mark/ink.ts";
import { scrollTo } from "../mark/marks.ts";
import { editsOf, type FoundChange, findChanges } from "./find.ts";
import { type Labels, measureChanges } from "./measure.ts";

export interface ChangeMarks {
  /** Null says that Changes is closed. */
  set(places: ChangePlace[] | null): void;
  reveal(id: string): void;
  /** Drops all marks. Call it when the elements have been renumbered. */
  forget(): void;
}

export interface ChangeMarksNeeds {
  /** Brings up the slide or the tab that holds an element. */
  turnTo(element: Element): Promise<unknown>;
}

/** A page that redraws itself all the time is searched again only this often. */
const searchInterval = 200;
/** New labels wait this long for the page to come to rest, so that finding room for them does not slow a scroll. */
const restDelay = 80;
const maxNameLength = 60;

/** Measures what the entries of Changes refer to. As with pins, the review page draws them. */
export function trackChanges(send: Sender<FromPage>, needs: ChangeMarksNeeds): ChangeMarks {
  let places: ChangePlace[] | null = null;
  let found: FoundChange[] = [];
  const labels: Labels = new Map();
  let reported = "[]";
  let timer: number | undefined;
  let restTimer: number | undefined;

  function report(isAtRest: boolean): void {
    const outlines = measureChanges(found, labels, isAtRest);
    const text = JSON.stringify(outlines);
    if (text !== reported) send("changeOutlines", outlines);
    reported = text;
  }

  function search(): void {
    clearTimeout(timer);
    timer = undefined;
    found = findChanges(places ?? []);
    labels.clear();
    report(true);
  }

  function searchSoon(): void {
    if (found.length > 0) timer ??= window.setTimeout(search, searchInterval);
  }

  const observer = new MutationObserver(searchSoon);
  onMovement(() => {
    if (found.length === 0) return;
    report(false);
    clearTimeout(restTimer);
    restTimer = window.setTimeout(() => report(true), restDelay);
  });
  addEventListener("resize", searchSoon);
  for (const type of ["transitionend", "load"]) document.addEventListener(type, searchSoon, true);
  addEventListener(
    "keydown",
    (event) => {
      const key = places && changeKeyOf(event);
      if (!key) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      send("changeKey", key);
    },
    true,
  );

  function set(next: ChangePlace[] | null): void {
    places = next;
    reported = "";
    search();
    observer.disconnect();
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    if (found.length > 0) observer.observe(document, everything);
  }

  async function reveal(id: string): Promise<void> {
    const change = found.find(({ place }) => place.id === id);
    const candidates = change ? [...change.elements, ...change.styled] : [];
    const element = candidates.find(isOnScreen) ?? candidates.find(isSeen) ?? candidates[0];
    if (change && element) {
      await needs.turnTo(element).catch(() => {});
      scrollTo(editsOf(change)[0]?.letter ?? element);
    }
    // What fades in as it is scrolled to is still transparent here, so only what has no box counts as hidden.
    const isShown = candidates.some((each) => each.getClientRects().length > 0);
    send("changeRevealed", { id, isShown, hiddenIn: element && !isShown ? nameOfHiddenPart(element) : undefined });
  }

  return { set, reveal: (id) => void reveal(id), forget: () => set(places && []) };
}

/** Names the outermost part around an element that is not shown, so that the person can open it. */
function nameOfHiddenPart(element: Element): string | undefined {
  let part: Element | undefined;
  for (let at = element.parentElement; at && at !== document.head; at = at.parentElement) {
    if (getComputedStyle(at).display === "none") part = at;
  }
  if (!part) return undefined;
  const heading = part.querySelector("h1, h2, h3, h4, h5, h6")?.textContent;
  const name = part.getAttribute("aria-label") || heading || part.getAttribute("id") || part.textContent;
  return clip(collapse(name ?? "").trim(), maxNameLength) || undefined;
}

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight && isSeen(element);
}

import { rememberPasswords } from "../../core/dom/secrets.ts";
import { matching, selectorOf } from "../../core/dom/selector.ts";
import type { Feature } from "../../core/feature.ts";
import {
  type Bookmark,
  type FromPage,
  isFirefox,
  type KeptControl,
  type Scroll,
  type Sender,
  type View,
} from "../../protocol/index.ts";
import { returnToBookmark, takeBookmark, turnToHolder } from "./bookmark.ts";
import { trackControls } from "./controls.ts";
import { isRestoring } from "./values.ts";

export interface Restore extends Feature<"restore" | "refill" | "replaceAnswer" | "goTo" | "askBookmark"> {
  /** Restores the view once more, unless the person has touched the page since. */
  restoreAgain(): void;
  /** Whether the events being dispatched come from a restored value, and so are no new answer. */
  isRestoring(): boolean;
  /** What the person has entered in an element's fields. */
  enteredIn(scope: Element): KeptControl[];
  /** Call it before the page is changed. It returns a function that brings back what was being read. */
  keepPlace(): () => void;
  /** Call it before a patch. It returns a function that keeps each answer with what it answered, or reports it lost. */
  keepAnswers(): () => void;
  /** Brings up the slide or the tab that holds an element. */
  turnTo(element: Element): Promise<void>;
}

/** The pauses between looks for what was being read, since a script may draw it or start its deck late. */
const retryDelays = [30, 60, 120, 250, 500, 1000];
/** How many of those a deck is kept out of sight for, so that the wrong slide is not seen. */
const hiddenRetries = 4;

/** Reports what a reload would lose, such as scroll positions and answers, and restores it after one. */
export function startRestore(send: Sender<FromPage>): Restore {
  rememberPasswords();
  const selectors = new Map<Element, string>();
  const controls = trackControls(report);
  /** Counts what the person does, after which their place is theirs to choose. */
  let touches = 0;
  let touchesAtRestore = 0;
  let restored: View | undefined;

  function viewNow(): View {
    const scrolls: Scroll[] = [{ selector: "", x: scrollX, y: scrollY }];
    for (const [element, selector] of selectors) {
      if (element.isConnected) scrolls.push({ selector, x: element.scrollLeft, y: element.scrollTop });
      else selectors.delete(element);
    }
    return { suffix: location.search + location.hash, scrolls, controls: controls.kept() };
  }

  function report(): void {
    send("view", viewNow());
  }

  addEventListener(
    "scroll",
    ({ target }) => {
      if (target instanceof Element && !selectors.has(target)) selectors.set(target, selectorOf(target));
      report();
    },
    true,
  );
  addEventListener("hashchange", report);
  // A slide deck often keeps its place with replaceState, which fires no event.
  for (const name of ["pushState", "replaceState"] as const) {
    const original = History.prototype[name];
    History.prototype[name] = function changeAddress(...args) {
      original.apply(this, args);
      report();
    };
  }
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, (event) => event.isTrusted && touches++, { capture: true, passive: true });
  }

  function apply(view: View): void {
    controls.restore(view.controls);
    scroll(view);
  }

  function goTo(view: View): void {
    // The view of the last load must not come back over this one.
    restored = undefined;
    scroll(view);
    if (view.bookmark) void tryReturning(view.bookmark);
  }

  function scroll(view: View): void {
    for (const { selector, x, y } of view.scrolls) {
      const scroller = selector ? matching(selector)[0] : window;
      scroller?.scrollTo({ left: x, top: y, behavior: "instant" });
    }
  }

  function isLeftAlone(view: View): boolean {
    return view === restored && touches === touchesAtRestore;
  }

  function restoreAgain(): void {
    if (!restored || !isLeftAlone(restored)) return;
    apply(restored);
    if (restored.bookmark) void tryReturning(restored.bookmark);
  }

  function keepPlace(): () => void {
    const touchesBefore = touches;
    const bookmark = tryBookmark();
    const panes = [...selectors.keys()].map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
    const returnToField = keepFocusedField();
    return () => {
      if (touches !== touchesBefore) return;
      // Firefox resets the scroll of an element that is moved.
      if (isFirefox) for (const { pane, left, top } of panes) pane.scrollTo({ left, top, behavior: "instant" });
      if (bookmark) void tryReturning(bookmark);
      returnToField();
    };
  }

  function keepAnswers(): () => void {
    const settle = controls.hold();
    return () => reportLost(settle());
  }

  function reportLost(before: KeptControl[]): void {
    const files = controls.filesLostSince(before);
    const entries = controls.entriesLostSince(before);
    if (files.length > 0 || entries.length > 0) send("lost", { files, entries });
    if (before.length > 0) report();
  }

  /** A field that a later script adds has had its chance once the page has loaded. */
  function onceLoaded(act: () => void): void {
    if (document.readyState === "complete") act();
    else addEventListener("load", act, { once: true });
  }

  function refill(entries: KeptControl[]): void {
    controls.refill(entries);
    reportLost(entries);
  }

  /** A page can redefine nearly anything that is used to measure it. The scroll positions then have to do. */
  function tryBookmark(): Bookmark | undefined {
    try {
      return takeBookmark(selectors.keys());
    } catch {
      return undefined;
    }
  }

  async function restore(view: View): Promise<void> {
    restored = view;
    touchesAtRestore = touches;
    apply(view);
    // Later images can make the page long enough to get there, and later scripts can add controls.
    addEventListener("load", restoreAgain, { once: true });
    const { bookmark } = view;
    const delays = [...retryDelays];
    let isBack = !bookmark || (await tryReturning(bookmark));

    async function retry(times: number): Promise<void> {
      for (const delay of delays.splice(0, times)) {
        if (isBack || !bookmark) return;
        await new Promise((resolve) => setTimeout(resolve, delay));
        isBack = !isLeftAlone(view) || (await tryReturning(bookmark));
      }
    }

    if (bookmark?.slide && !document.hidden) await retry(hiddenRetries);
    // Animation frames do not run before the page's styles have loaded, nor in a hidden tab.
    if (!document.hidden) await new Promise(requestAnimationFrame);
    send("restored", null);
    onceLoaded(() => reportLost(view.controls));
    await retry(delays.length);
  }

  return {
    keepPlace,
    keepAnswers,
    restoreAgain,
    isRestoring,
    enteredIn: controls.enteredIn,
    turnTo: turnToHolder,
    handlers: {
      restore: (view) => void restore(view),
      refill: (entries) => onceLoaded(() => refill(entries)),
      replaceAnswer: (replacement) => onceLoaded(() => controls.replace(replacement)),
      goTo,
      askBookmark: () => send("bookmarked", { ...viewNow(), bookmark: tryBookmark() }),
    },
  };
}

/** Resolves to whether there is nothing more to try. */
function tryReturning(bookmark: Bookmark): Promise<boolean> {
  return returnToBookmark(bookmark).catch(() => true);
}

/** A field that is being typed in matters more than the words above it. */
function keepFocusedField(): () => void {
  const field = document.activeElement;
  if (scrollY === 0 || !field?.matches(":read-write")) return () => {};
  const { top } = field.getBoundingClientRect();
  if (top < 0 || top > innerHeight) return () => {};
  return () => {
    if (field.isConnected) scrollBy({ top: field.getBoundingClientRect().top - top, behavior: "instant" });
  };
}

import { rememberPasswords } from "../../core/dom/secrets.ts";
import { matching, selectorOf } from "../../core/dom/selector.ts";
import type { Feature } from "../../core/feature.ts";
import { type FromPage, isFirefox, type Scroll, type Sender, type View } from "../../protocol/index.ts";
import { isRestoring, trackControls } from "./controls.ts";

export interface Restore extends Feature<"restore"> {
  /** Restores the view once more, unless the person has touched the page since. */
  restoreAgain(): void;
  /** Whether the events being dispatched come from a restored value, and so are no new answer. */
  isRestoring(): boolean;
  /** Makes a change to the page without losing the scroll positions. */
  holdStill<Result>(change: () => Result): Result;
}

/** Reports what a reload would lose, such as scroll positions and answers, and restores it after one. */
export function startRestore(send: Sender<FromPage>): Restore {
  rememberPasswords();
  const selectors = new Map<Element, string>();
  const controls = trackControls(report);
  let touched = false;
  let restored: View | undefined;

  function report(): void {
    const scrolls: Scroll[] = [{ selector: "", x: scrollX, y: scrollY }];
    for (const [element, selector] of selectors) {
      if (element.isConnected) scrolls.push({ selector, x: element.scrollLeft, y: element.scrollTop });
      else selectors.delete(element);
    }
    send("view", { suffix: location.search + location.hash, scrolls, controls: controls.kept() });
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
    addEventListener(type, () => (touched = true), { capture: true, passive: true });
  }

  function apply(view: View): void {
    controls.restore(view.controls);
    for (const { selector, x, y } of view.scrolls) {
      const scroller = selector ? matching(selector)[0] : window;
      scroller?.scrollTo({ left: x, top: y, behavior: "instant" });
    }
  }

  function restoreAgain(): void {
    if (restored && !touched) apply(restored);
  }

  /** Firefox resets the scroll of an element that is moved, and loses its place in the page with it. */
  function holdStill<Result>(change: () => Result): Result {
    if (!isFirefox) return change();
    const panes = [...selectors.keys()].map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
    const topOf = (element: Element) => element.getBoundingClientRect().top;
    const mark = [document.activeElement, document.elementFromPoint(innerWidth / 2, innerHeight / 3)].find(
      (element) => scrollY > 0 && element && topOf(element) >= 0 && topOf(element) < innerHeight,
    );
    const was = mark ? topOf(mark) : 0;
    const result = change();
    for (const { pane, left, top } of panes) pane.scrollTo({ left, top, behavior: "instant" });
    if (mark?.isConnected) scrollBy({ top: topOf(mark) - was, behavior: "instant" });
    return result;
  }

  function restore(view: View): void {
    restored = view;
    apply(view);
    // Later images can make the page long enough to get there, and later scripts can add controls.
    addEventListener("load", restoreAgain, { once: true });
    // Animation frames do not run before the page's styles have loaded, nor in a hidden tab.
    const done = () => send("restored", null);
    if (document.hidden) done();
    else requestAnimationFrame(done);
  }

  return {
    holdStill,
    restoreAgain,
    isRestoring,
    handlers: { restore },
  };
}

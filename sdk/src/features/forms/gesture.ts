import { type Control, isControl } from "../../core/dom/controls.ts";
import type { FromPage, Sender } from "../../protocol/index.ts";

/** How long browsers let a gesture count, in milliseconds. */
const gestureLifetime = 5000;

/** Returns whether the person has just done something in the page. The review page checks that again. */
export function trackGestures(): () => boolean {
  let last = Number.NEGATIVE_INFINITY;
  for (const type of ["pointerdown", "pointerup", "click", "keydown", "beforeinput", "change", "drop"]) {
    addEventListener(type, (event) => event.isTrusted && (last = performance.now()), true);
  }
  // A script's click on a box makes a trusted change, but no activation.
  return () => performance.now() - last < gestureLifetime && navigator.userActivation.isActive;
}

/**
 * Tells the review page while a field is being edited. Returns whether the page is now hearing that the edit is over,
 * which may be long after the last key, and on a click outside the page.
 */
export function trackEditing(send: Sender<FromPage>): () => boolean {
  let edited: EventTarget | undefined;
  addEventListener(
    "input",
    (event) => {
      const field = fieldBeingChanged();
      if (!event.isTrusted || !field?.matches(":focus")) return;
      edited = field;
      send("editing", true);
    },
    true,
  );
  function finish(): void {
    edited = undefined;
    send("editing", false);
  }
  function leave(): void {
    const left = edited;
    // The page's own handlers come first.
    if (left) setTimeout(() => edited === left && finish());
  }
  addEventListener("focusout", leave, true);
  // A field that was removed loses the focus with no event of its own.
  addEventListener("blur", leave);
  return () => window.event?.isTrusted === true && fieldBeingChanged() === edited;
}

/** The field whose event the page is handling. */
export function fieldBeingChanged(): Control | null {
  const { event } = window;
  const [target] = event && ["input", "change", "blur", "focusout"].includes(event.type) ? event.composedPath() : [];
  return isControl(target) ? target : null;
}

/** The button whose click or submit the page is handling. */
export function buttonBeingPressed(): Element | null {
  const { event } = window;
  if (event instanceof SubmitEvent) return event.submitter;
  const [target] = event?.type === "click" ? event.composedPath() : [];
  return target instanceof Element ? target.closest("button, input:is([type=submit], [type=button])") : null;
}

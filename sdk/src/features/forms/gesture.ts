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

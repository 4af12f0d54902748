import { sleep } from "../core/time.ts";

/** As long as browsers let a gesture count. */
const activationLifetime = 5000;
/** The frame runs in another process, so word of a click in it can trail the message that the click sent. */
const activationTimeout = 400;

/**
 * Returns a function that says whether the person has just acted in the artifact. A page's script can
 * claim that, but cannot fake the activation that a real gesture gives to the frames above it.
 */
export function witnessGestures(): () => Promise<boolean> {
  let actedHere = Number.NEGATIVE_INFINITY;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (actedHere = performance.now()), true);
  const isSeen = () =>
    navigator.userActivation.isActive &&
    (document.activeElement instanceof HTMLIFrameElement || performance.now() - actedHere > activationLifetime);
  return async () => {
    const deadline = performance.now() + activationTimeout;
    while (!isSeen()) {
      if (performance.now() > deadline) return false;
      await sleep(20);
    }
    return true;
  };
}

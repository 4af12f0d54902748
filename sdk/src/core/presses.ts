import { guardPresses, isModeShortcut, isPressKey, type Presses, type Repeat } from "../protocol/index.ts";

/**
 * Double clicks and held keys are the page's own business, with two exceptions: the repeat of a press that has handed
 * something to the agent, and the repeat of a press in the review page, such as on a card that has closed since.
 */
export function guardPagePresses(): Presses {
  return guardPresses(isForPage);
}

function isForPage({ event, first }: Repeat): boolean {
  if (event instanceof KeyboardEvent) {
    if (isModeShortcut(event)) return false;
    if (!isPressKey(event) && event.key !== "Escape") return true;
  }
  return first !== undefined && !first.isSpent;
}

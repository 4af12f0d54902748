// Runs before the page's own scripts under `lavish check`, which calls the audit and reads its result.

import { addressOf, scrollsWithinPage } from "../core/dom/links.ts";
import { allElements } from "../core/dom/tree.ts";
import { collectPositions, sourceOf } from "../core/locate/positions.ts";
import { audit } from "../features/audit/audit.ts";
import { startForms } from "../features/forms/index.ts";
import { startStorage } from "../features/storage/index.ts";

const discard = () => {};

document.currentScript?.remove();
collectPositions(false);
// The page's scripts may use storage and window.lavish, as they can under review.
startStorage(discard);
startForms(discard, {
  isAgentRunning: () => false,
  isRestoring: () => false,
  enteredIn: () => [],
  spendPress: discard,
});
Object.defineProperty(window, "lavishAudit", { value: () => audit() });
Object.defineProperty(window, "lavishLinks", { value: links });

/** Where each link leads. One with a handler of its own may never be followed, and is left out. */
function links(): { address: string; element: number; scrolls: boolean }[] {
  const all = [...allElements(document)].filter((each) => each.matches(":is(a, area)[href]:not([onclick])"));
  return all.map((link) => {
    const { element, number } = sourceOf(link);
    const address = addressOf(link)?.href ?? "";
    return { address, element: element === link ? number : 0, scrolls: scrollsWithinPage(link) };
  });
}

// Checks the page's layout when the review page asks.

import type { Feature } from "../../core/feature.ts";
import { elementNumbered } from "../../core/locate/positions.ts";
import type { FromPage, Sender } from "../../protocol/index.ts";
import { audit } from "./audit.ts";
import { isFolded } from "./traits.ts";

/** How long a tab or a fold may take to open, in milliseconds. */
const unfoldDelay = 300;

export interface AuditNeeds {
  /** Resolves when no stylesheet is being reloaded. */
  stylesSettled(): Promise<void>;
}

export function startAudit(send: Sender<FromPage>, needs: AuditNeeds): Feature<"audit"> {
  let latestCall = 0;
  let folded: number[] = [];
  onUnfold(
    () => folded,
    () => send("unfolded", null),
  );

  async function answer(call: number): Promise<void> {
    latestCall = call;
    const isStale = () => latestCall !== call;
    const found = await audit(isStale, needs.stylesSettled);
    if (isStale()) return;
    folded = found.folded;
    send("audited", { ...found, call });
  }
  return { handlers: { audit: answer } };
}

/** Calls back when the person opens one of the elements that the last check found folded. */
function onUnfold(folded: () => number[], opened: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const isOpen = (element: Element | undefined) => element?.isConnected && !isFolded(element);
  function checkSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => folded().map(elementNumbered).some(isOpen) && opened(), unfoldDelay);
  }
  for (const type of ["click", "keyup", "toggle", "hashchange"]) addEventListener(type, checkSoon, { capture: true });
}

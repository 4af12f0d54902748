import type { Needs } from "../app.ts";
import { turnKeyOf } from "../protocol.ts";

/** Send, and the other controls in these bars, keep the focus but have no use for arrow keys. */
const bars = ".composer, .top-bar, .panel-header";

/** Passes the keys that turn slides on to the page, when they would do nothing where the focus is. */
export function passTurnKeys({ artifact, earlier }: Needs<"artifact" | "earlier">): void {
  addEventListener("keydown", (event) => {
    const key = turnKeyOf(event);
    const { target } = event;
    if (!key || event.defaultPrevented || earlier.isShown.value || !isIdle(target)) return;
    // Someone in the message box may be about to type, so it keeps the focus.
    if (!(target instanceof HTMLTextAreaElement)) artifact.focus();
    artifact.send("turn", key);
  });
}

function isIdle(target: EventTarget | null): boolean {
  if (document.querySelector("dialog[open], :popover-open")) return false;
  if (target === document.body) return true;
  if (!(target instanceof Element) || !target.closest(bars)) return false;
  return target instanceof HTMLTextAreaElement ? target.value === "" : target instanceof HTMLButtonElement;
}

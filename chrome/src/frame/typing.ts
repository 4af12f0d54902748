import type { Needs } from "../app.ts";
import { computed } from "../core/signals.ts";

/** Tells the page when the person types in the review page, so that its scripts cannot take the keyboard. */
export function reportTyping({ artifact, writing }: Needs<"artifact" | "writing">): void {
  // An open card counts as typing throughout, or the page could take the keyboard between two picks.
  const hasCard = computed(() => writing.card.value !== undefined);
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) artifact.setTyping(true);
  });
  addEventListener("focusout", () => {
    if (!hasCard.peek()) artifact.setTyping(false);
  });
  // Where the focus is can be told only once the card has been drawn or removed.
  hasCard.subscribe(() =>
    queueMicrotask(() => artifact.setTyping(hasCard.value || document.activeElement instanceof HTMLTextAreaElement)),
  );
}

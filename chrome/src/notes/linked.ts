import type { Needs } from "../app.ts";
import { untracked } from "../core/signals.ts";

/** Opens the thread of the note that the address names, as the inbox's search results do with `#note=12`. */
export function showLinkedNote({ review, threads, spotlight }: Needs<"review" | "threads" | "spotlight">): void {
  const id = Number(new URLSearchParams(location.hash.slice(1)).get("note"));
  if (!id) return;
  // A reload is to come back to where the person then is.
  history.replaceState(history.state, "", location.pathname + location.search);
  let isDone = false;
  review.isSynced.subscribe((isSynced) => {
    if (!isSynced || isDone) return;
    isDone = true;
    const all = untracked(() => threads.all.value);
    const thread = all.find(({ items }) => items.some((item) => "id" in item && item.id === id));
    if (thread) spotlight.select(thread.root.prompt_id);
  });
}

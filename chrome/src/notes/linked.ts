import type { Needs } from "../app.ts";

/** Opens the thread of the note that the address names, as the inbox's search results do with `#note=12`. */
export function showLinkedNote({ review, threads, spotlight }: Needs<"review" | "threads" | "spotlight">): void {
  const id = Number(new URLSearchParams(location.hash.slice(1)).get("note"));
  if (!id) return;
  // A reload is to come back to where the person then is.
  history.replaceState(history.state, "", location.pathname + location.search);
  let isDone = false;

  function show(): void {
    const thread = threads.all.value.find(({ items }) => items.some((item) => "id" in item && item.id === id));
    if (thread) spotlight.select(thread.root.prompt_id);
  }

  review.isSynced.subscribe((isSynced) => {
    if (!isSynced || isDone) return;
    isDone = true;
    // The panel has drawn the notes by then.
    queueMicrotask(show);
  });
}

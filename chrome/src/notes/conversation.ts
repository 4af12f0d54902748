import type { Needs } from "../app.ts";
import { computed, type ReadonlySignal, signal } from "../core/signals.ts";
import { isSettled } from "./threads.ts";

type Parts = Needs<"threads" | "sending">;

/** More of the conversation at once would slow its scrolling, and typing. */
const entriesAtATime = 150;

/** How much of the conversation is unfolded. */
export class Conversation {
  readonly #parts: Parts;
  /** Which answered notes are shown: those answered since the last send, all or none. */
  readonly #doneShown = signal<"recent" | "all" | "none">("recent");
  readonly #entryLimit = signal(entriesAtATime);
  readonly entryLimit: ReadonlySignal<number> = this.#entryLimit;
  /** A settled thread stays in view until the next send, so that its answer is read before it folds away. */
  readonly shownThreads = computed(() => {
    const { all, lastSentAt } = this.#parts.threads;
    if (this.#doneShown.value === "all") return all.value;
    const since = this.#doneShown.value === "recent" ? lastSentAt.value : Infinity;
    return all.value.filter((thread) => !isSettled(thread) || (thread.last.done_at ?? 0) >= since);
  });
  readonly foldedCount = computed(() => this.#parts.threads.all.value.length - this.shownThreads.value.length);

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.sending.sends.listen(() => (this.#doneShown.value = "recent"));
  }

  toggleDone(): void {
    this.#doneShown.value = this.foldedCount.value > 0 ? "all" : "none";
  }

  showEarlier(): void {
    this.#entryLimit.value += entriesAtATime;
  }
}

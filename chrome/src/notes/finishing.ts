import type { Needs } from "../app.ts";
import { action, effect, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Ending, Facts } from "./loose-ends.ts";
import { isBlank } from "./note.ts";

type Parts = Needs<
  "connection" | "review" | "notices" | "outbox" | "artifact" | "earlier" | "notes" | "writing" | "sending"
>;

/** Ends the review, and opens it again. */
export class Finishing {
  readonly #parts: Parts;
  readonly #hasLostAgent = signal(false);
  /** Whether this tab reopened a review whose end the agent knew of, and no agent has come since. */
  readonly hasLostAgent: ReadonlySignal<boolean> = this.#hasLostAgent;
  /** Set from a press of Reopen until the server has opened the review. */
  #isReopening = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#followReopening();
  }

  facts(): Facts {
    const { connection, review, notes, writing, sending } = this.#parts;
    const { tally, turn, presence } = review.status.value;
    const queue = notes.queue.value;
    const applied = queue.filter((note) => note.applied).length;
    const message = writing.message.value;
    return {
      tally,
      queued: queue.length - applied,
      applied,
      drafts: sending.draftsLeftOut().length,
      hasMessage: message !== undefined && !isBlank(message),
      sending: notes.unsent.value.filter((note) => note.sending).length,
      hasAgent: presence.state !== "waiting" || turn === "agent" || review.wakes.value,
      isOffline: connection.isDown.value,
      isRefused: connection.isRefused.value,
      onScreen: this.#onScreen(),
    };
  }

  /** With `withEverything`, all that was written goes too: the queue, the drafts and the message. */
  finish(how: Ending, { withEverything = false } = {}): void {
    const { notes, sending } = this.#parts;
    if (notes.isClosed.value) return;
    if (how === "end" && !withEverything) {
      sending.end();
      return;
    }
    const withMessage = withEverything || how === "send";
    sending.send({ end: true, approve: how === "approve", withMessage, withDrafts: withEverything });
  }

  readonly reopen = action((): void => {
    const { notices, outbox, notes } = this.#parts;
    if (!notes.isClosed.value) return;
    this.#isReopening = true;
    notices.clearProblem();
    outbox.add({ reopen: true });
  });

  #onScreen(): Facts["onScreen"] {
    const { review, artifact, earlier } = this.#parts;
    if (earlier.isShown.value) return "earlier";
    const shown = artifact.shown.value;
    const isBehind = shown !== undefined && (review.revisions.value[shown.page] ?? 0) > shown.revision;
    return isBehind ? "outdated" : "current";
  }

  #followReopening(): void {
    const { review, notices } = this.#parts;
    let before = { hasEnded: false, wasKnown: false };
    effect(() => {
      const hasEnded = review.endedBy.value !== undefined;
      if (before.hasEnded && !hasEnded) {
        // Whoever reopened it, a refusal because of the end no longer holds.
        notices.clearProblem();
        this.#hasLostAgent.value = this.#isReopening && before.wasKnown;
        this.#isReopening = false;
      }
      if (hasEnded || review.presence.value.state === "listening") this.#hasLostAgent.value = false;
      before = { hasEnded, wasKnown: review.endIsKnown.value };
    });
  }
}

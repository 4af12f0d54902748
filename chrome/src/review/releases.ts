import type { Needs } from "../app.ts";
import { type ReadonlySignal, signal } from "../core/signals.ts";
import type { Release, ServerMessage } from "../protocol.ts";

type Parts = Needs<"boot" | "connection" | "outbox" | "writing" | "boards">;
type Outdated = "upgrade" | "local-build" | undefined;

/** Notices when the server has a newer review page than this one, and reloads if that disturbs nobody. */
export class Releases {
  readonly #outdated = signal<Outdated>();
  readonly outdated: ReadonlySignal<Outdated> = this.#outdated;

  readonly #parts: Parts;
  /** The last message of the server that stopped. */
  #farewell: ServerMessage = {};

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.connection.messages.listen((message) => {
      if (message.stopping) this.#farewell = message;
      if (message.release) this.#meet(message.release);
    });
  }

  dismiss(): void {
    this.#outdated.value = undefined;
  }

  #meet(release: Release): void {
    const { stopping, reload } = this.#farewell;
    this.#farewell = {};
    const own = this.#parts.boot.release;
    const isUpgraded = release.version !== own.version;
    const isRebuilt = release.assets !== own.assets || stopping === "local-build";
    if (!isUpgraded && !isRebuilt) return;
    if (reload && !this.#isPersonBusy()) location.reload();
    else this.#outdated.value = isUpgraded ? "upgrade" : "local-build";
  }

  /** Whether the person is in the middle of something that a reload would take off the screen. */
  #isPersonBusy(): boolean {
    const { writing, outbox, boards } = this.#parts;
    // A dialog may hold the only copy of a published page's key.
    if (document.querySelector("dialog[open]")) return true;
    return writing.hasOpenWords() || outbox.pending.value.length > 0 || Boolean(boards.fullSlot.value);
  }
}

import type { Needs } from "../app.ts";
import { isEqual } from "../core/derive.ts";
import { computed, effect, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Version } from "../frame/artifact.ts";
import type { Changes, ChangesRequest } from "../protocol.ts";

type Parts = Needs<"api" | "connection" | "review" | "panel" | "artifact" | "threads" | "writing" | "sending">;

/** How the page on screen differs from how it was at an earlier send. */
export class Comparison {
  readonly #parts: Parts;
  readonly #current = signal<Changes>();
  /** Undefined until the server has answered. */
  readonly current: ReadonlySignal<Changes | undefined> = this.#current;
  readonly #chosen = signal<number>();
  /** The revision of the send to compare with: the chosen one, or else the last. 0 stands for the first version. */
  readonly since = computed(() => this.#chosen.value ?? this.#parts.threads.rounds.value.at(-1)?.revision ?? 0);
  #asked: ChangesRequest | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { review, artifact, sending } = parts;
    sending.sends.listen(() => (this.#chosen.value = undefined));
    artifact.openings.listen(({ isNewPage }) => {
      if (isNewPage) this.#chosen.value = undefined;
    });
    effect(() => void this.#refresh());
    // A request that failed is made again at the next sign of life.
    review.updates.listen(() => this.#asked || void this.#refresh());
  }

  compareWith(revision: number): void {
    this.#chosen.value = revision;
  }

  /** Shows an earlier revision, or with none the latest again. */
  view(version: Version | undefined): void {
    const { panel, artifact, writing } = this.#parts;
    writing.closeCard();
    panel.closeDrawer();
    panel.uncoverPage();
    artifact.showVersion(version);
  }

  async #refresh(): Promise<void> {
    const { api, connection, artifact } = this.#parts;
    const shown = artifact.shown.value;
    // Viewing ends before the latest revision is back on screen, and the earlier one is not worth comparing.
    if (!shown || !connection.isOpen.value || artifact.viewing.peek()) return;
    const request = { revision: shown.revision, since: this.since.value };
    if (isEqual(request, this.#asked)) return;
    this.#asked = request;
    const changes = await api.post("changes", request).catch(() => undefined);
    if (request !== this.#asked) return;
    if (!changes) this.#asked = undefined;
    this.#current.value = changes;
  }
}

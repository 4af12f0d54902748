import type { Needs } from "../app.ts";
import { batch, computed, type ReadonlySignal, signal } from "../core/signals.ts";
import type { ChangeList, Update } from "../protocol.ts";

type Parts = Needs<"api" | "connection" | "review" | "artifact">;

/** A list, with the revision that its places refer to. */
interface Answer {
  list: ChangeList;
  revision: number;
}

/** Keeps the server's list of how the files differ from what they were at a round. */
export class Comparison {
  readonly #parts: Parts;
  readonly #answer = signal<Answer>();
  /** Undefined until the server has answered, and after it has failed to. */
  readonly list = computed(() => this.#answer.value?.list);
  /** Whether the list was made for the revision on screen. Only then can it be marked there. */
  readonly fitsScreen = computed(() => {
    const answer = this.#answer.value;
    return answer !== undefined && answer.revision === this.#parts.artifact.shown.value?.revision;
  });
  readonly #hasFailed = signal(false);
  readonly hasFailed: ReadonlySignal<boolean> = this.#hasFailed;

  /** With none, the server takes the last round. */
  #chosenRound: number | undefined;
  #lastSentAt = 0;
  #hasEnded = false;
  #isAsking = false;
  #isOutdated = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { connection, review, artifact } = parts;
    computed(() => artifact.shown.value?.revision).subscribe(() => this.refresh());
    connection.isOpen.subscribe(() => this.refresh());
    review.updates.listen((update) => this.#hear(update));
  }

  compareWith(round: number): void {
    this.#chosenRound = round;
    this.refresh();
  }

  /** Asks again. One request is under way at a time, so a burst of saves costs two. */
  refresh(): void {
    this.#isOutdated = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    // The pause gathers all that one update brings into one request.
    queueMicrotask(() => void this.#askUntilCurrent());
  }

  #hear(update: Update): void {
    const isNewRound = this.#noticeSend(update);
    if (isNewRound) this.#chosenRound = undefined;
    // A save of the page on screen is compared once it shows.
    const shownPage = this.#parts.artifact.page.peek();
    const hasOtherPage = Object.keys(update.revisions ?? {}).some((page) => page !== shownPage);
    const hasFiles = update.files_saved || Boolean(update.files?.length);
    // A request that failed is made again at the next sign of life.
    if (update.full || isNewRound || hasOtherPage || hasFiles || this.#hasFailed.peek()) this.refresh();
  }

  /** Returns whether an update tells of a new send of this person's. Whether that is a round is the server's to say. */
  #noticeSend({ notes = [], ended_by }: Update): boolean {
    const own = notes.filter((note) => !note.theirs);
    const sentAt = own.reduce((latest, note) => Math.max(latest, note.sent_at ?? 0), this.#lastSentAt);
    const isNew = sentAt > this.#lastSentAt || (Boolean(ended_by) && !this.#hasEnded);
    this.#lastSentAt = sentAt;
    this.#hasEnded = Boolean(ended_by);
    return isNew;
  }

  async #askUntilCurrent(): Promise<void> {
    while (this.#isOutdated && this.#parts.connection.isOpen.peek()) {
      this.#isOutdated = false;
      await this.#ask();
    }
    this.#isAsking = false;
  }

  async #ask(): Promise<void> {
    const { api, artifact } = this.#parts;
    const revision = artifact.shown.peek()?.revision;
    if (revision === undefined) return;
    const round = this.#chosenRound;
    const list = await api.post("changes", { revision, round }).catch(() => undefined);
    if (revision !== artifact.shown.peek()?.revision || round !== this.#chosenRound) return;
    // The chosen round may be the very thing that the server no longer has.
    if (!list) this.#chosenRound = undefined;
    batch(() => {
      this.#answer.value = list && { list, revision };
      this.#hasFailed.value = !list;
    });
  }
}

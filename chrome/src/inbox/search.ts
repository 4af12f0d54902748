import type { Api } from "../api/api.ts";
import { batch, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";
import type { NoteMatches } from "../protocol.ts";

/** The server is asked once typing has paused for this long. */
const typingPause = 150;
const noMatches: NoteMatches = { notes: [] };

/** What the person looks for, and the notes that the server has found for it. */
export class Search {
  readonly #query = signal("");
  readonly query: ReadonlySignal<string> = this.#query;
  readonly #matches = signal(noMatches);
  /** While the state is "searching", these are still those of the query before. */
  readonly matches: ReadonlySignal<NoteMatches> = this.#matches;
  readonly #state = signal<"done" | "searching" | "failed">("done");
  readonly state: ReadonlySignal<"done" | "searching" | "failed"> = this.#state;

  readonly #api: Pick<Api, "post">;
  #timer: Timer | undefined;
  /** Counts the requests, so that an answer which has been overtaken is dropped. */
  #requests = 0;

  constructor(api: Pick<Api, "post">) {
    this.#api = api;
  }

  type(text: string): void {
    clearTimeout(this.#timer);
    this.#requests++;
    const query = text.trim();
    batch(() => {
      this.#query.value = query;
      this.#state.value = query ? "searching" : "done";
      if (!query) this.#matches.value = noMatches;
    });
    if (query) this.#timer = setTimeout(() => this.refresh(), typingPause);
  }

  /** Asks again, since notes come and go while the results are on screen. */
  async refresh(): Promise<void> {
    const query = this.#query.peek();
    if (!query) return;
    const request = ++this.#requests;
    const matches = await this.#api.post("notes", { query }).catch(() => undefined);
    if (request !== this.#requests) return;
    batch(() => {
      this.#matches.value = matches ?? noMatches;
      this.#state.value = matches ? "done" : "failed";
    });
  }
}

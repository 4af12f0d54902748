import type { Needs } from "../app.ts";
import { isEqual } from "../core/derive.ts";
import { computed, effect, signal } from "../core/signals.ts";
import { byOrder, progressOf, type ShownNote } from "../notes/note.ts";
import { type Answers, type ChangedQuestion, type Input, type Load, queuedPromptOf } from "../protocol.ts";

type Parts = Needs<"artifact" | "notes" | "pageCalls">;
type AnswerNote = ShownNote & { input: Input };

/** How the questions of the page on screen stand, which the page is told too. */
export class PageAnswers {
  readonly #parts: Parts;
  /** The questions that the person has touched. */
  readonly #touched = signal<readonly ChangedQuestion[]>([]);
  /** The answers that this page made, oldest first, and so the sent before the queued. */
  readonly #answers = computed(() => {
    const page = this.#parts.artifact.shown.value?.page;
    const isAnswer = (note: ShownNote): note is AnswerNote =>
      page !== undefined && note.input?.page === page && !note.theirs;
    const answers = [...this.#parts.notes.all.value.values()].filter(isAnswer).sort(byOrder);
    return ["sent", "queued"].flatMap((state) => answers.filter((note) => note.state === state));
  });
  /** The questions that do not hold what their newest answer says. */
  readonly unqueued = computed(() => {
    const stamps = this.#answers.value.flatMap(({ input }) => input.covers ?? []);
    const answered = new Map(stamps.map(({ question, digest }) => [question, digest]));
    return this.#touched.value.filter(({ question, digest, pristine }) => {
      const newest = answered.get(question);
      return newest === undefined ? !pristine : !newest.startsWith(digest);
    });
  });

  #told: { shown: Load; summary: unknown } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.artifact.arrivals.listen(({ isNewDocument }) => {
      if (isNewDocument) this.#touched.value = [];
    });
    parts.artifact.on("changed", (touched) => (this.#touched.value = touched));
    effect(() => this.#tellPage());
  }

  #tellPage(): void {
    const { artifact } = this.#parts;
    const shown = artifact.shown.value;
    if (!shown) return;
    const progress = this.#progress();
    const queued = this.#answers.value.filter((note) => progressOf(note) === "queued");
    const summary = [progress, queued.map((note) => note.prompt_id)];
    if (shown === this.#told?.shown && isEqual(summary, this.#told.summary)) return;
    this.#told = { shown, summary };
    // What the person has written into an answer is theirs, and not the page's to read.
    const queue = queued.map(({ prompt, input }) =>
      queuedPromptOf(input.edited ? "" : (input.unedited ?? prompt), input),
    );
    artifact.send("answers", { ...progress, queue });
  }

  #progress(): Omit<Answers, "queue"> {
    const answers = this.#answers.value;
    const answered = answers.flatMap((note) =>
      (note.input.covers ?? []).map(({ question }) => ({ question, state: progressOf(note) })),
    );
    const changed = this.unqueued.value.map(({ question }) => ({ question, state: "changed" as const }));
    const last = answers.at(-1);
    return {
      received: this.#parts.pageCalls.handledCount.value,
      states: [...answered, ...changed],
      latest: last ? progressOf(last) : null,
    };
  }
}

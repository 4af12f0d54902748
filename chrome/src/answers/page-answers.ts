import type { Needs } from "../app.ts";
import { isEqual } from "../core/derive.ts";
import { computed, effect, signal } from "../core/signals.ts";
import { byOrder, progressOf, type ShownNote } from "../notes/note.ts";
import { type Answers, type ChangedQuestion, type Input, type Load, queuedPromptOf, type Stamp } from "../protocol.ts";
import { titleRequired } from "./earlier.ts";
import { heldBy } from "./entries.ts";

type Parts = Needs<"artifact" | "notes" | "pageCalls">;
type AnswerNote = ShownNote & { input: Input };

/** A question at a time when it held no change of the person's. */
interface Settled {
  digest: string;
  /** The answer that it showed, if it had one. */
  shown: ShownNote | undefined;
  /** The ids of the answers that there were then. */
  known: Set<string>;
  /** The id of the later answer that the page has been told to show. */
  followed?: string;
}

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
  /** The digest of each question as the person last left it, by page and name. */
  readonly #meant = new Map<string, string>();
  /** How each question last stood with nothing to queue, by page and name. */
  readonly #settled = new Map<string, Settled>();
  /** What each answer says of each question that it covers, oldest first. */
  readonly #stamps = computed(() =>
    this.#answers.value.flatMap((note) =>
      (note.input.covers ?? []).map((stamp) => ({
        ...stamp,
        asked: titleRequired(note, stamp, this.#parts.artifact.shown.value),
        pressed: stamp.pressed ?? note.input.button,
        state: progressOf(note),
        note,
      })),
    ),
  );
  /** Each touched question with its newest answer, and whether it holds just that. */
  readonly #standings = computed(() => {
    const answered = Map.groupBy(this.#stamps.value, ({ question }) => question);
    return this.#touched.value.map((changed) => {
      const stamps = answered.get(changed.question) ?? [];
      const newest = stamps.findLast(({ asked }) => !asked || asked === changed.asked);
      // What a save has added to a question, or taken from it, is no change of the person's.
      const meant = changed.isCarried ? this.#meant.get(this.#nameOf(changed)) : undefined;
      const digests = [changed.digest, meant];
      const isSettled = newest ? digests.some((each) => each && newest.digest.startsWith(each)) : changed.pristine;
      // Another tab has answered since, and the person has changed nothing in this one.
      const before = this.#settled.get(this.#nameOf(changed));
      const isOvertaken =
        newest && before && !before.known.has(newest.note.prompt_id) && digests.includes(before.digest);
      return { changed, stamps, newest, isSettled, overtaken: isOvertaken ? before : undefined };
    });
  });
  /** The questions that the person has changed since their newest answer, with its button, or "" if that has gone. */
  readonly unqueued = computed(() => {
    return this.#standings.value.flatMap(({ changed, newest, isSettled, overtaken }): ChangedQuestion[] => {
      if (isSettled || overtaken) return [];
      if (!newest) return [changed];
      const isStillThere = changed.buttons.filter((label) => label && label === newest.pressed).length === 1;
      if (!newest.pressed) return [changed];
      return [{ ...changed, pressed: isStillThere ? newest.pressed : "" }];
    });
  });

  #told: { shown: Load; summary: unknown } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.artifact.arrivals.listen(({ isNewDocument }) => {
      if (isNewDocument) this.#touched.value = [];
    });
    parts.artifact.on("changed", (touched) => {
      for (const changed of touched) {
        const name = this.#nameOf(changed);
        if (!changed.isCarried || !this.#meant.has(name)) this.#meant.set(name, changed.digest);
        if (!changed.isCarried && changed.digest !== this.#settled.get(name)?.digest) this.#settled.delete(name);
      }
      this.#touched.value = touched;
    });
    parts.artifact.on("answer", ({ answer }) => {
      for (const stamp of answer.input.covers ?? []) this.#meant.set(this.#nameOf(stamp), stamp.digest);
    });
    effect(() => this.#followNewerAnswers());
    effect(() => this.#tellPage());
  }

  #followNewerAnswers(): void {
    for (const { changed, stamps, newest, isSettled, overtaken } of this.#standings.value) {
      const name = this.#nameOf(changed);
      if (isSettled) {
        if (overtaken && newest?.digest.startsWith(changed.digest)) this.#meant.set(name, changed.digest);
        const known = new Set(stamps.map(({ note }) => note.prompt_id));
        this.#settled.set(name, { digest: this.#meant.get(name) ?? changed.digest, shown: newest?.note, known });
      } else if (overtaken && newest && overtaken.followed !== newest.note.prompt_id) {
        const earlier = overtaken.shown ? heldBy(overtaken.shown) : [];
        this.#parts.artifact.send("replaceAnswer", { earlier, newer: heldBy(newest.note) });
        overtaken.shown = newest.note;
        overtaken.followed = newest.note.prompt_id;
      }
    }
  }

  #nameOf({ question }: Stamp): string {
    return JSON.stringify([this.#parts.artifact.page.value, question]);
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
    const answered = this.#stamps.value.map(({ question, asked, state }) => ({ question, asked, state }));
    const changed = this.unqueued.value.map(({ question }) => ({ question, state: "changed" as const }));
    const last = answers.at(-1);
    return {
      received: this.#parts.pageCalls.handledCount.value,
      states: [...answered, ...changed],
      latest: last ? progressOf(last) : null,
    };
  }
}

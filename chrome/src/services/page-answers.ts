import {
  type Answer,
  type Load,
  MaxFilesPerNote,
  MaxNotesPerSend,
  type PageCall,
  queuedPromptOf,
} from "../../../sdk/src/protocol/index.ts";
import { pageAnswers, progressOf, unqueuedOf } from "../store/answers.ts";
import { attachmentProblem } from "../store/attachments.ts";
import { notesOf, oversize, queueOf } from "../store/notes.ts";
import { type AppStore, isClosed, type State } from "../store/state.ts";
import { newName } from "./api.ts";
import type { Artifact } from "./artifact.ts";
import { witnessGestures } from "./gesture.ts";
import { perMinute } from "./rate.ts";
import type { Sending } from "./sending.ts";
import type { Uploads } from "./uploads.ts";
import type { Writing } from "./writing.ts";

const maxUnattendedPerMinute = 30;

export const fromPage = { withMessage: false, byPage: true };

interface Parts {
  store: AppStore;
  artifact: Artifact;
  writing: Writing;
  sending: Sending;
  uploads: Uploads;
}

/** Turns what the page's forms and scripts say into notes, and tells the page what became of them. */
export class PageAnswers {
  /** Called when the person presses a button of the page's that sends, and when the page wants the review ended. */
  onSend: () => void = () => {};
  onEnd: (byPerson: boolean) => void = () => {};

  readonly #parts: Parts;
  readonly #confirmGesture = witnessGestures();
  readonly #mayCall = perMinute(maxUnattendedPerMinute);
  /** Calls are handled in order, and not before the queue that they may replace part of is known. */
  #turn: Promise<unknown>;
  #including = false;
  #ending = false;

  constructor(parts: Parts) {
    const { store, artifact, sending } = parts;
    this.#parts = parts;
    this.#turn = new Promise((known) =>
      store.watch(
        (state) => [state.synced],
        (state) => state.synced && known(undefined),
      ),
    );
    artifact.on("answer", ({ answer, sendNow, ...call }) =>
      this.#inTurn(
        call,
        (shown, byPerson) =>
          this.#queue(answer, shown, byPerson) && sendNow && (byPerson ? this.onSend() : sending.send(fromPage)),
      ),
    );
    artifact.on("sendQueue", (call) => this.#inTurn(call, () => sending.send(fromPage)));
    artifact.on("endSession", ({ byAgent }) => {
      const confirmed = !byAgent && this.#confirmGesture();
      this.#turn = this.#turn.then(async () => {
        const byPerson = await confirmed;
        // A page that keeps asking would keep the dialog up for ever.
        if (!isClosed(store.state) && !store.state.viewing && (byPerson || !this.#ending)) this.onEnd(byPerson);
        this.#ending = true;
      });
    });
    artifact.on("changed", (changed) => store.update({ changed }));
    artifact.on("status", (pageStatus) => store.update({ pageStatus }));
    store.watch(
      (state) => [notesOf(state), state.shown, state.changed, state.pageCalls],
      (state) => this.#tellPage(state),
    );
  }

  /** Has the page queue these questions. It rejects if the page does not answer. */
  async include(questions: string[]): Promise<void> {
    this.#including = true;
    try {
      await this.#parts.artifact.include(questions);
    } finally {
      this.#including = false;
    }
    await this.#turn;
  }

  #inTurn({ count, gesture }: PageCall, act: (shown: Load, byPerson: boolean) => unknown): void {
    const { store } = this.#parts;
    const { shown, loads } = store.state;
    const confirmed = this.#including || (gesture && this.#confirmGesture());
    this.#turn = this.#turn.then(async () => {
      const byPerson = await confirmed;
      const refusal = this.#refusal(byPerson);
      if (refusal) store.update({ toast: { text: refusal } });
      else if (shown) act(shown, byPerson);
      if (store.state.loads === loads) store.update({ pageCalls: count });
    });
  }

  #refusal(byPerson: boolean): string | undefined {
    const { state } = this.#parts.store;
    if (isClosed(state)) return "This review has ended, so the answer was not taken.";
    if (state.viewing) return "This earlier version takes no answers.";
    if (byPerson || this.#mayCall()) return undefined;
    return `This page is sending by itself more than ${maxUnattendedPerMinute} times a minute. The rest is ignored.`;
  }

  /** Reports whether the note can be sent as it is. */
  #queue({ prompt, target, input, files, images, untouched }: Answer, shown: Load, byPerson: boolean): boolean {
    const { store, writing, uploads } = this.#parts;
    const queue = queueOf(store.state);
    const replaced = queue.filter(
      (note) => input.key && note.input?.key === input.key && note.input.page === shown.page,
    );
    const refusal =
      (files.length + images.length > MaxFilesPerNote && `it has more files than the limit of ${MaxFilesPerNote}`) ||
      (queue.length - replaced.length >= MaxNotesPerSend && `the queue is at its limit of ${MaxNotesPerSend} notes`);
    if (refusal) return this.#warn(`The answer was not queued: ${refusal}.`);
    if (prompt.trim() === "" && !input.data && files.length + images.length === 0) return false;
    for (const note of replaced) writing.supersede(note);
    const promptId = newName();
    writing.put(promptId, {
      state: "queued",
      prompt,
      anchor: target ? { ...target, ...shown } : undefined,
      input: { ...input, page: shown.page, by_page: !byPerson },
      attachments: [
        ...replaced.flatMap((note) => note.attachments ?? []).filter(({ field }) => field && untouched.includes(field)),
        ...files.map(({ file, field }) => uploads.add(file, field)),
        ...images.map(({ id, name }) => ({ upload: id, name: name || "image", type: "", size: 0 })),
      ],
    });
    const note = notesOf(store.state).get(promptId);
    return this.#warn(note && (oversize(note) ?? attachmentProblem(store.state, note)));
  }

  #warn(problem: string | undefined): boolean {
    this.#parts.store.update({ problem, ...(problem && { panelOpen: true }) });
    return problem === undefined;
  }

  #told: [Load | undefined, string] = [undefined, ""];

  #tellPage(state: State): void {
    const answers = pageAnswers(state);
    const queued = answers.filter((note) => progressOf(note) === "queued");
    const states = [
      ...answers.flatMap((note) =>
        (note.input.covers ?? []).map(({ question }) => ({ question, state: progressOf(note) })),
      ),
      ...unqueuedOf(state).map(({ question }) => ({ question, state: "changed" as const })),
    ];
    const last = answers.at(-1);
    const news = { received: state.pageCalls, states, latest: last ? progressOf(last) : null };
    const summary = JSON.stringify([news, queued.map((note) => note.prompt_id)]);
    if (state.shown === this.#told[0] && summary === this.#told[1]) return;
    this.#told = [state.shown, summary];
    // What the person has written into an answer is theirs, and not the page's to read.
    const queue = queued.map(({ prompt, input }) => queuedPromptOf(input.edited ? "" : prompt, input));
    this.#parts.artifact.send("answers", { ...news, queue });
  }
}

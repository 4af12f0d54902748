import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { newName } from "../core/names.ts";
import { batch, type ReadonlySignal, signal } from "../core/signals.ts";
import { perMinute } from "../core/time.ts";
import type { ShownNote } from "../notes/note.ts";
import type { SendOptions } from "../notes/sending.ts";
import {
  type Answer,
  type Inclusion,
  type Load,
  MaxFilesPerNote,
  MaxNotesPerSend,
  type PageCall,
} from "../protocol.ts";
import { commentOn, hasOwnContent, imagesAddedTo, withComment } from "./comments.ts";
import { answersSame, nameOfLastSent } from "./earlier.ts";
import { Editing } from "./editing.ts";
import { witnessGestures } from "./gesture.ts";

type Parts = Needs<"review" | "notices" | "artifact" | "notes" | "sending" | "uploads">;

const maxUnattendedPerMinute = 30;

export const fromPage: SendOptions = { withMessage: false, byPage: true };

/** Carries out what the page's forms and scripts ask for: to queue an answer, to send, and to end the review. */
export class PageCalls {
  readonly #handledCount = signal(0);
  /** How many of the calls of the document on screen are handled. */
  readonly handledCount: ReadonlySignal<number> = this.#handledCount;
  readonly #status = signal("");
  /** The line that the page has set for the person to read. */
  readonly status: ReadonlySignal<string> = this.#status;
  readonly #sendRequests = new Emitter();
  /** The person has pressed a button of the page's that sends. */
  readonly sendRequests: Events = this.#sendRequests;
  readonly #endRequests = new Emitter<{ byPerson: boolean }>();
  readonly endRequests: Events<{ byPerson: boolean }> = this.#endRequests;

  readonly #parts: Parts;
  readonly #confirmGesture = witnessGestures();
  readonly #editing: Editing;
  readonly #mayCall = perMinute(maxUnattendedPerMinute);
  /** Calls are handled in order, and not before the queue that they may replace part of is known. */
  #turn: Promise<void>;
  #isIncluding = false;
  #hasAskedToEnd = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { review, artifact, sending } = parts;
    this.#editing = new Editing(parts, this.#confirmGesture);
    this.#turn = new Promise((resolve) => review.isSynced.subscribe((isSynced) => isSynced && resolve()));
    artifact.arrivals.listen(({ isNewDocument }) => {
      if (!isNewDocument) return;
      this.#handledCount.value = 0;
      this.#status.value = "";
    });
    artifact.on("status", (status) => (this.#status.value = status));
    artifact.on("answer", ({ answer, sendNow, ...call }) =>
      this.#handle(call, (shown, byPerson) => {
        const isSendable = this.#queue(answer, shown, byPerson);
        if (!isSendable || !sendNow) return;
        if (byPerson) this.#sendRequests.emit();
        else sending.send(fromPage);
      }),
    );
    artifact.on("sendQueue", (call) => this.#handle(call, () => sending.send(fromPage)));
    artifact.on("endSession", ({ byAgent }) =>
      this.#inTurn(!byAgent && this.#confirmGesture(), (byPerson) => this.#askToEnd(byPerson)),
    );
  }

  /** Resolves once what the page makes of the field that was just left is queued. Undefined if none was. */
  lastEdit(): Promise<void> | undefined {
    return this.#editing.heardOfLeaving()?.then(() => this.#turn);
  }

  /** Has the page queue these questions, as the person's own answers. It rejects if the page does not answer. */
  async include(questions: Inclusion[]): Promise<void> {
    this.#isIncluding = true;
    try {
      await this.#parts.artifact.include(questions);
    } finally {
      this.#isIncluding = false;
    }
    await this.#turn;
  }

  #inTurn(gesture: boolean | Promise<boolean>, act: (byPerson: boolean) => void): void {
    this.#turn = this.#turn.then(async () => {
      const byPerson = await gesture;
      batch(() => act(byPerson));
    });
  }

  #handle({ count, gesture, endsEdit }: PageCall, act: (shown: Load, byPerson: boolean) => void): void {
    const { artifact, notices } = this.#parts;
    const shown = artifact.shown.value;
    const documentNumber = artifact.documentNumber.value;
    const isGesture = () => gesture && this.#confirmGesture();
    const confirm = () => (endsEdit ? this.#editing.confirmEnd().then((isEdit) => isEdit || isGesture()) : isGesture());
    this.#inTurn(this.#isIncluding || confirm(), (byPerson) => {
      const refusal = this.#refusal(byPerson);
      if (refusal) notices.say(refusal);
      else if (shown) act(shown, byPerson);
      if (artifact.documentNumber.value === documentNumber) this.#handledCount.value = count;
    });
  }

  #refusal(byPerson: boolean): string | undefined {
    const { notes } = this.#parts;
    if (notes.isClosed.value) return "This review has ended, so the answer was not taken.";
    if (byPerson || this.#mayCall()) return undefined;
    return `This page is sending by itself more than ${maxUnattendedPerMinute} times a minute. The rest is ignored.`;
  }

  #askToEnd(byPerson: boolean): void {
    const { notes } = this.#parts;
    // A page that keeps asking would keep the dialog up for ever.
    const isRepeat = !byPerson && this.#hasAskedToEnd;
    this.#hasAskedToEnd = true;
    if (!isRepeat && !notes.isClosed.value) this.#endRequests.emit({ byPerson });
  }

  /** Returns whether the note was queued and can be sent as it is. */
  #queue({ prompt, target, input, files, images, untouched }: Answer, shown: Load, byPerson: boolean): boolean {
    const { notes, notices, sending, uploads } = this.#parts;
    const queue = notes.queue.value;
    const replaced = queue.filter((note) => answersSame(note, input, shown));
    const fileCount = files.length + images.length;
    const refusal = limitProblem(fileCount, queue.length - replaced.length);
    if (refusal) {
      notices.alert(`The answer was not queued: ${refusal}.`);
      return false;
    }
    if (prompt.trim() === "" && !input.data && fileCount === 0) return false;

    // Only the person's own change takes their comment along, or the page could put it under any answer.
    const commented = byPerson ? replaced.at(-1) : undefined;
    const comment = commented && commentOn(commented);
    for (const note of replaced) {
      if (comment && note === commented) notes.remove(note.prompt_id);
      else this.#supersede(note);
    }
    // The agent may get this answer and one that was sent before it in the same poll.
    const sent = nameOfLastSent([...notes.all.value.values()].filter((note) => answersSame(note, input, shown)));
    const remark = [input.remark, sent && `newer answer than ${sent}`].filter(Boolean).join("; ");
    const promptId = newName();
    notes.put(promptId, {
      state: "queued",
      prompt: comment ? withComment(prompt, comment) : prompt,
      intent: comment?.intent,
      blocking: comment?.blocking,
      anchor: target ? { ...target, ...shown } : undefined,
      input: { ...input, remark, page: shown.page, by_page: !byPerson, unedited: comment?.words ? prompt : undefined },
      attachments: [
        ...replaced.flatMap((note) => note.attachments ?? []).filter(({ field }) => field && untouched.includes(field)),
        ...files.map(({ file, field }) => uploads.add(file, field)),
        ...images.map(({ id, name }) => ({ upload: id, name: name || "image", type: "", size: 0 })),
        ...(comment?.images ?? []),
      ],
    });
    return sending.check(notes.queue.value.filter((note) => note.prompt_id === promptId));
  }

  /** Removes an answer that the page has replaced. What the person wrote into it stays, as a draft. */
  #supersede(note: ShownNote): void {
    const { notes } = this.#parts;
    const draft = { state: "draft", input: undefined, attachments: imagesAddedTo(note) } as const;
    if (hasOwnContent(note)) notes.put(note.prompt_id, draft);
    else notes.remove(note.prompt_id);
  }
}

function limitProblem(fileCount: number, othersQueued: number): string | undefined {
  if (fileCount > MaxFilesPerNote) return `it has more files than the limit of ${MaxFilesPerNote}`;
  if (othersQueued >= MaxNotesPerSend) return `the queue is at its limit of ${MaxNotesPerSend} notes`;
  return undefined;
}

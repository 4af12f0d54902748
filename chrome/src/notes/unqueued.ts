import type { Needs } from "../app.ts";
import type { UnqueuedDrawing } from "../boards/boards.ts";
import type { ChangedQuestion } from "../protocol.ts";

type Parts = Needs<"notices" | "pageCalls" | "pageAnswers" | "boards">;

export interface UnqueuedWork {
  answers: ChangedQuestion[];
  drawings: UnqueuedDrawing[];
}

/** The page's questions and whiteboards that were changed and not queued, which a send would leave behind. */
export class Unqueued {
  readonly #parts: Parts;
  /** The states of those that the person chose to leave out, so that they are asked only once. */
  readonly #leftOut = new Set<string>();
  #isWaiting = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Calls back once it is known what is unqueued. A press that comes meanwhile is a repeat, and does nothing. */
  whenKnown(use: (work: UnqueuedWork) => void): void {
    if (this.#isWaiting) return;
    const lastEdit = this.#parts.pageCalls.lastEdit();
    if (!lastEdit) {
      use(this.#find());
      return;
    }
    this.#isWaiting = true;
    void lastEdit.then(() => {
      this.#isWaiting = false;
      use(this.#find());
    });
  }

  #find(): UnqueuedWork {
    const { pageAnswers, boards } = this.#parts;
    return {
      answers: pageAnswers.unqueued.value.filter((answer) => !this.#leftOut.has(answerState(answer))),
      drawings: boards.unqueued().filter((drawing) => !this.#leftOut.has(drawingState(drawing))),
    };
  }

  leaveOut({ answers, drawings }: UnqueuedWork): void {
    for (const state of [...answers.map(answerState), ...drawings.map(drawingState)]) this.#leftOut.add(state);
  }

  /** Queues the work, and resolves to whether all of it could be. If not, the person has been told. */
  async include({ answers, drawings }: UnqueuedWork): Promise<boolean> {
    const { notices, pageCalls } = this.#parts;
    for (const drawing of drawings) drawing.queue();
    if (answers.length === 0) return true;
    try {
      await pageCalls.include(answers.map(({ question, pressed }) => ({ question, pressed })));
      return true;
    } catch {
      notices.alert("Nothing was sent: the page did not hand over its answers. Try again, or send without them.");
      return false;
    }
  }
}

function answerState({ question, digest }: ChangedQuestion): string {
  return question + digest;
}

function drawingState({ title, edits }: UnqueuedDrawing): string {
  return title + edits.join();
}

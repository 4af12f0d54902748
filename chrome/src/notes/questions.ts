import { nameOfLastSent } from "../answers/earlier.ts";
import type { Needs } from "../app.ts";
import { newName } from "../core/names.ts";
import { type Reply, TagAnswer } from "../protocol.ts";
import { byOrder, type ShownNote } from "./note.ts";

type Parts = Needs<"notes" | "sending">;

const maxQuotedLength = 1000;

/** Answers the questions that the agent asks by themselves. An answer that is being put together is a queued note. */
export class Questions {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** This person's answers, oldest first. */
  answersTo(question: Reply): ShownNote[] {
    const notes = [...this.#parts.notes.all.value.values()];
    return notes.filter((note) => note.input?.question === question.order && !note.theirs).sort(byOrder);
  }

  begunAnswer(question: Reply): ShownNote | undefined {
    return this.answersTo(question).find((note) => note.state === "queued" && !note.sending);
  }

  /** Changes the answer's words or its choices. `asked` is the question as plain text. */
  write(question: Reply, asked: string, change: { prompt?: string; choices?: string[] }): void {
    const { notes } = this.#parts;
    const before = this.begunAnswer(question);
    const { prompt = before?.prompt ?? "", choices = before?.input?.choices ?? [] } = change;
    const text = asked.trim().slice(0, maxQuotedLength);
    const replaced = nameOfLastSent(this.answersTo(question));
    const remark = replaced && `replaces ${replaced}`;
    const input = { tag: TagAnswer, text, question: question.order, choices, remark };
    if (prompt !== "" || choices.length > 0)
      notes.put(before?.prompt_id ?? newName(), { state: "queued", prompt, input });
    else if (before) notes.remove(before.prompt_id);
  }

  send(question: Reply): void {
    const answer = this.begunAnswer(question);
    if (answer) this.#parts.sending.sendOne(answer.prompt_id);
  }
}

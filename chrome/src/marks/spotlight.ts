import type { Needs } from "../app.ts";
import { Emitter, type Events } from "../core/events.ts";
import { batch, type ReadonlySignal, signal } from "../core/signals.ts";
import type { Note } from "../protocol.ts";

/** A mark's id is a note's prompt id, or one of those in ids.ts. */
export interface Reveal {
  id: string;
  page: string;
}

/** What the person has asked to see: a target in the page, and a note in the conversation. */
export class Spotlight {
  readonly #revealed = signal<string>();
  /** The mark that was last asked for. It is measured even if nothing else is drawn on it. */
  readonly revealed: ReadonlySignal<string | undefined> = this.#revealed;
  readonly #reveals = new Emitter<Reveal>();
  readonly reveals: Events<Reveal> = this.#reveals;
  readonly #selected = signal<string>();
  /** The note whose pin was chosen. */
  readonly selected: ReadonlySignal<string | undefined> = this.#selected;
  readonly #selections = new Emitter<string>();
  readonly selections: Events<string> = this.#selections;
  readonly #previewed = signal<string>();
  /** The mark whose pin is under the pointer or has the focus. */
  readonly previewed: ReadonlySignal<string | undefined> = this.#previewed;

  constructor({ artifact }: Needs<"artifact">) {
    for (const gesture of ["pick", "dismiss"] as const) artifact.on(gesture, () => (this.#selected.value = undefined));
  }

  reveal(target: Reveal): void {
    batch(() => {
      this.#revealed.value = target.id;
      this.#reveals.emit(target);
    });
  }

  revealNote({ prompt_id, anchor }: Note): void {
    if (anchor) this.reveal({ id: prompt_id, page: anchor.page });
  }

  preview(id: string | undefined): void {
    this.#previewed.value = id;
  }

  deselect(): void {
    this.#selected.value = undefined;
  }

  select(promptId: string): void {
    batch(() => {
      this.#selected.value = promptId;
      this.#selections.emit(promptId);
    });
  }
}

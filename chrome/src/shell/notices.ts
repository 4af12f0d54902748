import type { Needs } from "../app.ts";
import { type ReadonlySignal, signal } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";

export interface Toast {
  text: string;
  undo?: () => void;
}

const toastDuration = 3500;
const undoDuration = 8000;

/** What the page tells the person of what they just did. A toast confirms and goes; a problem stays. */
export class Notices {
  readonly #toast = signal<Toast>();
  readonly toast: ReadonlySignal<Toast | undefined> = this.#toast;
  readonly #problem = signal<string>();
  /** Why the last thing that the person tried did not work. */
  readonly problem: ReadonlySignal<string | undefined> = this.#problem;

  readonly #parts: Needs<"panel">;
  #timer: Timer | undefined;

  constructor(parts: Needs<"panel">) {
    this.#parts = parts;
  }

  say(text: string, undo?: () => void): void {
    this.#toast.value = { text, undo };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#toast.value = undefined), undo ? undoDuration : toastDuration);
  }

  /** Undoes what the toast is about, at most once. */
  undo(): void {
    const undo = this.#toast.value?.undo;
    this.#toast.value = undefined;
    undo?.();
  }

  /** Takes down the toast that offers this undo, which can no longer be done. */
  retract(undo: () => void): void {
    if (this.#toast.value?.undo === undo) this.#toast.value = undefined;
  }

  /** Shows a problem above the message box. */
  warn(problem: string): void {
    this.#problem.value = problem;
  }

  /** Like `warn`, and opens the panel so that it is seen. */
  alert(problem: string): void {
    this.warn(problem);
    this.#parts.panel.setOpen(true);
  }

  clearProblem(): void {
    this.#problem.value = undefined;
  }
}

import type { Needs } from "../app.ts";
import { type ReadonlySignal, signal } from "../core/signals.ts";
import { MobileUpTo } from "../protocol.ts";

/** The width at which the page is shown. */
export class Viewport {
  readonly #chosenWidth = signal<number>();
  /** Undefined stands for the full width. */
  readonly chosenWidth: ReadonlySignal<number | undefined> = this.#chosenWidth;
  readonly #width = signal(Infinity);
  readonly width: ReadonlySignal<number> = this.#width;

  constructor({ artifact: { element } }: Needs<"artifact">) {
    new ResizeObserver(() => (this.#width.value = element.clientWidth)).observe(element);
  }

  choose(width: number | undefined): void {
    this.#chosenWidth.value = width;
  }

  /** The width, if it is one that the agent should be told of. */
  notableWidth(): number | undefined {
    const isNarrow = this.#chosenWidth.value !== undefined || this.#width.value <= MobileUpTo;
    return isNarrow ? this.#width.value : undefined;
  }
}

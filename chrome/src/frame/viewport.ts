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

  readonly #frames: HTMLElement;

  constructor({ artifact: { element } }: Needs<"artifact">) {
    this.#frames = element;
    new ResizeObserver(() => (this.#width.value = element.clientWidth)).observe(element);
  }

  choose(width: number | undefined): void {
    this.#chosenWidth.value = width;
  }

  /** Chooses a width if there is room for it, and else the full width. */
  narrowTo(width: number): void {
    const room = this.#frames.closest(".viewport")?.parentElement?.clientWidth ?? 0;
    this.choose(width < room ? width : undefined);
  }

  /** The width, if it is one that the agent should be told of. */
  notableWidth(): number | undefined {
    const isNarrow = this.#chosenWidth.value !== undefined || this.#width.value <= MobileUpTo;
    return isNarrow ? this.#width.value : undefined;
  }
}

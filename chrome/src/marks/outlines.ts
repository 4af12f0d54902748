import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { type ReadonlySignal, signal } from "../core/signals.ts";
import type { FromPage, Outline, Rect } from "../protocol.ts";

/** Where things are on the screen, as the SDK measures them. */
export class Outlines {
  readonly #byMark = signal<ReadonlyMap<string, Outline>>(new Map());
  readonly byMark: ReadonlySignal<ReadonlyMap<string, Outline>> = this.#byMark;
  readonly #spots = signal<ReadonlyMap<string, Rect>>(new Map());
  /** Where the pins that are on the screen stand, by their marks. */
  readonly spots: ReadonlySignal<ReadonlyMap<string, Rect>> = this.#spots;
  readonly #unfound = signal<readonly string[]>([]);
  /** The marks that the SDK looked for and did not find. Scrolling measures them again, but does not change this. */
  readonly unfound = stable(() => this.#unfound.value);
  readonly #hover = signal<FromPage["hover"]>(null);
  readonly hover: ReadonlySignal<FromPage["hover"]> = this.#hover;
  readonly #selection = signal<Outline | null>(null);
  readonly selection: ReadonlySignal<Outline | null> = this.#selection;

  constructor({ artifact, modes }: Needs<"artifact" | "modes">) {
    artifact.on("hover", (hover) => (this.#hover.value = hover));
    artifact.on("selection", (selection) => (this.#selection.value = selection));
    artifact.on("outlines", (all) => {
      this.#byMark.value = new Map(all.flatMap(({ id, outline }) => (outline ? [[id, outline]] : [])));
      this.#spots.value = new Map(all.flatMap(({ id, pin }) => (pin ? [[id, pin]] : [])));
      this.#unfound.value = all.filter(({ outline }) => !outline).map(({ id }) => id);
    });
    artifact.arrivals.listen(({ isNewPage }) => {
      if (isNewPage) {
        this.#byMark.value = new Map();
        this.#spots.value = new Map();
      }
      this.#hover.value = null;
      this.#selection.value = null;
    });
    modes.current.subscribe(() => (this.#hover.value = null));
  }

  /** Gives a new mark its outline at once, ahead of the SDK's next measure. */
  assume(id: string, outline: Outline): void {
    this.#byMark.value = new Map(this.#byMark.value).set(id, outline);
  }
}

import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { action, computed, effect, type ReadonlySignal, signal } from "../core/signals.ts";
import { type ChangeKey, type ChangeOutline, changeKeyOf } from "../protocol.ts";
import { type Entry, entriesOf, hasPlace, stepFrom } from "./entries.ts";
import { placeOf } from "./places.ts";

type Parts = Needs<"artifact" | "panel" | "comparison" | "earlier" | "spotlight">;

interface Unseen {
  id: string;
  hiddenIn?: string;
}

/** Whether Changes is open, which of its entries the person is at, and where they are on the screen. */
export class Changes {
  readonly #parts: Parts;
  readonly #isOpen = signal(false);
  readonly isOpen: ReadonlySignal<boolean> = this.#isOpen;
  /** Empty while Changes is closed, so that nothing is drawn or measured. */
  readonly entries = stable(() => (this.#isOpen.value ? entriesOf(this.#parts.comparison.list.value) : []));
  readonly byId = computed(() => new Map(this.entries.value.map(({ id, change }) => [id, change])));
  readonly #selected = signal<string>();
  readonly selected: ReadonlySignal<string | undefined> = this.#selected;
  readonly #unseen = signal<Unseen>();
  /** The entry that was last looked for, if the page has it but does not show it. */
  readonly unseen: ReadonlySignal<Unseen | undefined> = this.#unseen;
  readonly #outlines = signal<readonly ChangeOutline[]>([]);
  readonly outlines: ReadonlySignal<readonly ChangeOutline[]> = this.#outlines;
  /** The entry to scroll to, as soon as its page is on screen and the SDK knows of it. */
  readonly #destination = signal<Entry>();

  constructor(parts: Parts) {
    this.#parts = parts;
    const { artifact, earlier, spotlight } = parts;
    artifact.on("changeOutlines", (outlines) => (this.#outlines.value = outlines));
    artifact.on("changeRevealed", ({ isShown, ...unseen }) => (this.#unseen.value = isShown ? undefined : unseen));
    artifact.arrivals.listen(() => (this.#outlines.value = []));
    spotlight.reveals.listen(() => earlier.hide());
    this.#markPage();

    artifact.on("changeKey", this.#press);
    earlier.keys.listen(this.#press);
    addEventListener("keydown", (event) => {
      const key = document.querySelector("dialog[open]") ? undefined : changeKeyOf(event);
      if (key) this.#press(key);
    });
  }

  toggle(): void {
    const { panel, comparison } = this.#parts;
    if (this.#isOpen.value) {
      this.close();
      return;
    }
    this.#isOpen.value = true;
    panel.uncoverPage();
    comparison.refresh();
  }

  close(): void {
    this.#isOpen.value = false;
    this.#selected.value = undefined;
    this.#destination.value = undefined;
    this.#parts.earlier.discard();
  }

  /** Goes to an entry, and to its page if that is another. */
  select(entry: Entry): void {
    const { artifact, spotlight } = this.#parts;
    this.#selected.value = entry.id;
    this.#unseen.value = undefined;
    this.#destination.value = entry;
    spotlight.reveal({ id: entry.id, page: entry.change.is_page ? entry.change.file : artifact.page.value });
  }

  step(by: 1 | -1): void {
    const next = stepFrom(this.entries.value, this.#selected.value, by);
    if (next) this.select(next);
  }

  readonly #press = action((key: ChangeKey): void => {
    if (!this.#isOpen.value) return;
    if (key === "flip") this.#parts.earlier.flip();
    else this.step(key === "next" ? 1 : -1);
  });

  #markPage(): void {
    const { artifact, comparison } = this.#parts;
    const places = stable(() => {
      if (!this.#isOpen.value) return null;
      return comparison.fitsScreen.value
        ? this.entries.value.filter(({ change }) => hasPlace(change)).map(placeOf)
        : [];
    });
    const marked = computed(() => ({ shown: artifact.shown.value, places: places.value }));
    let told: unknown;
    effect(() => {
      const now = marked.value;
      if (now !== told) artifact.send("changePlaces", now.places);
      told = now;

      const entry = this.#destination.value;
      if (!entry || !comparison.fitsScreen.value || artifact.isLoading.value) return;
      this.#destination.value = undefined;
      if (now.places?.some(({ id }) => id === entry.id)) artifact.send("revealChange", entry.id);
    });
  }
}

import type { Needs } from "../app.ts";
import { isEqual } from "../core/derive.ts";
import { Emitter, type Events } from "../core/events.ts";
import { action, computed, type ReadonlySignal, signal } from "../core/signals.ts";
import { type ChangeKey, EarlierFolder, type View } from "../protocol.ts";
import { EarlierFrame } from "./earlier-frame.ts";

type Parts = Needs<"api" | "notices" | "artifact" | "comparison">;

/**
 * Flips between the page on screen and that page as it was at the round compared with. The earlier one has a frame of
 * its own, which waits behind the current one from the first flip until Changes closes.
 */
export class Earlier {
  readonly element = document.createElement("div");
  readonly #state = signal<"hidden" | "coming" | "shown">("hidden");
  readonly state: ReadonlySignal<"hidden" | "coming" | "shown"> = this.#state;
  readonly isShown = computed(() => this.#state.value === "shown");
  readonly isAvailable = computed(() => this.#parts.comparison.list.value?.has_earlier === true);
  readonly #keys = new Emitter<ChangeKey>();
  /** The keys of Changes that are pressed in the earlier page. */
  readonly keys: Events<ChangeKey> = this.#keys;

  readonly #parts: Parts;
  #frame: EarlierFrame | undefined;
  /** Where the earlier page stood when it came on screen. */
  #arrivedAt: View | undefined;
  /** Counts the flips, so that one which is overtaken by another stops. */
  #flips = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { artifact, comparison } = parts;
    this.element.className = "frames earlier";
    artifact.page.subscribe(() => this.discard());
    computed(() => comparison.list.value?.round).subscribe(() => this.discard());
    this.isShown.subscribe((isShown) => this.#cover(isShown));
    this.#cover(false);
  }

  flip(): void {
    if (this.#state.value === "hidden") void this.show();
    else void this.showCurrent();
  }

  async show(): Promise<void> {
    const { artifact, notices } = this.#parts;
    if (this.#state.value !== "hidden" || !this.isAvailable.value) return;
    const flip = ++this.#flips;
    this.#state.value = "coming";
    this.#frame ??= this.#load();
    const frame = this.#frame;
    try {
      await frame.loaded;
      const arrivedAt = await frame.moveTo(await artifact.bookmarkedView());
      if (flip !== this.#flips) return;
      this.#arrivedAt = arrivedAt;
      this.#state.value = "shown";
    } catch {
      if (frame !== this.#frame) return;
      this.discard();
      notices.say("The earlier version did not load.");
    }
  }

  /** Goes back to the current page. That is moved only if the person has moved in the earlier one. */
  async showCurrent(): Promise<void> {
    const flip = ++this.#flips;
    const left = this.isShown.value ? await this.#frame?.place().catch(() => undefined) : undefined;
    if (flip !== this.#flips) return;
    if (left && !isSamePlace(left, this.#arrivedAt)) this.#parts.artifact.send("goTo", left);
    this.hide();
  }

  /** Uncovers the current page as it was left. */
  hide(): void {
    this.#flips++;
    this.#state.value = "hidden";
  }

  readonly discard = action((): void => {
    this.hide();
    this.#cover(false);
    this.#frame?.remove();
    this.#frame = undefined;
  });

  #load(): EarlierFrame {
    const { api, notices, artifact, comparison } = this.#parts;
    const frame = new EarlierFrame(api, {
      key: (key) => this.#keys.emit(key),
      refused: () => this.isShown.value && notices.say("The earlier version is only for looking at."),
    });
    const folder = `${EarlierFolder}${comparison.list.value?.round}`;
    const address = artifact.addressOf(`${folder}/${artifact.page.value}`, artifact.view.suffix);
    frame.mount(this.element, address, artifact.frameName);
    return frame;
  }

  /** Puts one page in front. If the keyboard was in the other, it comes along. */
  #cover(isShown: boolean): void {
    const { artifact } = this.#parts;
    const hadFocus = (isShown ? artifact.element : this.element).contains(document.activeElement);
    artifact.element.inert = isShown;
    this.element.inert = !isShown;
    if (hadFocus) (isShown ? this.#frame : artifact)?.focus();
  }
}

function isSamePlace(a: View, b: View | undefined): boolean {
  return isEqual(a.scrolls, b?.scrolls) && a.bookmark?.slide?.index === b?.bookmark?.slide?.index;
}

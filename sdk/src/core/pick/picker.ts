import type { FromPage, Mode, Point, Sender, Target } from "../../protocol/index.ts";
import { elementOf, onMovement, outlineOf, type Picked } from "../mark/geometry.ts";
import { watchListeners } from "./claims.ts";
import { contentOf, describeElement, describeRange, pointIn } from "./describe.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { kindName } from "./names.ts";
import { listenToPointer } from "./pointer.ts";
import { quoteOf } from "./quote.ts";
import { selectedRange } from "./selection.ts";

/** Turns what a person points at, by any means, into targets for the review page. */
export class Picker {
  /** Whether a mouse button is down. Its selection is picked on release, and not offered before. */
  dragging = false;

  readonly #send: Sender<FromPage>;
  readonly #onPick: (target: Target, picked: Picked) => void;
  #mode: Mode | undefined;
  #hovered: Element | undefined;
  #offered: Range | undefined;

  constructor(send: Sender<FromPage>, onPick: (target: Target, picked: Picked) => void) {
    this.#send = send;
    this.#onPick = onPick;
    listenToPointer(this);
    listenToKeyboard(this);
    document.addEventListener("selectionchange", () => this.#offer(this.dragging ? undefined : selectedRange()));
    onMovement(() => {
      if (this.#hovered) this.#reportHover(false);
      if (this.#offered) this.#offer(this.#offered);
    });
    // Last, so that it records the page's listeners and not ours.
    watchListeners();
  }

  get defaultMode(): Mode {
    return document.documentElement.getAttribute("data-lavish-annotate") === "off" ? "explore" : "annotate";
  }

  get annotating(): boolean {
    return (this.#mode ?? this.defaultMode) === "annotate";
  }

  setMode(mode: Mode): void {
    this.#mode = mode;
    if (this.annotating) return;
    this.hover(undefined);
    this.#offer(undefined);
  }

  pressPanelKey(key: FromPage["panelKey"]): void {
    this.#send("panelKey", key);
  }

  stepPin(by: number): void {
    this.#send("stepPin", by);
  }

  toggleMode(): void {
    this.#send("toggleMode", null);
  }

  /** Outlines an element. With `speak`, a screen reader is told about it too. */
  hover(element: Element | undefined, speak = false): void {
    if (element === this.#hovered) return;
    this.#hovered = element;
    this.#reportHover(speak);
  }

  pick(picked: Picked, at?: Point): void {
    if (!elementOf(picked).isConnected) return;
    const outline = outlineOf(picked);
    const point = at && pointIn(outline.box, at);
    const target = picked instanceof Range ? describeRange(picked) : { ...describeElement(picked), ...point };
    const content = contentOf(picked);
    getSelection()?.removeAllRanges();
    this.hover(undefined);
    this.#offer(undefined);
    this.#onPick(target, picked);
    this.#send("pick", { target, outline, at: at ?? { x: outline.box.x, y: outline.box.y }, ...content });
  }

  /** Picks the selection that was made by touch or keyboard, and reports whether there was one. */
  pickSelection(): boolean {
    const range = selectedRange() ?? this.#offered;
    if (range) this.pick(range);
    return range !== undefined;
  }

  dismiss(): void {
    this.#send("dismiss", null);
  }

  #reportHover(speak: boolean): void {
    const element = this.#hovered;
    if (!element) {
      this.#send("hover", null);
      return;
    }
    const name = kindName(element);
    this.#send("hover", { outline: outlineOf(element), name, spoken: speak ? `${name}: ${quoteOf(element)}` : "" });
  }

  #offer(range: Range | undefined): void {
    const offered = this.annotating ? range : undefined;
    if (offered || this.#offered) this.#send("selection", offered ? outlineOf(offered) : null);
    this.#offered = offered;
  }
}

import { isApple, type Point } from "../../protocol/index.ts";
import { linkIn } from "../dom/links.ts";
import { type Claim, changesPage, claimOn, disabledIn } from "./claims.ts";
import { mermaidNode } from "./names.ts";
import type { Picker } from "./picker.ts";
import { selectedRange } from "./selection.ts";
import { lineBeside } from "./shape.ts";

interface Press {
  element: Element | undefined;
  claim: Claim;
  touch: boolean;
  /** Set once the press has picked a selection, so that its click picks nothing more. */
  used?: boolean;
}

/** A long press, in milliseconds. It is longer than the system takes to select a word. */
const longPress = 650;
/** In these elements a long press is for pasting. */
const editable = ":read-write";

/** Listens first, on the window, so that nothing the page does to an event can hide it. */
export function listenToPointer(picker: Picker): void {
  let press: Press | undefined;

  function on<Type extends keyof WindowEventMap>(type: Type, handler: (event: WindowEventMap[Type]) => void): void {
    addEventListener(type, (event) => picker.annotating && handler(event), { capture: true, passive: false });
  }

  on("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    const { element, claim } = pressOf(event);
    picker.hover(claim === "page" || event.buttons ? undefined : element);
  });
  on("pointerout", (event) => event.relatedTarget || picker.hover(undefined));

  on("pointerdown", (event) => {
    press = event.button === 0 ? pressOf(event) : undefined;
    picker.dragging = press !== undefined && !press.touch;
    // A click inside an old selection would otherwise count as selecting it again.
    if (press?.claim === "note" && !press.touch && !event.shiftKey) getSelection()?.removeAllRanges();
  });
  on("pointercancel", () => (picker.dragging = false));

  // A finger that rests on words selects them. On anything else, a button too, it asks for a note.
  let resting: { timer: ReturnType<typeof setTimeout>; at: Point } | undefined;
  function pickHeld(at: Point): boolean {
    if (!press?.touch || !press.element || selectedRange(press.element) || press.element.matches(editable))
      return false;
    if (!press.used) picker.pick(press.element.closest("button, label, summary") ?? press.element, at);
    press.used = true;
    return true;
  }
  on("pointerdown", ({ clientX: x, clientY: y, isPrimary }) => {
    clearTimeout(resting?.timer);
    resting =
      press?.touch && isPrimary ? { timer: setTimeout(pickHeld, longPress, { x, y }), at: { x, y } } : undefined;
  });
  on("pointermove", ({ clientX, clientY }) => {
    if (resting && Math.hypot(clientX - resting.at.x, clientY - resting.at.y) > 10) clearTimeout(resting.timer);
  });
  for (const type of ["pointerup", "pointercancel"] as const) on(type, () => clearTimeout(resting?.timer));
  on("contextmenu", (event) => pickHeld({ x: event.clientX, y: event.clientY }) && event.preventDefault());
  on("mousedown", (event) => (event.altKey || press?.used) && event.preventDefault());
  on("dragstart", (event) => press?.claim === "note" && event.preventDefault());

  // Browsers send a disabled control pointer events, but no click.
  on("pointerup", (event) => {
    const disabled = disabledIn(event.composedPath());
    if (!press?.element || !disabled?.contains(press.element)) return;
    press.used = true;
    picker.dragging = false;
    picker.pick(disabled, { x: event.clientX, y: event.clientY });
  });

  on("mouseup", (event) => {
    picker.dragging = false;
    const range = press && press.claim !== "page" && !press.touch ? selectedRange(press.element) : undefined;
    if (!press || !range) return;
    press.used = true;
    picker.pick(range, { x: event.clientX, y: event.clientY });
  });

  on("click", (event) => {
    // A script's click, or the one that a label passes on to its control, belongs to the page.
    if (!event.isTrusted) return;
    // The press decides, since a pointer that drifts makes the browser aim the click at an ancestor.
    const { element, claim, used } = (event.detail > 0 && press) || pressOf(event);
    const at = event.detail > 0 ? { x: event.clientX, y: event.clientY } : undefined;
    if (claim === "note" || used) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (used) return;
    if (claim === "page" || !element) picker.dismiss();
    else if (claim === "note") picker.pick(element, at);
    else void changesPage(element).then((changed) => (changed ? picker.dismiss() : picker.pick(element, at)));
  });

  for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "dblclick", "selectstart"] as const) {
    on(type, (event) => event.isTrusted && press?.claim === "note" && event.stopImmediatePropagation());
  }
}

function pressOf(event: MouseEvent): Press {
  const path = event.composedPath();
  const follows = linkIn(path) && (isApple ? event.metaKey : event.ctrlKey);
  const [element, touch] = [elementUnder(path), event instanceof PointerEvent && event.pointerType === "touch"];
  return {
    element: (element && lineBeside(element, event, touch ? 12 : 6)) ?? element,
    claim: follows ? "page" : event.altKey ? "note" : claimOn(path),
    touch,
  };
}

function elementUnder(path: EventTarget[]): Element | undefined {
  const element = linkIn(path) ?? path.find((node) => node instanceof Element);
  if (!element || element === document.documentElement) return undefined;
  if (element === document.body) {
    return [...element.childNodes].some((node) => node instanceof Text && node.data.trim()) ? element : undefined;
  }
  return element.closest(mermaidNode) ?? element.closest("text") ?? element;
}

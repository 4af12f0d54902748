import { linkIn } from "../links.ts";
import { isApple } from "../protocol/index.ts";
import { type Claim, changesPage, claimOn, disabledIn } from "./controls.ts";
import { mermaidNode } from "./names.ts";
import type { Picker } from "./picker.ts";
import { selectedRange } from "./selection.ts";

interface Press {
  element: Element | undefined;
  claim: Claim;
  touch: boolean;
  /** Set once the press has picked a selection, so that its click picks nothing more. */
  spent?: boolean;
}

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
  on("mousedown", (event) => event.altKey && event.preventDefault());
  on("dragstart", (event) => press?.claim === "note" && event.preventDefault());

  // Browsers send a disabled control pointer events, but no click.
  on("pointerup", (event) => {
    const disabled = disabledIn(event.composedPath());
    if (!press?.element || !disabled?.contains(press.element)) return;
    press.spent = true;
    picker.dragging = false;
    picker.pick(disabled, { x: event.clientX, y: event.clientY });
  });

  on("mouseup", (event) => {
    picker.dragging = false;
    const range = press && press.claim !== "page" && !press.touch ? selectedRange(press.element) : undefined;
    if (!press || !range) return;
    press.spent = true;
    picker.pick(range, { x: event.clientX, y: event.clientY });
  });

  on("click", (event) => {
    // A script's click, or a label's echo of a real one, is the page's own business.
    if (!event.isTrusted) return;
    // The press decides, since a pointer that drifts makes the browser aim the click at an ancestor.
    const { element, claim, spent } = (event.detail > 0 && press) || pressOf(event);
    const at = event.detail > 0 ? { x: event.clientX, y: event.clientY } : undefined;
    if (claim === "note" || spent) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (spent) return;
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
  return {
    element: elementUnder(path),
    claim: follows ? "page" : event.altKey ? "note" : claimOn(path),
    touch: event instanceof PointerEvent && event.pointerType === "touch",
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

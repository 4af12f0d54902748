import { isModeShortcut, panelKeyOf, pinStep } from "../../protocol/index.ts";
import { isInline, isRendered } from "../dom/text.ts";
import { claimOn } from "./claims.ts";
import type { Picker } from "./picker.ts";

/**
 * Alt+Up and Alt+Down step through the page's blocks, Shift with an arrow selects from there,
 * and Enter writes a note on whichever is marked.
 */
export function listenToKeyboard(picker: Picker): void {
  let cursor: Element | undefined;
  addEventListener("pointerdown", () => (cursor = undefined), true);

  function handle(event: KeyboardEvent): boolean {
    if (isModeShortcut(event)) {
      picker.toggleMode();
      return true;
    }
    if (!picker.annotating || event.isComposing || event.ctrlKey || event.metaKey) return false;
    const [focused] = event.composedPath();
    const onBody = !(focused instanceof Element) || focused === document.body;
    if (event.key === "Enter" && event.altKey && !onBody) {
      picker.pick(focused);
      return true;
    }
    const panelKey = panelKeyOf(event);
    if (panelKey) picker.pressPanelKey(panelKey);
    if (!onBody && claimOn(event.composedPath()) === "page") return false;
    if (pinStep(event)) picker.stepPin(pinStep(event));
    if (event.key === "Escape" || event.key === "Tab") {
      cursor = undefined;
      picker.hover(undefined);
      picker.dismiss();
    }
    if (event.key === "Enter") {
      if (picker.pickSelection()) return true;
      if (cursor) picker.pick(cursor);
      return cursor !== undefined;
    }
    if (event.altKey && !event.shiftKey && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      cursor = step(cursor, event.key === "ArrowDown") ?? cursor;
      if (cursor) moveTo(cursor);
      picker.hover(cursor, true);
      return true;
    }
    // Browsers extend a selection by themselves, but will not start one outside a text field.
    if (cursor && event.shiftKey && event.key === "ArrowRight" && getSelection()?.isCollapsed) {
      getSelection()?.modify("extend", "forward", "character");
      return true;
    }
    return false;
  }

  addEventListener(
    "keydown",
    (event) => {
      if (!handle(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}

function moveTo(element: Element): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  getSelection()?.collapse(element, 0);
}

/** The next block in either direction. With no cursor yet, the first one in view. */
function step(from: Element | undefined, forward: boolean): Element | undefined {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT);
  if (from?.isConnected) walker.currentNode = from;
  const next = () => (forward || !from ? walker.nextNode() : walker.previousNode());
  for (let node = next(); node instanceof Element; node = next()) {
    if (isStop(node) && (from || node.getBoundingClientRect().top >= 0)) return node;
  }
  return undefined;
}

function isStop(element: Element): boolean {
  if (!isRendered(element)) return false;
  if (element.matches("img, svg, canvas, video, audio, td, th, rect, circle, ellipse, polygon")) return true;
  const hasOwnWords = (node: Node) =>
    node instanceof Text ? node.data.trim() : node instanceof Element && isInline(node) && node.textContent?.trim();
  return !isInline(element) && [...element.childNodes].some(hasOwnWords);
}

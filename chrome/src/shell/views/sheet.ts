// On a narrow screen the panel is a sheet that rises from a dock.
import type { App } from "../../app.ts";
import { bind, button, h } from "../../core/dom.ts";
import { send } from "../../notes/views/send.ts";
import { icon } from "../../ui/icons.ts";
import { urgencyOf } from "../turn.ts";

/** How far a thumb must travel to mean a swipe. */
const swipeDistance = 32;

/** What the panel's header gains there: a stress on whose turn it is, the handle that covers it, and a way to send. */
export function dock(app: App, sheet: HTMLElement): HTMLElement[] {
  const { connection, review, panel, notes } = app;
  bind(sheet, { "data-urgency": () => (connection.isDown.value ? "quiet" : urgencyOf(review.status.value)) });
  const queuedCount = () => notes.queue.value.length;
  const count = h("span", { class: "count", "aria-hidden": "true" }, () => String(queuedCount()));
  const hidden = () => panel.isOpen.value || notes.isClosed.value || queuedCount() === 0;
  const sendQueue = () => send(app, { withMessage: false });
  const sendButton = button({ class: "button primary dock-send", hidden }, sendQueue, icon("send"), "Send", count);

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) panel.uncoverPage();
  });
  return [sendingBadge(app), handle(app, sheet), sendButton];
}

/** Dims the page under the open sheet. */
export function scrim({ panel }: App): HTMLElement {
  const hidden = () => !panel.isOpen.value || panel.drawer.value !== undefined;
  return h("div", { class: "scrim", hidden, onclick: () => panel.setOpen(false) });
}

/** The server's status cannot know of a send that has not reached it. */
function sendingBadge({ notes }: App): HTMLElement {
  return h("span", { class: "badge dock-sending", role: "status" }, () => {
    const count = notes.unsent.value.filter((note) => note.sending).length;
    return count > 0 ? `Sending ${count}…` : "";
  });
}

/** An open sheet follows the thumb down. A tap acts as the finger lifts, since browsers drop a click after a swipe. */
function handle({ panel }: App, sheet: HTMLElement): HTMLElement {
  const attributes = { class: "dock", "aria-label": "Conversation", "aria-expanded": () => String(panel.isOpen.value) };
  const element = button(attributes, () => panel.toggle(), icon("chevron"));
  let startY: number | undefined;

  function travelOf({ changedTouches: [touch] }: TouchEvent): number {
    return touch && startY !== undefined ? touch.clientY - startY : 0;
  }

  element.addEventListener("touchstart", ({ touches }) => (startY = touches[0]?.clientY), { passive: true });
  element.addEventListener("touchmove", (event) => {
    event.preventDefault();
    if (panel.isOpen.value) sheet.style.translate = `0 ${Math.max(0, travelOf(event))}px`;
  });
  element.addEventListener("touchcancel", () => (sheet.style.translate = ""));
  element.addEventListener("touchend", (event) => {
    const isRepeat = event.defaultPrevented;
    // The click would land on whatever has risen under the finger.
    event.preventDefault();
    sheet.style.translate = "";
    const travel = travelOf(event);
    if (Math.abs(travel) > swipeDistance) panel.setOpen(travel < 0);
    else if (!isRepeat) panel.toggle();
  });
  return element;
}

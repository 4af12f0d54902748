// On a narrow screen the panel is a sheet that rises from a dock.
import type { App } from "../../app.ts";
import { button, classes, h } from "../../core/dom.ts";
import { computed, effect, type ReadonlySignal, signal } from "../../core/signals.ts";
import { plural } from "../../core/text.ts";
import { send } from "../../notes/views/send.ts";
import { taskWords } from "../../tasks/task.ts";
import { icon } from "../../ui/icons.ts";

/** How far a thumb must travel to mean a swipe. */
const swipeDistance = 32;

/** What the panel's header gains there: news, the handle that covers it, and a way to send. */
export function dock(app: App, sheet: HTMLElement): HTMLElement[] {
  const { panel, notes, threads, tasks } = app;
  const hasUnread = followUnread(app);
  const queuedCount = () => notes.queue.value.length;
  const otherNews = computed(() => newsOf(app, hasUnread.value));
  const isAsking = () => threads.questionCount.value > 0 || tasks.trouble.value !== undefined;

  // The size of the queue is in the badge, or on the button when the badge has something else to say.
  const badge = h(
    "span",
    { class: () => classes("badge queue-count", isAsking() && "asking"), role: "status" },
    () => otherNews.value ?? (queuedCount() > 0 ? `${queuedCount()} queued` : ""),
  );
  const count = h("span", { class: "count", "aria-hidden": "true" }, () => (otherNews.value ? `${queuedCount()}` : ""));
  const hidden = () => panel.isOpen.value || notes.isClosed.value || queuedCount() === 0;
  const sendQueue = () => send(app, { withMessage: false });
  const sendButton = button({ class: "button primary dock-send", hidden }, sendQueue, icon("send"), "Send", count);

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) panel.uncoverPage();
  });
  return [badge, handle(app, sheet), sendButton];
}

/** Dims the page under the open sheet. */
export function scrim({ panel }: App): HTMLElement {
  const hidden = () => !panel.isOpen.value || panel.drawer.value !== undefined;
  return h("div", { class: "scrim", hidden, onclick: () => panel.setOpen(false) });
}

/** Whether a reply has come since this tab connected, and since the sheet was last up. */
function followUnread({ review, panel }: App): ReadonlySignal<boolean> {
  const readCount = signal<number>();
  effect(() => {
    if (!review.isSynced.value) return;
    if (panel.isOpen.value || readCount.peek() === undefined) readCount.value = review.replies.value.length;
  });
  return computed(() => review.replies.value.length > (readCount.value ?? Infinity));
}

/** What matters more than the size of the queue, if anything. */
function newsOf({ notes, threads, tasks }: App, hasUnread: boolean): string | undefined {
  const questionCount = threads.questionCount.value;
  if (questionCount > 0) return plural(questionCount, "question");
  if (notes.queue.value.length === 0) {
    const sendingCount = notes.unsent.value.filter((note) => note.sending).length;
    if (sendingCount > 0) return `Sending ${sendingCount}…`;
    const trouble = tasks.trouble.value;
    if (trouble) return taskWords[trouble.state];
  }
  return hasUnread ? "New reply" : undefined;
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
    // The click would land on whatever has risen under the finger.
    event.preventDefault();
    sheet.style.translate = "";
    const travel = travelOf(event);
    if (Math.abs(travel) > swipeDistance) panel.setOpen(travel < 0);
    else panel.toggle();
  });
  return element;
}

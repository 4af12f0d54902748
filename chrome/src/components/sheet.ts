// On a narrow screen the conversation is a sheet that rises from a dock.
import type { App } from "../app.ts";
import { narrowScreen } from "../services/tab.ts";
import { queueOf, unsentOf } from "../store/notes.ts";
import { isClosed, type State } from "../store/state.ts";
import { taskWords, troubleOf } from "../store/tasks.ts";
import { questionCount } from "../store/threads.ts";
import { button, h, plural, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { send } from "./send.ts";

/** How far a thumb must travel to mean a swipe. */
const swipe = 32;

const sendingCount = (state: State) => unsentOf(state).filter((note) => note.sending).length;

/** What the panel's header gains there: news, a way to send, and the handle that covers it. */
export function dock(app: App, panel: HTMLElement): HTMLElement[] {
  const { store } = app;
  const news = h("span", { class: "badge queue-count", role: "status" });
  const count = h("span", { class: "count", "aria-hidden": "true" });
  const sendNow = button(
    "button primary dock-send",
    () => send(app, { withMessage: false }),
    icon("send"),
    "Send",
    count,
  );
  const handle = handleOf(panel, (panelOpen = !store.state.panelOpen) => store.update({ panelOpen }));

  let repliesRead: number | undefined;
  function newsOf(state: State): string {
    const [questions, queued] = [questionCount(state), queueOf(state).length];
    const unread = state.replies.length - (repliesRead ?? Infinity);
    if (questions > 0) return plural(questions, "question");
    const [trouble, sending] = [troubleOf(state), sendingCount(state)];
    if (sending > 0 && queued === 0) return `Sending ${sending}…`;
    if (trouble && queued === 0) return taskWords(trouble);
    return unread > 0 ? "New reply" : queued > 0 ? `${queued} queued` : "";
  }
  store.watch(
    (state) => [
      state.panelOpen,
      queueOf(state).length,
      questionCount(state),
      state.replies,
      troubleOf(state),
      sendingCount(state),
      isClosed(state),
    ],
    (state) => {
      if (state.synced && (state.panelOpen || repliesRead === undefined)) repliesRead = state.replies.length;
      handle.setAttribute("aria-expanded", String(state.panelOpen));
      news.classList.toggle("asking", questionCount(state) > 0 || troubleOf(state) !== undefined);
      setText(news, newsOf(state));
      setText(count, newsOf(state).endsWith("queued") ? "" : String(queueOf(state).length));
      sendNow.hidden = state.panelOpen || isClosed(state) || queueOf(state).length === 0;
    },
  );
  addEventListener("keydown", (event) => {
    const isForSheet = event.key === "Escape" && narrowScreen.matches && !document.querySelector("dialog[open]");
    if (isForSheet) store.update({ panelOpen: false });
  });
  return [news, handle, sendNow];
}

/** An open sheet follows the thumb down. A tap acts as the finger lifts: browsers drop the click that follows a swipe. */
function handleOf(panel: HTMLElement, setOpen: (open?: boolean) => void): HTMLElement {
  let from: number | undefined;
  const handle = button("dock", () => setOpen(), icon("chevron"));
  handle.setAttribute("aria-label", "Conversation");
  handle.addEventListener("touchstart", ({ touches }) => (from = touches[0]?.clientY), { passive: true });
  const travelOf = ({ changedTouches: [touch] }: TouchEvent) =>
    touch && from !== undefined ? touch.clientY - from : 0;
  handle.addEventListener("touchmove", (event) => {
    event.preventDefault();
    if (!panel.classList.contains("closed")) panel.style.translate = `0 ${Math.max(0, travelOf(event))}px`;
  });
  handle.addEventListener("touchcancel", () => (panel.style.translate = ""));
  handle.addEventListener("touchend", (event) => {
    // The click would land on whatever has risen under the finger.
    event.preventDefault();
    panel.style.translate = "";
    setOpen(Math.abs(travelOf(event)) > swipe ? travelOf(event) < 0 : undefined);
  });
  return handle;
}

/** Dims the page under the open sheet. */
export function scrim({ store }: App): HTMLElement {
  const element = h("div", { class: "scrim", onclick: () => store.update({ panelOpen: false }) });
  store.watch(
    (state) => [state.panelOpen, state.drawer],
    (state) => (element.hidden = !state.panelOpen || state.drawer !== undefined),
  );
  return element;
}

import type { App } from "../../app.ts";
import { bind, classes, h } from "../../core/dom.ts";
import { recall, remember } from "../../core/remembered.ts";
import { computed, signal } from "../../core/signals.ts";
import { issuesDrawer } from "../../layout/views/drawer.ts";
import { checkBar } from "../../notes/views/check-bar.ts";
import { composer } from "../../notes/views/composer.ts";
import { conversation } from "../../notes/views/conversation.ts";
import { toolbar } from "../../notes/views/toolbar.ts";
import type { AgentState } from "../../protocol.ts";
import { presenceWords } from "../../review/review.ts";
import { taskStrip } from "../../tasks/views/strip.ts";
import { listenToKeys } from "./keys.ts";
import { dock } from "./sheet.ts";

const widths = { least: 300, usual: 372, most: 720, step: 24 };

/** The conversation: beside the page on a wide screen, and a sheet over it on a narrow one. */
export function sidePanel(app: App): HTMLElement {
  const { boot, panel } = app;
  const element = h("aside", {
    id: "panel",
    class: () => classes("panel", !panel.isOpen.value && "closed"),
    "aria-labelledby": "panel-title",
  });
  const title = h("h2", { id: "panel-title" }, "Conversation");
  const messages = conversation(app);
  bind(messages, { hidden: () => panel.drawer.value !== undefined });
  element.append(
    resizer(),
    h("div", { class: "panel-header" }, title, presenceLine(app), ...dock(app, element)),
    toolbar(app),
    checkBar(app),
    messages,
    issuesDrawer(app),
  );
  if (!boot.guest) element.append(taskStrip(app, messages));
  element.append(composer(app));
  listenToKeys(app, element);
  return element;
}

/** The words say whose turn it is, and the dot whether an agent is there. */
function presenceLine(app: App): HTMLElement {
  const presence = computed(() => presenceOf(app));
  const attributes = {
    class: "presence",
    role: "status",
    title: () => presenceWords(app.review.presence.value),
    "data-state": () => presence.value.state,
    "data-turn": () => app.review.status.value.turn,
  };
  return h("p", attributes, () => presence.value.words);
}

function presenceOf({ connection, review }: App): { state: AgentState | "offline"; words: string } {
  const link = connection.state.value;
  const { words, reason, presence } = review.status.value;
  if (review.endedBy.value) return { state: "waiting", words };
  if (link === "connecting" && !review.isSynced.value) return { state: "waiting", words: "Connecting" };
  if (link === "refused") return { state: "offline", words: "Link no longer works" };
  if (link === "lost" || link === "stopped") return { state: "offline", words: "Offline" };

  if (reason === "idle" && review.wakes.value) return { state: "listening", words: "Send starts the agent" };
  const isExternal = presence.state === "listening" && presence.owner;
  return { state: presence.state, words: isExternal ? `${words} · ${presenceWords(presence)}` : words };
}

function resizer(): HTMLElement {
  const width = signal(widths.usual);
  const resize = (wanted: number) => (width.value = Math.round(Math.max(widths.least, Math.min(wanted, widths.most))));
  resize(Number(recall("localStorage", "panel-width")) || widths.usual);
  width.subscribe((pixels) => {
    // Changes stands in the same column.
    document.body.style.setProperty("--width", `${pixels}px`);
    remember("localStorage", "panel-width", pixels);
  });

  const handle = h("div", {
    class: "resizer",
    role: "separator",
    tabindex: "0",
    "aria-label": "Width of the panel",
    "aria-orientation": "vertical",
    "aria-valuemin": String(widths.least),
    "aria-valuemax": String(widths.most),
    "aria-valuenow": () => String(width.value),
    ondblclick: () => resize(widths.usual),
  });
  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) resize(innerWidth - event.clientX);
  });
  handle.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: widths.step, ArrowRight: -widths.step }[event.key];
    if (step) resize(width.value + step);
  });
  return handle;
}

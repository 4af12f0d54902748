import type { App } from "../app.ts";
import { recall, remember } from "../services/remembered.ts";
import type { State } from "../store/state.ts";
import { isActive, taskWords } from "../store/tasks.ts";
import { changesDrawer } from "./changes.ts";
import { composer } from "./composer.ts";
import { conversation } from "./conversation.ts";
import { h, setText } from "./dom.ts";
import { issuesDrawer } from "./issues.ts";
import { presenceWords } from "./receipts.ts";
import { dock } from "./sheet.ts";
import { taskStrip } from "./task.ts";

const widths = { least: 300, usual: 372, most: 720, step: 24 };

/** The conversation: beside the page on a wide screen, and a sheet over it on a narrow one. */
export function panel(app: App): HTMLElement {
  const { store } = app;
  const presence = h("p", { class: "presence", role: "status" });
  const element = h("aside", { id: "panel", class: "panel", "aria-labelledby": "panel-title" });
  const title = h("h2", { id: "panel-title" }, "Conversation");
  const header = h("div", { class: "panel-header" }, title, presence, ...dock(app, element));
  const [messages, changes, issues] = [conversation(app), changesDrawer(app), issuesDrawer(app)];
  store.watch(
    (state) => [state.drawer],
    ({ drawer }) =>
      ([messages.hidden, changes.hidden, issues.hidden] = [
        drawer !== undefined,
        drawer !== "changes",
        drawer !== "issues",
      ]),
  );
  element.append(
    resizer(element),
    header,
    messages,
    changes,
    issues,
    ...(store.state.guest ? [] : [taskStrip(app)]),
    composer(app),
  );

  store.watch(
    (state) => [state.presence, state.connection, state.endedBy, state.task, state.wakes],
    (state) => {
      const [kind, words] = presenceOf(state);
      presence.dataset.state = kind;
      setText(presence, words);
    },
  );
  store.watch(
    (state) => [state.panelOpen],
    (state) => element.classList.toggle("closed", !state.panelOpen),
  );
  return element;
}

function presenceOf({ presence, connection, endedBy, synced, task, wakes }: State): [kind: string, words: string] {
  if (endedBy) return ["waiting", "Ended"];
  if (!synced && connection === "connecting") return ["waiting", "Connecting"];
  if (connection === "refused") return ["offline", "Link no longer works"];
  if (connection !== "open" && connection !== "connecting") return ["offline", "Offline"];
  if (task && isActive(task) && presence.state === "waiting") return ["waiting", taskWords(task)];
  if (wakes && presence.state === "waiting") return ["listening", "Send starts the agent"];
  return [presence.state, presenceWords(presence)];
}

function resizer(panel: HTMLElement): HTMLElement {
  const handle = h("div", {
    class: "resizer",
    role: "separator",
    tabindex: "0",
    "aria-label": "Width of the panel",
    "aria-orientation": "vertical",
    "aria-valuemin": String(widths.least),
    "aria-valuemax": String(widths.most),
  });
  let width = widths.usual;

  function resize(wanted: number): void {
    width = Math.round(Math.max(widths.least, Math.min(wanted, widths.most)));
    panel.style.setProperty("--width", `${width}px`);
    handle.setAttribute("aria-valuenow", String(width));
    remember("localStorage", "panel-width", width);
  }

  resize(Number(recall("localStorage", "panel-width")) || widths.usual);
  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener(
    "pointermove",
    (event) => handle.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX),
  );
  handle.addEventListener("dblclick", () => resize(widths.usual));
  handle.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: widths.step, ArrowRight: -widths.step }[event.key];
    if (step) resize(width + step);
  });
  return handle;
}

import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { button, h, setText } from "../../core/dom.ts";
import { computed, effect } from "../../core/signals.ts";
import type { Timer } from "../../core/time.ts";
import { showFailure } from "../../ui/dialog.ts";
import { icon } from "../../ui/icons.ts";
import { isActive } from "../task.ts";
import { confirmStart, handOff } from "./dialogs.ts";
import { stripWords } from "./words.ts";

/** In a lower window than this, the log would crowd out the conversation. */
const heightForLog = 520;

/**
 * The strip above the message box: what the started agent is doing, or how to get notes to one. `focusFallback` takes
 * the focus from a control that hides.
 */
export function taskStrip(app: App, focusFallback: HTMLElement): HTMLElement {
  const { connection, sending, tasks } = app;
  const words = stable(() => stripWords(app));
  const showing = stable(() => ({
    strip: tasks.current.value !== undefined || tasks.isOffered.value,
    cancel: isActive(tasks.current.value) && connection.isOpen.value,
    handOff: tasks.isOffered.value,
    start: tasks.isOffered.value && Boolean(tasks.hasCommand.value),
    log: Boolean(tasks.current.value?.log),
  }));
  const cancel = () => tasks.cancel().catch((error) => showFailure("The agent was not cancelled", error));

  const cancelLook = { class: "button", hidden: () => !showing.value.cancel };
  // While there is something to send, Send to Agent is the one filled button.
  const leading = () => (sending.hasSomething.value ? "button" : "button primary");
  const startLook = { class: leading, hidden: () => !showing.value.start };
  const handOffLook = {
    class: () => (tasks.hasCommand.value ? "button quiet" : leading()),
    hidden: () => !showing.value.handOff,
  };
  const element = h("section", {
    class: "task",
    "aria-label": "Agent",
    hidden: () => !showing.value.strip,
    "data-state": () => words.value.state,
  });
  element.append(
    h(
      "div",
      { class: "task-words", role: "status" },
      h("strong", {}, () => words.value.title),
      h("p", {}, () => words.value.detail),
    ),
    h("div", { class: "task-tools" }, clock(app), button(cancelLook, cancel, "Cancel")),
    logBox(app, () => !showing.value.log),
    h(
      "div",
      { class: "actions" },
      button(handOffLook, () => handOff(app), "Hand off"),
      button(startLook, () => confirmStart(app), icon("agent"), "Start agent"),
    ),
  );
  showing.subscribe(() => {
    const focused = document.activeElement;
    if (element.contains(focused) && !focused?.checkVisibility()) focusFallback.focus();
  });
  return element;
}

function clock({ connection, tasks }: App): HTMLElement {
  const element = h("span", { role: "timer" });
  effect(() => {
    const task = tasks.current.value;
    const runsSince = task?.state === "running" && connection.isOpen.value ? task.heardAt : undefined;
    let timer: Timer | undefined;
    function tick(): void {
      const isRunning = runsSince !== undefined;
      const elapsed = (task?.elapsed_ms ?? 0) + (isRunning ? Date.now() - runsSince : 0);
      setText(element, isRunning || elapsed >= 1000 ? asClock(elapsed) : "");
      if (isRunning) timer = setTimeout(tick, 1000 - (elapsed % 1000));
    }
    tick();
    return () => clearTimeout(timer);
  });
  return element;
}

function asClock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The end of the agent's output. It opens by itself when a run starts or goes wrong. */
function logBox({ tasks }: App, hidden: () => boolean): HTMLElement {
  const log = h("pre", { tabindex: "0", role: "group", "aria-label": "Log of the agent" });
  const scrollToEnd = () => (log.scrollTop = log.scrollHeight);
  const element = h("details", { hidden, ontoggle: scrollToEnd }, h("summary", {}, "Log"), log);

  const stage = stable(() => ({ id: tasks.current.value?.id, state: tasks.current.value?.state }));
  stage.subscribe(({ state }) => {
    const isWorthReading = state === "running" || state === "failed" || state === "timeout";
    element.open = isWorthReading && innerHeight > heightForLog;
  });
  computed(() => tasks.current.value?.log ?? "").subscribe((text) => {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
    setText(log, text);
    if (isAtEnd) scrollToEnd();
  });
  return element;
}

// The strip above the composer: what the started agent is doing, or how to get notes to one.
import type { AgentPlan, Task, TaskRequest } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import type { State } from "../store/state.ts";
import { currentTask, isActive, taskWords, unansweredOf } from "../store/tasks.ts";
import { asSentence, button, h, plural, setText } from "./dom.ts";
import { confirmStart, handOff } from "./handoff.ts";
import { icon } from "./icons.ts";
import { timeOf } from "./receipts.ts";
import { showFailure } from "./sharing.ts";

/** Between two polls nobody listens for a moment. */
const settle = 700;
/** An agent counts as working for ten minutes. After two of silence, another is offered. */
const workingLeftWhenQuiet = 8 * 60_000;

/** How long until the offer of an agent is due, if nothing else happens. */
function offerIn(state: State): number | undefined {
  const { presence, task, connection } = state;
  const notes = unansweredOf(state);
  if (connection !== "open" || presence.state === "listening" || notes.length === 0) return undefined;
  if (task && isActive(task)) {
    return task.state === "awaiting_user" && notes.some((note) => !note.seen_at) ? 0 : undefined;
  }
  if (presence.state === "waiting" || notes.some((note) => !note.seen_at)) return currentTask(state) ? 0 : settle;
  return Math.max(0, (presence.expires_in_ms ?? 0) - workingLeftWhenQuiet);
}

/** Why notes that would start the agent by themselves have not. */
function whyHeld(state: State): string | undefined {
  const isTheirs = unansweredOf(state).some((note) => !note.seen_at && (note.author || note.from_page));
  const wouldStart = state.wakes || state.task?.state === "awaiting_user";
  return isTheirs && wouldStart ? "A note from a guest or from the page needs your go-ahead." : undefined;
}

function offerWords(state: State): [title: string, detail: string] {
  const notes = unansweredOf(state);
  const unseen = notes.filter((note) => !note.seen_at).length;
  if (unseen === 0) return ["The agent has gone quiet", `It took ${plural(notes.length, "note")} and has not replied.`];
  const detail = whyHeld(state) ?? (state.presence.state === "working" ? "The agent has not come back for more." : "");
  return [`${plural(unseen, "note")} ${unseen === 1 ? "waits" : "wait"} for an agent`, detail];
}

function detailOf({ state, place, deadline, reason = "", notes }: Task, all: State): string {
  if (state === "pending") return `Number ${place} in line. Two agents run at a time.`;
  if (state === "awaiting_user") return whyHeld(all) ?? `It goes on when you reply, until ${timeOf(deadline ?? 0)}.`;
  if (state === "running") return "";
  const gaveBack = unansweredOf(all).some(({ id = 0, seen_at }) => notes.includes(id) && !seen_at);
  return `${asSentence(reason)}${gaveBack ? " Its notes are back in the queue." : ""}`;
}

function asClock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function taskStrip(app: App): HTMLElement {
  const { store, api } = app;
  const [title, detail, clock] = [h("strong"), h("p"), h("span", { role: "timer" })];
  const log = h("pre", { tabindex: "0", role: "group", "aria-label": "Log of the agent" });
  const logBox = h("details", {}, h("summary", {}, "Log"), log);
  const cancel = button("button", () => void cancelTask(), "Cancel");
  const start = button("button primary", () => void confirmStart(app), icon("agent"), "Start agent");
  const hand = button("button", () => void handOff(app), "Hand off");
  const element = h(
    "section",
    { class: "task", "aria-label": "Agent", hidden: true },
    h("div", { class: "task-words", role: "status" }, title, detail),
    h("div", { class: "task-tools" }, clock, cancel),
    logBox,
    h("div", { class: "actions" }, hand, start),
  );
  let [offered, hasCommand, stage] = [false, undefined as boolean | undefined, ""];
  let [due, ticking]: (ReturnType<typeof setTimeout> | undefined)[] = [];

  let lastWait: number | undefined;

  async function cancelTask(): Promise<void> {
    cancel.disabled = true;
    const request: TaskRequest = { id: store.state.task?.id ?? 0, cancel: true };
    await api.post("task", request).catch((error) => showFailure("The agent was not cancelled", error));
    cancel.disabled = false;
  }

  // The command is set in a terminal, so it is asked for again when the person comes back from one.
  async function askForCommand(): Promise<void> {
    const plan = await api.get<AgentPlan>("agent").catch(() => undefined);
    hasCommand = Boolean(plan?.command);
    draw();
  }
  addEventListener("focus", () => offered && askForCommand());

  function drawClock(): void {
    const task = currentTask(store.state);
    const isRunning = task?.state === "running" && store.state.connection === "open";
    const elapsed = (task?.elapsed_ms ?? 0) + (isRunning ? Date.now() - task.heardAt : 0);
    setText(clock, isRunning || elapsed >= 1000 ? asClock(elapsed) : "");
    clearTimeout(ticking);
    if (isRunning) ticking = setTimeout(drawClock, 1000 - (elapsed % 1000));
  }

  function draw(): void {
    const { state } = store;
    const task = currentTask(state);
    const offers = offered && hasCommand !== undefined;
    const isUnknown = task?.state === "running" && state.connection !== "open";
    const [heading, words] = task ? [taskWords(task), detailOf(task, state)] : offerWords(state);
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !task && !offers;
    element.dataset.state = isUnknown ? "unknown" : (task?.state ?? "offer");
    setText(title, isUnknown ? "Agent is out of reach" : heading);
    setText(detail, words);
    [cancel.hidden, start.hidden] = [!isActive(task) || state.connection !== "open", !offers || !hasCommand];
    [hand.hidden, logBox.hidden] = [!offers, !task?.log];
    hand.className = hasCommand ? "button quiet" : "button primary";
    if (stage !== `${task?.id} ${task?.state}`)
      logBox.open = innerHeight > 520 && ["running", "failed", "timeout"].includes(task?.state ?? "");
    stage = `${task?.id} ${task?.state}`;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
    setText(log, task?.log ?? "");
    if (atEnd) log.scrollTop = log.scrollHeight;
    if (hadFocus && !document.activeElement?.checkVisibility())
      document.querySelector<HTMLElement>(".conversation")?.focus();
    drawClock();
  }

  function offer(isDue: boolean): void {
    if (isDue && !offered) void askForCommand();
    offered = isDue;
    draw();
  }
  logBox.addEventListener("toggle", () => (log.scrollTop = log.scrollHeight));
  store.watch(
    (state) => [state.task, state.presence, state.notes, state.connection],
    (state) => {
      const wait = offerIn(state);
      // Typing brings updates too, which must neither put the offer off nor take it away.
      if (wait === settle && (offered || lastWait === settle)) return draw();
      lastWait = wait;
      clearTimeout(due);
      if (wait) due = setTimeout(() => offer(true), wait);
      offer(wait === 0);
    },
  );
  return element;
}

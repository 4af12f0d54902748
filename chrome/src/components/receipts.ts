import type { Note, Presence } from "../../../sdk/src/protocol/index.ts";
import type { State } from "../store/state.ts";
import { h } from "./dom.ts";
import { type IconName, icon } from "./icons.ts";

// Made when first needed: making one takes longer than the rest of the page's start.
let clock: Intl.DateTimeFormat | undefined;
let calendar: Intl.DateTimeFormat | undefined;

export function timeOf(at: number): string {
  clock ??= new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
  calendar ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (new Date(at).toDateString() === new Date().toDateString() ? clock : calendar).format(at);
}

export function presenceWords({ state, owner }: Presence): string {
  if (state === "listening") return owner ? `External listener: ${owner}` : "Agent is listening";
  return state === "working" ? "Agent is working" : "No agent listening";
}

/** Why a sent note has not reached the agent. */
export function whyUnseen({ presence, connection, task, wakes }: State): string {
  if (connection !== "open") return "Saved. It is delivered when Lavish is back.";
  if (presence.state === "listening") return "Delivering…";
  if (task?.state === "running") return "The agent is busy; this is for its next run.";
  if (task?.state === "pending" || task?.state === "awaiting_user") return "This is for the agent's next run.";
  if (wakes && presence.state === "waiting") return "This waits for you to start the agent.";
  return presence.state === "working"
    ? "The agent is busy; it gets this on its next poll."
    : "No agent is listening; this waits for the next poll.";
}

export function receipts(note: Note): HTMLElement {
  const steps: [IconName, string, number | undefined][] = [
    ["seen", "Seen", note.seen_at],
    ["working", "Working", note.working_at],
    ["done", note.outcome && note.outcome !== "done" ? "Replied" : "Done", note.done_at],
  ];
  const drawn = steps.map(([name, label, at]) => {
    const said = at ? `${label} at ${timeOf(at)}` : `Not ${label.toLowerCase()}${note.done_at ? "" : " yet"}`;
    return h(
      "span",
      { class: at ? "receipt lit" : "receipt", role: "img", "aria-label": said, title: said },
      icon(name),
      label,
    );
  });
  return h("span", { class: "receipts" }, ...drawn);
}

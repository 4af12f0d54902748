// How far a sent note has come.
import type { App } from "../../app.ts";
import { h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import type { Note } from "../../protocol.ts";
import { type IconName, icon } from "../../ui/icons.ts";

export function receipts(note: Note): HTMLElement {
  function receipt(name: IconName, label: string, at: number | undefined): HTMLElement {
    const missing = `Not ${label.toLowerCase()}${note.done_at ? "" : " yet"}`;
    const said = at ? `${label} at ${formatTime(at)}` : missing;
    const attributes = { class: at ? "receipt lit" : "receipt", role: "img", "aria-label": said, title: said };
    return h("span", attributes, icon(name), label);
  }

  const isOnlyReplied = note.outcome && note.outcome !== "done";
  return h(
    "span",
    { class: "receipts" },
    receipt("seen", "Seen", note.seen_at),
    receipt("working", "Working", note.working_at),
    receipt("done", isOnlyReplied ? "Replied" : "Done", note.done_at),
  );
}

/** Why a sent note has not reached the agent. */
export function whyUnseen({ connection, review }: App): string {
  if (!connection.isOpen.value) return "Saved. It is delivered when Lavish is back.";
  const agent = review.presence.value.state;
  const task = review.task.value?.state;
  if (agent === "listening") return "Delivering…";
  if (task === "running") return "The agent is busy; this is for its next run.";
  if (task === "pending" || task === "awaiting_user") return "This is for the agent's next run.";
  if (agent === "working") return "The agent is busy; it gets this on its next poll.";
  if (review.wakes.value) return "This waits for you to start the agent.";
  return "No agent is listening; this waits for the next poll.";
}

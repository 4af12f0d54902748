// How far a sent note has come.
import type { App } from "../../app.ts";
import { h } from "../../core/dom.ts";
import { formatTime } from "../../core/text.ts";
import type { Note, NoteStatus } from "../../protocol.ts";
import { type IconName, icon } from "../../ui/icons.ts";

const marks: Record<NoteStatus, { picture: IconName; label: string }> = {
  draft: { picture: "edit", label: "Draft" },
  queued: { picture: "edit", label: "Queued" },
  sent: { picture: "send", label: "Sent" },
  seen: { picture: "seen", label: "Seen" },
  working: { picture: "working", label: "Working" },
  noted: { picture: "done", label: "Noted" },
  asked: { picture: "doubt", label: "Agent asks" },
  declined: { picture: "remove", label: "Declined" },
  answered: { picture: "answer", label: "Answered" },
  changed: { picture: "done", label: "Changed" },
  unchanged: { picture: "warning", label: "Not changed" },
  unchecked: { picture: "doubt", label: "Unconfirmed" },
};

export function statusLabel(status: NoteStatus): string {
  return marks[status].label;
}

/** A note's one mark. Its name and its tooltip hold the receipts. */
export function statusMark(note: Note): HTMLElement {
  const { picture, label } = marks[note.status];
  const name = `${label}: ${receiptsOf(note).join(", ")}`;
  const attributes = { class: "status-mark", "data-status": note.status, role: "img", "aria-label": name, title: name };
  return h("span", attributes, icon(picture), label);
}

function receiptsOf({ sent_at, seen_at, working_at, done_at, outcome, status }: Note): string[] {
  const isOnlyReplied = status === "answered" || (outcome && outcome !== "done");
  const receipts: [string, number | undefined][] = [
    ["Sent at", sent_at],
    ["Seen at", seen_at],
    [done_at ? "Work began at" : "Working since", working_at],
    [isOnlyReplied ? "Replied at" : "Marked done at", done_at],
  ];
  return receipts.flatMap(([words, at]) => (at ? `${words} ${formatTime(at)}` : []));
}

/** Why a sent note has not reached the agent. */
export function whyUnseen({ connection, review }: App): string {
  if (connection.isRefused.value) return "This link no longer works, so nothing more is known of it here.";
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

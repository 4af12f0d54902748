// What the strip above the message box says.
import type { App } from "../../app.ts";
import { asSentence, formatTime, plural } from "../../core/text.ts";
import type { Task } from "../../protocol.ts";
import { holds, isFromOthers, taskWords } from "../task.ts";

export interface StripWords {
  state: Task["state"] | "unknown" | "offer";
  title: string;
  detail: string;
}

export function stripWords(app: App): StripWords {
  const task = app.tasks.current.value;
  if (!task) return { state: "offer", ...offerWords(app) };
  if (task.state === "running" && !app.connection.isOpen.value) {
    return { state: "unknown", title: "Agent is out of reach", detail: "" };
  }
  return { state: task.state, title: taskWords[task.state], detail: detailOf(app, task) };
}

function offerWords(app: App): Omit<StripWords, "state"> {
  const { undelivered, unanswered } = app.review.status.value.tally;
  if (undelivered === 0) {
    return {
      title: "The agent has gone quiet",
      detail: `It took ${plural(unanswered, "note")} and has not replied.`,
    };
  }
  const isWorking = app.review.presence.value.state === "working";
  return {
    title: `${plural(undelivered, "note")} ${undelivered === 1 ? "waits" : "wait"} for an agent`,
    detail: whyHeld(app) ?? (isWorking ? "The agent has not come back for more." : ""),
  };
}

function detailOf(app: App, task: Task): string {
  const { state, place, deadline = 0, reason = "" } = task;
  if (state === "pending") return `Number ${place} in line. Two agents run at a time.`;
  if (state === "awaiting_user") return whyHeld(app) ?? `It goes on when you reply, until ${formatTime(deadline)}.`;
  if (state === "running") return "";
  const gaveBack = app.review.unanswered.value.some((note) => holds(task, note) && !note.seen_at);
  const status = app.review.status.value;
  const sentences = [
    asSentence(reason),
    gaveBack && "Its notes are back in the queue.",
    status.reason === "answers" && `${status.words}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Why notes that would start the agent by themselves have not. */
function whyHeld({ review }: App): string | undefined {
  const wouldStart = review.wakes.value || review.task.value?.state === "awaiting_user";
  const isHeld = wouldStart && review.unanswered.value.some((note) => !note.seen_at && isFromOthers(note));
  return isHeld ? "A note from a guest or from the page needs your go-ahead." : undefined;
}

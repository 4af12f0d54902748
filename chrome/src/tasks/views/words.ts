// What the strip above the message box says.
import type { App } from "../../app.ts";
import { asSentence, formatTime } from "../../core/text.ts";
import type { Task } from "../../protocol.ts";
import { offerWords } from "../offer.ts";
import { holds, isFromOthers, taskWords } from "../task.ts";

export interface StripWords {
  state: Task["state"] | "unknown" | "offer";
  title: string;
  detail: string;
}

export function stripWords(app: App): StripWords {
  const task = app.tasks.current.value;
  if (!task) {
    const { title, detail } = offerWords(app.review.status.value);
    return { state: "offer", title, detail: whyHeld(app) ?? detail };
  }
  if (task.state === "running" && !app.connection.isOpen.value) {
    return { state: "unknown", title: "Agent is out of reach", detail: "" };
  }
  return { state: task.state, title: taskWords[task.state], detail: detailOf(app, task) };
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

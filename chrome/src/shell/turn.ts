// Which of the server's reasons are worth the person's attention when they are not looking at the panel.
import type { Reason, Status } from "../protocol.ts";

/** "urgent" holds the work up, "news" can wait, and "quiet" asks nothing of the person. */
export type Urgency = "urgent" | "news" | "quiet";

const urgencies: Record<Reason, Urgency> = {
  question: "urgent",
  task_stopped: "urgent",
  undelivered: "urgent",
  answers: "news",
  unanswered: "news",
  new_reply: "news",
  queued: "news",
  listening: "quiet",
  replied: "quiet",
  working: "quiet",
  starting: "quiet",
  idle: "quiet",
  ended: "quiet",
};

export function urgencyOf({ reason }: Status): Urgency {
  return urgencies[reason];
}

/** What stands before the page's name in the tab's title, if anything. */
export function titleNews(status: Status): string | undefined {
  if (urgencyOf(status) === "quiet") return undefined;
  if (status.reason !== "question") return status.words;
  const count = status.tally.questions;
  return `(${count}) ${count === 1 ? "Question" : "Questions"}`;
}

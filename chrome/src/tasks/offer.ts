// When another agent is offered, and in what words. Both follow the server's status, as the panel's header does.
import { plural } from "../core/text.ts";
import type { Status, Task } from "../protocol.ts";
import { isActive } from "./task.ts";

/** Between two polls nobody listens for a moment. */
export const pollGap = 700;
/** An agent counts as working for ten minutes. After two of silence, another is offered. */
const workingLeftWhenQuiet = 8 * 60_000;

/** How long until an agent is to be offered if nothing else happens, or undefined if none is needed. */
export function offerDelay(
  { presence, tally }: Status,
  task: Task | undefined,
  showsTask: boolean,
): number | undefined {
  if (presence.state === "listening" || tally.undelivered + tally.unanswered === 0) return undefined;
  const canResume = task?.state === "awaiting_user" && tally.undelivered > 0;
  if (isActive(task) && !canResume) return undefined;
  if (presence.state === "working") return Math.max(0, (presence.expires_in_ms ?? 0) - workingLeftWhenQuiet);
  return showsTask ? 0 : pollGap;
}

export function offerWords({ presence, tally }: Status): { title: string; detail: string } {
  const { undelivered, unanswered } = tally;
  if (presence.state === "working") {
    return { title: "The agent is taking a while", detail: "If it has stopped, another can take over." };
  }
  if (undelivered === 0) {
    return { title: "The agent has gone quiet", detail: `It has left ${plural(unanswered, "note")} unanswered.` };
  }
  return { title: `${plural(undelivered, "note")} ${undelivered === 1 ? "waits" : "wait"} for an agent`, detail: "" };
}

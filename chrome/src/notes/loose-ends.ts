// What a person should know before they finish a review, in words.
import { plural } from "../core/text.ts";
import type { Tally } from "../protocol.ts";

/** "end" sends no note but the edits that are in the file. The other two send the queue first. */
export type Ending = "end" | "send" | "approve";

/** How things stand at the moment of finishing. */
export interface Facts {
  tally: Tally;
  /** The queued notes, apart from the edits that are in the file. */
  queued: number;
  /** Those edits. They reach the agent however the review ends. */
  applied: number;
  drafts: number;
  hasMessage: boolean;
  /** The notes that were sent, and that the server has not confirmed. */
  sending: number;
  /** Whether an agent is listening, is working, or is started by a send. */
  hasAgent: boolean;
  isOffline: boolean;
  isRefused: boolean;
  onScreen: "current" | "earlier" | "outdated";
}

export interface Section {
  heading: string;
  lines: string[];
}

/** Empty if there is nothing to ask about. */
export function looseEnds(how: Ending, facts: Facts): Section[] {
  const sections = [
    section("Version", how === "approve" && versionLine(facts)),
    section("Still open", ...openLines(facts.tally)),
    section("Not delivered", ...undeliveredLines(facts)),
    section("Goes with your approval", how === "approve" && queueLine(facts)),
    // This is last, since the buttons below it speak of "it" and "them".
    section("Not sent", ...unsentLines(how, facts)),
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

/** How many notes stay unsent unless the person asks for them. */
export function countLeftBehind(how: Ending, { queued, drafts, hasMessage }: Facts): number {
  const message = hasMessage && how !== "send" ? 1 : 0;
  return drafts + message + (how === "end" ? queued : 0);
}

/** What finishing does, whichever button is pressed. */
export function consequence(how: Ending, facts: Facts): string {
  const message = facts.hasMessage ? 1 : 0;
  const going = how === "send" ? facts.queued + message : 0;
  const sentences = [
    going > 0 && `This sends ${plural(going, "note")}.`,
    facts.applied > 0 && "The agent is told of what you applied to the file either way.",
    !facts.hasAgent && !facts.isOffline && "No agent is listening: this waits until one comes back.",
    "The review is then read-only, until you reopen it.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function section(heading: string, ...lines: (string | false)[]): Section {
  return { heading, lines: lines.filter((line) => line !== false) };
}

function versionLine({ onScreen }: Facts): string | false {
  switch (onScreen) {
    case "earlier":
      return "The earlier version is on screen. You would approve the current one.";
    case "outdated":
      return "A newer save is not on screen yet. You would approve that one.";
    case "current":
      return false;
  }
}

function openLines({ questions, answers, unanswered, blocking }: Tally): (string | false)[] {
  return [
    questions > 0 && `${plural(questions, "question")} from the agent`,
    answers > 0 && `${plural(answers, "answer")} that you have not checked`,
    unanswered > 0 && `${plural(unanswered, "note")} that the agent has not answered`,
    blocking > 0 && `${plural(blocking, "note")} ${blocking === 1 ? "is" : "are"} marked as blocking`,
  ];
}

function queueLine({ queued }: Facts): string | false {
  return queued > 0 && plural(queued, "queued note");
}

/** Send & End is itself a request to send the queue and the message, so they are no reason to ask. */
function unsentLines(how: Ending, facts: Facts): (string | false)[] {
  const { drafts, hasMessage } = facts;
  return [
    how === "end" && queueLine(facts),
    drafts > 0 && plural(drafts, "draft"),
    how !== "send" && hasMessage && "The message that you are writing",
  ];
}

function undeliveredLines({ tally, sending, isOffline, isRefused }: Facts): (string | false)[] {
  if (isRefused) return ["This link no longer works, so nothing is sent. What you wrote is kept in this browser."];
  const waiting = tally.undelivered + sending;
  return [
    waiting > 0 && `${plural(waiting, "sent note")} that no agent has received`,
    isOffline && "Lavish is out of reach. This takes effect once it is back, on whatever is saved by then.",
  ];
}

// The questions that stand between a press of End or Approve and the outbox.
import type { App } from "../../app.ts";
import { h } from "../../core/dom.ts";
import { plural } from "../../core/text.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { type Choice, showDialog } from "../../ui/dialog.ts";
import type { ShownNote } from "../note.ts";
import { afterUnqueued } from "./send.ts";

/** "end" sends no note but the edits that are in the file. The other two send the queue first. */
type Ending = "end" | "send" | "approve";

const keepReviewing: Choice = { label: "Keep reviewing", look: "quiet" };

/** Ends the review. It asks first if that would leave words unsent. */
export function endReview(app: App, how: Ending): void {
  if (how === "end") confirmEnd(app, how);
  else afterUnqueued(app, () => confirmEnd(app, how));
}

/** A page may end the review when the person presses something in it. Otherwise they are asked. */
export function endForPage(app: App, byPerson: boolean): void {
  if (app.boot.guest) {
    app.notices.say("Only the owner can end this review.");
  } else if (byPerson) {
    endReview(app, "end");
  } else {
    const end = { label: "End session", act: () => endReview(app, "end") };
    showDialog("This page asks to end the review", h("p", {}, "Its script did so by itself."), [keepReviewing, end]);
  }
}

function confirmEnd(app: App, how: Ending): void {
  const { notes, sending } = app;
  // An edit that is in the file reaches the agent however the review ends, so it is not among those left behind.
  const staysBehind = (note: ShownNote) => !note.sending && !note.applied;
  const left = how === "end" ? notes.unsent.value.filter(staysBehind) : sending.draftsLeftOut();
  if (left.length > 0) {
    warnOfUnsent(app, how, left.length);
  } else if (how === "approve" && narrowScreen.matches) {
    // There the button is a bare tick, next to others, under a thumb.
    showDialog("Approve this page?", h("p", {}, "What is queued is sent, and the review ends."), [
      keepReviewing,
      { label: "Approve and end", look: "primary", act: () => finish(app, how) },
    ]);
  } else {
    finish(app, how);
  }
}

function warnOfUnsent(app: App, how: Ending, count: number): void {
  const approve = how === "approve";
  const them = count === 1 ? "it" : "them";
  const unsent = `${plural(count, how === "end" ? "note" : "draft")} ${count === 1 ? "is" : "are"} not sent.`;
  const sendAll = () => app.sending.send({ end: true, withDrafts: true, approve });
  const hasEdits = app.notes.unsent.value.some((note) => note.applied);
  const edits = hasEdits ? " The agent is told of what you applied to the file either way." : "";
  const warning = `${unsent}${edits} Once the review has ended, only the agent can open it again.`;
  showDialog("End this review?", h("p", {}, warning), [
    keepReviewing,
    { label: `${approve ? "Approve" : "End"} without ${them}`, act: () => finish(app, how) },
    { label: `Send ${them} and ${approve ? "approve" : "end"}`, look: "primary", act: sendAll },
  ]);
}

function finish({ sending }: App, how: Ending): void {
  if (how === "end") sending.end();
  else sending.send({ end: true, approve: how === "approve" });
}

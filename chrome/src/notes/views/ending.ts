// The questions that stand between a press of Approve, End, Send & End or Reopen and the outbox.
import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { h } from "../../core/dom.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { type Choice, type Contents, showDialog, showLiveDialog } from "../../ui/dialog.ts";
import { consequence, countLeftBehind, type Ending, type Facts, looseEnds, type Section } from "../loose-ends.ts";
import { afterUnqueued } from "./send.ts";

const keepReviewing: Choice = { label: "Keep reviewing", look: "quiet" };

const wording: Record<Ending, { title: string; confirm: string }> = {
  end: { title: "End this review?", confirm: "End review" },
  send: { title: "Send, and end this review?", confirm: "Send and end" },
  approve: { title: "Approve this page?", confirm: "Approve and end" },
};

/** The one way to finish. It asks first if something is open, unsent or undelivered. */
export function endReview(app: App, how: Ending): void {
  if (how === "end") confirmEnd(app, how);
  else afterUnqueued(app, "continue", () => confirmEnd(app, how));
}

/**
 * A page may end the review when the person presses something in it. Its button often sends and ends in one go, so
 * then only words that would stay unsent are a reason to ask. A script that acts by itself always needs their consent.
 */
export function endForPage(app: App, byPerson: boolean): void {
  if (app.boot.guest) {
    app.notices.say("Only the owner can end this review.");
  } else if (byPerson && countLeftBehind("end", app.finishing.facts()) === 0) {
    app.finishing.finish("end");
  } else if (byPerson) {
    endReview(app, "end");
  } else {
    const end = { label: "End session", act: () => endReview(app, "end") };
    showDialog("This page asks to end the review", h("p", {}, "Its script did so by itself."), [keepReviewing, end]);
  }
}

/** Opens the review again. It asks first if an agent has been told of the end, or may have been. */
export function reopenReview({ connection, review, finishing }: App): void {
  const isKnown = review.endIsKnown.value;
  const mayBeKnown = connection.isDown.value && review.endedBy.value !== undefined;
  if (!isKnown && !mayBeKnown) {
    finishing.reopen();
    return;
  }
  const news = review.verdict.value ? "has your approval" : "knows that the review has ended";
  const lead = isKnown ? `The agent already ${news}.` : `Lavish is out of reach, and cannot say if the agent ${news}.`;
  const limit = "Reopening does not recall that, or bring the agent back. To stop it, tell it in its own chat.";
  showDialog("Reopen this review?", h("p", {}, `${lead} ${limit}`), [
    { label: "Cancel", look: "quiet" },
    { label: "Reopen anyway", look: "primary", act: finishing.reopen },
  ]);
}

function confirmEnd(app: App, how: Ending): void {
  const { notes, finishing } = app;
  // On a phone these two buttons are next to others, under a thumb.
  const isEasyToMistap = how !== "end" && narrowScreen.matches;
  if (!isEasyToMistap && looseEnds(how, finishing.facts()).length === 0) {
    finishing.finish(how);
    return;
  }
  // The agent may answer, ask or save while the person reads the summary.
  const facts = stable(() => finishing.facts());
  showLiveDialog(() => (notes.isClosed.value ? undefined : summary(app, how, facts.value)));
}

function summary(app: App, how: Ending, facts: Facts): Contents {
  const sections = looseEnds(how, facts).map(sectionList);
  const body = h("div", { class: "loose-ends" }, ...sections, h("p", {}, consequence(how, facts)));
  return { title: wording[how].title, body, choices: [keepReviewing, ...waysToFinish(app, how, facts)] };
}

function sectionList({ heading, lines }: Section): HTMLElement {
  return h("div", {}, h("h3", {}, heading), h("ul", {}, ...lines.map((line) => h("li", {}, line))));
}

function waysToFinish({ finishing }: App, how: Ending, facts: Facts): Choice[] {
  const finish = () => finishing.finish(how);
  const count = countLeftBehind(how, facts);
  if (count === 0) return [{ label: wording[how].confirm, look: "primary", act: finish }];

  const them = count === 1 ? "it" : "them";
  const isApproval = how === "approve";
  const sendAll = () => finishing.finish(how, { withEverything: true });
  return [
    { label: `${isApproval ? "Approve" : "End"} without ${them}`, act: finish },
    { label: `Send ${them} and ${isApproval ? "approve" : "end"}`, look: "primary", act: sendAll },
  ];
}

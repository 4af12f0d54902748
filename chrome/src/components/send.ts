// The checks that stand between a press of Send, End or Approve and the outbox.
import type { App } from "../app.ts";
import type { SendOptions } from "../services/sending.ts";
import { narrowScreen } from "../services/tab.ts";
import { unqueuedOf } from "../store/answers.ts";
import { draftsLeftOut, unsentOf } from "../store/notes.ts";
import { showDialog } from "./dialogs.ts";
import { type Child, h, plural } from "./dom.ts";
import { editList, fieldList } from "./note-words.ts";

/** The states of questions and drawings that the person chose to leave out, so that they are asked once. */
const leftOut = new Set<string>();

/** Points out the questions and whiteboards that were changed and not queued, and then goes on. */
function afterUnqueued({ store, pageAnswers, boards }: App, proceed: () => void): void {
  const answers = unqueuedOf(store.state).filter(({ question, digest }) => !leftOut.has(question + digest));
  const drawings = boards.unqueued().filter(({ title, edits }) => !leftOut.has(title + edits));
  const count = answers.length + drawings.length;
  if (count === 0 || store.state.viewing) {
    proceed();
    return;
  }
  const [them, are] = count === 1 ? ["it", "is"] : ["them", "are"];
  const skip = () => {
    for (const { question, digest } of answers) leftOut.add(question + digest);
    for (const { title, edits } of drawings) leftOut.add(title + edits);
    proceed();
  };
  const include = () => {
    for (const drawing of drawings) drawing.queue();
    if (answers.length === 0) return proceed();
    pageAnswers.include(answers.map(({ question }) => question)).then(proceed, () =>
      store.update({
        problem: "Nothing was sent: the page did not hand over its answers. Try again, or send without them.",
      }),
    );
  };
  const bubble = (title: string, content: Child) =>
    h("div", { class: "bubble" }, h("span", { class: "anchor-label" }, title), content);
  const kinds = [
    answers.length > 0 && plural(answers.length, "answer"),
    drawings.length > 0 && plural(drawings.length, "whiteboard"),
  ];
  showDialog(
    `${kinds.filter(Boolean).join(" and ")} ${are} changed but not queued`,
    h(
      "div",
      { class: "unqueued", tabindex: "0" },
      ...answers.map(({ title, fields }) => bubble(title, fieldList(fields))),
      ...drawings.map(({ title, edits }) => bubble(title, editList(edits))),
    ),
    [
      ["quiet", "Cancel"],
      ["", `Send without ${them}`, skip],
      ["primary", "Include and send", include],
    ],
  );
}

export function send(app: App, options?: SendOptions): void {
  afterUnqueued(app, () => app.sending.send(options));
}

/** Ends the review, with or without a last send. It asks first if that would leave words unsent. */
export function endReview(app: App, how: "end" | "send" | "approve"): void {
  if (how === "end") confirmEnd(app, how);
  else afterUnqueued(app, () => confirmEnd(app, how));
}

/** A page may end the review when the person presses something in it. Otherwise they are asked. */
export function endForPage(app: App, byPerson: boolean): void {
  if (app.boot.guest) {
    app.store.update({ toast: { text: "Only the owner can end this review." } });
    return;
  }
  if (byPerson) {
    endReview(app, "end");
    return;
  }
  showDialog("This page asks to end the review", h("p", {}, "Its script did so by itself."), [
    ["quiet", "Keep reviewing"],
    ["", "End session", () => endReview(app, "end")],
  ]);
}

function confirmEnd({ store, sending }: App, how: "end" | "send" | "approve"): void {
  const [sends, approve] = [how !== "end", how === "approve"];
  const finish = () => (sends ? sending.send({ end: true, approve }) : sending.end());
  const left = (sends ? draftsLeftOut(store.state) : unsentOf(store.state).filter((note) => !note.sending)).length;
  if (left === 0 && approve && narrowScreen.matches) {
    // There the button is a bare tick, next to others, under a thumb.
    showDialog("Approve this page?", h("p", {}, "What is queued is sent, and the review ends."), [
      ["quiet", "Keep reviewing"],
      ["primary", "Approve and end", finish],
    ]);
    return;
  }
  if (left === 0) {
    finish();
    return;
  }
  const [them, are] = left === 1 ? ["it", "is"] : ["them", "are"];
  const warning = `${plural(left, sends ? "draft" : "note")} ${are} not sent. Once the review has ended, only the agent can open it again.`;
  showDialog("End this review?", h("p", {}, warning), [
    ["quiet", "Keep reviewing"],
    ["", `${approve ? "Approve" : "End"} without ${them}`, finish],
    [
      "primary",
      `Send ${them} and ${approve ? "approve" : "end"}`,
      () => sending.send({ end: true, withDrafts: true, approve }),
    ],
  ]);
}

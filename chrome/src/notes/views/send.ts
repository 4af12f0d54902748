// The question that stands between a press of Send and the outbox.
import type { App } from "../../app.ts";
import { type Child, h } from "../../core/dom.ts";
import { plural } from "../../core/text.ts";
import type { ChangedQuestion, Field } from "../../protocol.ts";
import { showDialog } from "../../ui/dialog.ts";
import type { SendOptions } from "../sending.ts";
import type { UnqueuedWork } from "../unqueued.ts";
import { editList, fieldList } from "./note-words.ts";

/** What the buttons promise. An ending may have more to ask before anything is sent. */
type Next = "send" | "continue";

export function send(app: App, options?: SendOptions): void {
  afterUnqueued(app, "send", () => app.sending.send(options));
}

/** Points out the questions and whiteboards that were changed and not queued, and then goes on. */
export function afterUnqueued(app: App, next: Next, proceed: () => void): void {
  app.unqueued.whenKnown((work) => askAbout(app, work, next, proceed));
}

function askAbout({ unqueued }: App, work: UnqueuedWork, next: Next, proceed: () => void): void {
  const { answers, drawings } = work;
  const count = answers.length + drawings.length;
  if (count === 0) {
    proceed();
    return;
  }

  function leaveOut(): void {
    unqueued.leaveOut(work);
    proceed();
  }

  async function include(): Promise<void> {
    if (await unqueued.include(work)) proceed();
  }

  const kinds = [
    answers.length > 0 && plural(answers.length, "answer"),
    drawings.length > 0 && plural(drawings.length, "whiteboard"),
  ];
  const title = `${kinds.filter(Boolean).join(" and ")} ${count === 1 ? "is" : "are"} changed but not queued`;
  const body = h(
    "div",
    { class: "unqueued", tabindex: "0" },
    ...answers.map((answer) => summary(answer.title, fieldList([...answer.fields, ...buttonChosen(answer)]))),
    ...drawings.map((drawing) => summary(drawing.title, editList(drawing.edits))),
  );
  const them = count === 1 ? "it" : "them";
  showDialog(title, body, [
    { label: "Cancel", look: "quiet" },
    { label: next === "send" ? `Send without ${them}` : `Leave ${them} out`, act: leaveOut },
    { label: next === "send" ? "Include and send" : `Include ${them}`, look: "primary", act: include },
  ]);
}

/** Where a question has several buttons, which one goes with it is part of the answer. */
function buttonChosen({ buttons, pressed }: ChangedQuestion): Field[] {
  return pressed === "" || (pressed && buttons.length > 1)
    ? [{ label: "Chose", value: pressed || "Nothing, since the button that you pressed has gone" }]
    : [];
}

function summary(title: string, content: Child): HTMLElement {
  return h("div", { class: "bubble" }, h("span", { class: "anchor-label" }, title), content);
}

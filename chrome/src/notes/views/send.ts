// The question that stands between a press of Send and the outbox.
import type { App } from "../../app.ts";
import { type Child, h } from "../../core/dom.ts";
import { plural } from "../../core/text.ts";
import { showDialog } from "../../ui/dialog.ts";
import type { SendOptions } from "../sending.ts";
import { editList, fieldList } from "./note-words.ts";

export function send(app: App, options?: SendOptions): void {
  afterUnqueued(app, () => app.sending.send(options));
}

/** Points out the questions and whiteboards that were changed and not queued, and then goes on. */
export function afterUnqueued({ unqueued }: App, proceed: () => void): void {
  const work = unqueued.find();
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
    ...answers.map((answer) => summary(answer.title, fieldList(answer.fields))),
    ...drawings.map((drawing) => summary(drawing.title, editList(drawing.edits))),
  );
  showDialog(title, body, [
    { label: "Cancel", look: "quiet" },
    { label: `Send without ${count === 1 ? "it" : "them"}`, act: leaveOut },
    { label: "Include and send", look: "primary", act: include },
  ]);
}

function summary(title: string, content: Child): HTMLElement {
  return h("div", { class: "bubble" }, h("span", { class: "anchor-label" }, title), content);
}

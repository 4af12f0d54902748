import type { App } from "../../app.ts";
import { chips } from "../../attachments/views/chips.ts";
import { imageInput } from "../../attachments/views/image-input.ts";
import { bind, button, classes, h } from "../../core/dom.ts";
import { icon } from "../../ui/icons.ts";
import { problemLine } from "../../ui/problem.ts";
import { textBox } from "../../ui/text-box.ts";
import { hintFor } from "../kinds.ts";
import { isBlank, lengthProblem } from "../note.ts";
import { endReview } from "./ending.ts";
import { kindSwitches, switchesFor } from "./kinds.ts";
import { send } from "./send.ts";

/** The message box, and the buttons that send. */
export function composer(app: App): HTMLElement {
  const { boot, notices, notes, writing, sending, tasks } = app;
  const disabled = () => notes.isClosed.value;
  // One button is filled at a time: with nothing to send, the offer of an agent is the next step.
  const sendLook = () => classes("button", (sending.hasSomething.value || !tasks.isOffered.value) && "primary");

  function placeholder(): string {
    if (notes.isClosed.value) return "This review has ended";
    const plain = notes.queue.value.length > 0 ? "Add a message, or send the queue" : "Write to the agent";
    return hintFor(writing.message.value) ?? plain;
  }

  /** A message by itself needs no count. */
  function countToSend(): string {
    const queued = notes.queue.value.length;
    if (queued === 0) return "";
    const message = writing.message.value;
    return String(message && !isBlank(message) ? queued + 1 : queued);
  }

  const box = textBox({
    label: "Message to the agent",
    placeholder,
    text: () => writing.message.value?.prompt ?? "",
    input: (text) => writing.typeMessage(text),
    enter: () => send(app),
  });
  const images = imageInput(app, () => undefined);
  const kinds = kindSwitches(app, {
    editor: () => undefined,
    note: () => writing.message.value,
    offered: () => (notes.isClosed.value ? [] : switchesFor({})),
  });
  bind(box, { disabled });
  bind(images.picker, { disabled });
  const count = h("span", { class: "count", "aria-hidden": "true" }, countToSend);
  const element = h(
    "div",
    { class: "composer" },
    problemLine(() => lengthProblem(writing.message.value) ?? notices.problem.value),
    chips(app, () => (notes.isClosed.value ? undefined : writing.message.value)),
    // The switches take room from the notes, so they show only once a message is begun.
    h("div", { hidden: () => notes.isClosed.value || !writing.message.value }, kinds.element),
    box,
    h(
      "div",
      { class: "actions" },
      images.picker,
      !boot.guest && button({ class: "button quiet", disabled }, () => endReview(app, "send"), "Send & End"),
      button({ class: sendLook, disabled }, () => send(app), icon("send"), "Send to Agent", count),
    ),
  );
  images.listen(element);
  kinds.listen(element);
  return element;
}

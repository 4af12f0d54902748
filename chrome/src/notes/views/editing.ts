import type { App } from "../../app.ts";
import { chips } from "../../attachments/views/chips.ts";
import { imageInput } from "../../attachments/views/image-input.ts";
import { button, type Child, classes, h } from "../../core/dom.ts";
import { problemLine } from "../../ui/problem.ts";
import { focusAtEnd, textBox } from "../../ui/text-box.ts";
import type { Editor } from "../editor.ts";
import { hintFor } from "../kinds.ts";
import { lengthProblem, type ShownNote } from "../note.ts";
import { kindSwitches, switchesFor } from "./kinds.ts";
import { answerOf } from "./note-words.ts";
import { send } from "./send.ts";
import { anchorLine, targetLine } from "./target.ts";

/** An unsent note, open for editing where it stands. Only its words and files follow later changes. */
export function editorBubble(app: App, editor: Editor): HTMLElement {
  const { notes, writing } = app;
  const current = () => notes.get(editor.promptId);
  const note = current();
  const isDraft = editor.original === undefined;
  const takesImages = note?.old === undefined;
  const images = imageInput(app, () => editor);
  const kinds = kindSwitches(app, { editor: () => editor, note: current, offered: () => switchesFor(note ?? {}) });

  function cancel(): void {
    if (isDraft) writing.closeEditors();
    else writing.discard(editor);
  }

  function queue(andSend: boolean): void {
    const isQueued = writing.queue(editor);
    if (isQueued && andSend) send(app, { withMessage: false });
  }

  const box = textBox({
    label: note?.reply_to ? "Reply" : "Edit note",
    placeholder: () => hintFor(current()) ?? (isDraft ? "Write to the agent" : hintForQueued(note)),
    text: () => current()?.prompt ?? "",
    input: (text) => writing.type(editor, text),
    enter: queue,
    escape: cancel,
  });
  const element = h(
    "article",
    { class: classes("bubble unsent editing", Boolean(note?.reply_to) && "follows") },
    ...(note ? [heading(app, note), ...answerOf(note)] : []),
    box,
    kinds.element,
    chips(app, current),
    problemLine(() => lengthProblem(current())),
    h(
      "div",
      { class: "actions" },
      takesImages && images.picker,
      button("button quiet", cancel, "Cancel"),
      button("button primary", () => queue(false), isDraft ? "Queue" : "Save"),
    ),
  );
  if (takesImages) images.listen(element);
  kinds.listen(element);
  // It can take the focus only once it is on the page.
  queueMicrotask(() => {
    focusAtEnd(box);
    element.scrollIntoView({ block: "nearest" });
  });
  return element;
}

function hintForQueued(note: ShownNote | undefined): string {
  const saysMoreThanWords = note?.input?.data || note?.input?.issues || note?.input?.edits;
  return saysMoreThanWords ? "Add a comment" : "Leave empty to remove this note";
}

function heading(app: App, note: ShownNote): Child {
  if (!note.anchor || note.reply_to) return undefined;
  const target = app.placements.byMark.value.get(note.prompt_id);
  const line = note.input ? targetLine(app, note) : anchorLine(app, note.anchor, target);
  return h("div", { class: "anchor" }, ...line);
}

import type { Placement, Reply } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { narrowScreen } from "../services/tab.ts";
import { notesOf, oversize, type ShownNote } from "../store/notes.ts";
import type { Editor } from "../store/state.ts";
import { isFound } from "../store/targets.ts";
import { anchorLine } from "./anchor-line.ts";
import { chips, imageInput } from "./attachments.ts";
import { button, type Child, h, setText } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { answerOf, noteWords, targetLine } from "./note-words.ts";
import { timeOf } from "./receipts.ts";
import { send } from "./send.ts";
import { textBox } from "./text-box.ts";

export function markdown(reply: Reply): HTMLElement {
  const body = h("div", { class: "markdown", dir: "auto" });
  // The server renders the Markdown subset and escapes everything else.
  body.innerHTML = reply.html;
  return body;
}

export function byline({ at }: Reply, verb = ""): HTMLElement {
  const name = h("strong", {}, `Agent ${verb}`.trim());
  return h("div", { class: "byline" }, h("span", { class: "avatar" }, icon("agent")), name, timeOf(at));
}

export function replyBubble(reply: Reply): HTMLElement {
  return h("article", { class: "reply" }, byline(reply), markdown(reply));
}

export function reattachButton({ store }: App, note: ShownNote, placement: Placement | undefined): Child {
  const begin = () =>
    store.update({ reattaching: note.prompt_id, chosenMode: "annotate", panelOpen: !narrowScreen.matches });
  return placement && !isFound(placement) && !note.applied && !note.input && button("link", begin, "Re-attach");
}

export interface UnsentDetails {
  number: number | undefined;
  placement: Placement | undefined;
  closed: boolean;
  offline: boolean;
}

function isOverwritten({ prompt }: ShownNote, placement: Placement | undefined): boolean {
  return prompt !== "" && placement !== undefined && (!isFound(placement) || placement.words !== undefined);
}

function stateOf(note: ShownNote, { closed, offline, placement }: UnsentDetails): string {
  if (note.sending) return offline ? "Sending when Lavish is back" : "Sending";
  if (note.writing) return "Writing to the file";
  if (note.applied)
    return isOverwritten(note, placement) ? "Applied, but changed in the file since" : "Applied to the file";
  if (note.state === "draft") return "Unsent draft";
  return closed ? "Not sent" : note.old === undefined ? "Queued" : "Queued suggestion";
}

export function unsentBubble(app: App, note: ShownNote, details: UnsentDetails): HTMLElement {
  const { store, writing } = app;
  const isDraft = note.state === "draft";
  const free = !details.closed && !note.sending && !note.writing;
  const editable = free && !note.applied;
  const open = () => {
    writing.open(note);
    if (isDraft && note.anchor && !note.reply_to && narrowScreen.matches) store.update({ panelOpen: false });
  };
  const header = h(
    "div",
    { class: "bubble-header" },
    details.number !== undefined && h("span", { class: "number queued" }, String(details.number)),
    h("span", { class: "state" }, stateOf(note, details)),
    editable && reattachButton(app, note, details.placement),
    free &&
      note.applied &&
      !isOverwritten(note, details.placement) &&
      button("link", () => writing.undoApplied(note), "Undo edit"),
    editable && iconButton("edit", isDraft ? "Edit draft" : "Edit queued note", open),
    editable &&
      iconButton("remove", isDraft ? "Remove draft" : "Remove queued note", () => writing.throwAway(note.prompt_id)),
  );
  const kind = note.sending ? "sending" : isDraft ? "draft" : "queued";
  const element = h(
    "article",
    {
      class: `bubble unsent ${kind}${editable ? " editable" : ""}${note.reply_to ? " follows" : ""}`,
      "data-note": note.prompt_id,
    },
    header,
    (note.anchor || note.input?.issues || note.input?.question !== undefined) &&
      !note.reply_to &&
      h("div", { class: "anchor" }, ...targetLine(store.state, note, details.placement)),
    ...noteWords(note),
    h("div", { class: "chips" }, ...chips(app, note, editable)),
  );
  element.addEventListener("click", ({ target }) => {
    const onButton = target instanceof Element && (target.closest("button") || !target.isConnected);
    if (editable && !onButton && getSelection()?.isCollapsed !== false) open();
  });
  return element;
}

/** An unsent note, open for editing where it stands. */
export function editorBubble(app: App, note: ShownNote, editor: Editor): HTMLElement {
  const { store, writing } = app;
  const images = imageInput(app, () => editor);
  const problem = h("p", { class: "problem", role: "alert" });
  const isDraft = editor.original === undefined;
  const cancel = () => (isDraft ? writing.closeEditors() : writing.discard(editor));
  const box = textBox(
    note.reply_to ? "Reply" : "Edit note",
    isDraft
      ? "Write to the agent"
      : note.input?.data || note.input?.issues || note.input?.edits
        ? "Add a comment"
        : "Leave empty to remove this note",
    {
      input: (text) => writing.type(editor, text),
      enter: (now) => writing.queue(editor) && now && send(app, { withMessage: false }),
      escape: cancel,
    },
  );
  const element = h(
    "article",
    { class: `bubble unsent editing${note.reply_to ? " follows" : ""}` },
    note.anchor &&
      !note.reply_to &&
      h(
        "div",
        { class: "anchor" },
        ...(note.input
          ? targetLine(store.state, note, undefined)
          : anchorLine(note.anchor, store.state, store.state.placements.get(note.prompt_id))),
      ),
    ...answerOf(note),
    box.element,
    images.list,
    problem,
    h(
      "div",
      { class: "actions" },
      note.old === undefined && images.picker,
      button("button quiet", cancel, "Cancel"),
      button("button primary", () => writing.queue(editor), isDraft ? "Queue" : "Save"),
    ),
  );
  if (note.old === undefined) images.listen(element);
  const stop = store.watch(
    (state) => [notesOf(state).get(editor.promptId), state.editor, state.uploads],
    (state) => {
      const current = notesOf(state).get(editor.promptId);
      if (state.editor !== editor) return stop();
      box.show(current?.prompt ?? "");
      images.show(current);
      setText(problem, oversize(current) ?? "");
    },
  );
  queueMicrotask(() => {
    box.focus();
    element.scrollIntoView({ block: "nearest" });
  });
  return element;
}

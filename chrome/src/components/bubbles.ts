import type { Placement, Reply } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { narrowScreen } from "../services/tab.ts";
import { oversize } from "../services/writing.ts";
import { notesOf, type ShownNote } from "../store/notes.ts";
import type { Editor } from "../store/state.ts";
import { anchorLine } from "./anchor-line.ts";
import { button, h, setText } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { receipts, timeOf } from "./receipts.ts";
import { textBox } from "./text-box.ts";

export function replyBubble(reply: Reply): HTMLElement {
  const body = h("div", { class: "markdown", dir: "auto" });
  // The server renders the Markdown subset and escapes everything else.
  body.innerHTML = reply.html;
  const byline = h(
    "div",
    { class: "byline" },
    h("span", { class: "avatar" }, icon("agent")),
    h("strong", {}, "Agent"),
    timeOf(reply.at),
  );
  return h("article", { class: "reply" }, byline, body);
}

function words(note: ShownNote): HTMLElement {
  return h("p", { class: "words", dir: "auto" }, note.prompt);
}

export function sentBubble(
  { store, writing }: App,
  note: ShownNote,
  { canRepeat, why, placement }: { canRepeat: boolean; why: string; placement: Placement | undefined },
): HTMLElement {
  const reveal = () => {
    writing.reveal(note);
    if (narrowScreen.matches) store.update({ panelOpen: false });
  };
  return h(
    "article",
    { class: "sent" },
    h(
      "div",
      { class: "bubble" },
      note.anchor && button("anchor", reveal, ...anchorLine(note.anchor, store.state, placement)),
      words(note),
    ),
    h(
      "div",
      { class: "status" },
      receipts(note),
      canRepeat && button("link", () => writing.sendAgain(note), "Send again"),
    ),
    !note.seen_at && h("p", { class: "why" }, why),
  );
}

export function unsentBubble(
  { store, writing }: App,
  note: ShownNote,
  { placement, closed, offline }: { placement: Placement | undefined; closed: boolean; offline: boolean },
): HTMLElement {
  const isDraft = note.state === "draft";
  const editable = !closed && !note.sending;
  const open = () => {
    writing.open(note);
    if (isDraft && note.anchor && narrowScreen.matches) store.update({ panelOpen: false });
  };
  const sending = offline ? "Sending when Lavish is back" : "Sending";
  const label = note.sending ? sending : isDraft ? "Unsent draft" : closed ? "Not sent" : "Queued";
  const header = h(
    "div",
    { class: "bubble-header" },
    h("span", { class: "state" }, label),
    editable && iconButton("edit", isDraft ? "Edit draft" : "Edit queued note", open),
    editable &&
      iconButton("remove", isDraft ? "Remove draft" : "Remove queued note", () => writing.throwAway(note.prompt_id)),
  );
  const kind = note.sending ? "sending" : isDraft ? "draft" : "queued";
  const element = h(
    "article",
    { class: `bubble unsent ${kind}${editable ? " editable" : ""}` },
    header,
    note.anchor && h("div", { class: "anchor" }, ...anchorLine(note.anchor, store.state, placement)),
    words(note),
  );
  element.addEventListener("click", ({ target }) => {
    const onButton = target instanceof Element && target.closest("button");
    if (editable && !onButton && getSelection()?.isCollapsed !== false) open();
  });
  return element;
}

/** An unsent note, open for editing where it stands. */
export function editorBubble({ store, writing }: App, note: ShownNote, editor: Editor): HTMLElement {
  const problem = h("p", { class: "problem", role: "alert" });
  const isDraft = editor.original === undefined;
  const cancel = () => (isDraft ? writing.closeEditors() : writing.discard(editor));
  const box = textBox("Edit note", "Leave empty to remove this note", {
    input: (text) => writing.type(editor, text),
    enter: (now) => writing.queue(editor) && now && writing.send({ withMessage: false }),
    escape: cancel,
  });
  const element = h(
    "article",
    { class: "bubble unsent editing" },
    note.anchor &&
      h(
        "div",
        { class: "anchor" },
        ...anchorLine(note.anchor, store.state, store.state.placements.get(note.prompt_id)),
      ),
    box.element,
    problem,
    h(
      "div",
      { class: "actions" },
      button("button quiet", cancel, "Cancel"),
      button("button primary", () => writing.queue(editor), isDraft ? "Queue" : "Save"),
    ),
  );
  const stop = store.watch(
    (state) => [notesOf(state).get(editor.promptId)?.prompt, state.editor],
    (state) => {
      const text = notesOf(state).get(editor.promptId)?.prompt ?? "";
      if (state.editor !== editor) return stop();
      box.show(text);
      setText(problem, oversize(text) ?? "");
    },
  );
  queueMicrotask(() => {
    box.focus();
    element.scrollIntoView({ block: "nearest" });
  });
  return element;
}

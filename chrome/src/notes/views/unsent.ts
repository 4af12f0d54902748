import type { App } from "../../app.ts";
import { chips } from "../../attachments/views/chips.ts";
import { button, classes, h } from "../../core/dom.ts";
import { isFound, type TargetState } from "../../marks/placements.ts";
import { icon, iconButton } from "../../ui/icons.ts";
import { opensInCard, type ShownNote } from "../note.ts";
import { kindTags, noteWords } from "./note-words.ts";
import { reattachButton, targetLine } from "./target.ts";

/** All that the bubble of a draft or a queued note shows. */
export interface UnsentEntry {
  kind: "unsent";
  note: ShownNote;
  pinNumber: number | undefined;
  target: TargetState | undefined;
  isClosed: boolean;
  /** Why a send cannot go now, if it cannot. */
  heldUp: string | undefined;
}

export function unsentEntry({ connection, notes, pins, placements }: App, note: ShownNote): UnsentEntry {
  return {
    kind: "unsent",
    // The server's confirmation changes these two, and must not replace a bubble that is being clicked.
    note: { ...note, version: 0, order: 0 },
    pinNumber: pins.byMark.value.get(note.prompt_id)?.number,
    target: placements.of(note.prompt_id, note.anchor),
    isClosed: notes.isClosed.value,
    heldUp: note.sending ? whyHeldUp(connection) : undefined,
  };
}

function whyHeldUp(connection: App["connection"]): string | undefined {
  if (connection.isRefused.value) return "Not sent: this link no longer works";
  return connection.isOpen.value ? undefined : "Sending when Lavish is back";
}

export function unsentBubble(app: App, entry: UnsentEntry): HTMLElement {
  const { panel, writing, conversation } = app;
  const { note, pinNumber, target, isClosed } = entry;
  const isAtRest = !isClosed && !note.sending && !note.writing;
  const editable = isAtRest && !note.applied;
  const canUndo = isAtRest && note.applied && !isOverwritten(entry);
  const noun = note.state === "draft" ? "draft" : "queued note";
  const hasTarget = note.anchor || note.input?.issues || note.input?.question !== undefined;

  function open(): void {
    writing.open(note);
    if (opensInCard(note)) panel.uncoverPage();
  }

  function openOnClick({ target: clicked }: Event): void {
    // A button's own handler may have taken it off the page already.
    const isButton = clicked instanceof Element && (clicked.closest("button") || !clicked.isConnected);
    const isSelecting = getSelection()?.isCollapsed === false;
    if (editable && !isButton && !isSelecting) open();
  }

  const state = stateWords(entry);
  const tools = h(
    "div",
    { class: "row-tools" },
    editable && iconButton("edit", `Edit ${noun}`, open),
    editable && iconButton("remove", `Remove ${noun}`, () => writing.throwAway(note.prompt_id)),
  );
  const stage = note.sending ? "sending" : note.state;
  const look = classes("bubble unsent row", stage, editable && "editable", Boolean(note.reply_to) && "follows");
  return h(
    "article",
    {
      class: () => classes(look, conversation.opened.value === note.prompt_id && "selected"),
      "data-note": note.prompt_id,
      onclick: openOnClick,
    },
    h(
      "div",
      { class: "row-head" },
      pinNumber === undefined
        ? icon(note.reply_to ? "answer" : "edit")
        : h("span", { class: "number queued" }, String(pinNumber)),
      h("div", { class: "row-words" }, ...noteWords(note)),
      h(
        "div",
        { class: "row-about" },
        // The heading above it says as much.
        h("span", { class: classes("state", state === "Queued" && !note.reply_to && "visually-hidden") }, state),
        ...kindTags(note),
        hasTarget && !note.reply_to && h("span", { class: "anchor" }, ...targetLine(app, note, target)),
      ),
      tools,
    ),
    chips(app, () => note, { editable }),
    h(
      "div",
      { class: "row-actions" },
      editable && reattachButton(app, note, target),
      canUndo && button("link", () => writing.undoApplied(note.prompt_id), "Undo edit"),
    ),
  );
}

function stateWords(entry: UnsentEntry): string {
  const { note, isClosed, heldUp } = entry;
  if (note.sending) return heldUp ?? "Sending";
  if (note.writing) return "Writing to the file";
  if (note.applied) return isOverwritten(entry) ? "Applied, but changed in the file since" : "Applied to the file";
  if (note.state === "draft") return "Unsent draft";
  if (isClosed) return "Not sent";
  return note.old === undefined ? "Queued" : "Queued suggestion";
}

/** Whether the words that an edit put in the file are no longer there. */
function isOverwritten({ note, target }: UnsentEntry): boolean {
  if (note.prompt === "" || !target) return false;
  return !isFound(target) || target.words !== undefined;
}

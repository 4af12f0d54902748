import type { App } from "../../app.ts";
import { sentFiles } from "../../attachments/views/chips.ts";
import { field, stable } from "../../core/derive.ts";
import { button, type Child, classes, h } from "../../core/dom.ts";
import { computed, type ReadonlySignal } from "../../core/signals.ts";
import type { Reply } from "../../protocol.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { fieldsOf, type ShownNote } from "../note.ts";
import { groupOf, isReply, isSettled, type Thread } from "../threads.ts";
import { type Answer, answerBlock, speaker } from "./answer.ts";
import { foldedCount, kindTags, noteWords } from "./note-words.ts";
import { statusMark } from "./receipts.ts";
import { targetLine } from "./target.ts";
import { threadActions } from "./thread-actions.ts";

export interface ThreadEntry {
  kind: "thread";
  thread: Thread;
  /** Whether the agent's last answer shows without a click. */
  showsAnswer: boolean;
}

type Turn = Answer | { kind: "note"; note: ShownNote; isRepeat: boolean };

/**
 * A sent note, and what has been said about it. Each part is drawn again only when what it shows has changed, so that
 * a receipt does not take away the focus, a selection or a button that is being pressed.
 */
export function threadRow(app: App, entry: ReadonlySignal<ThreadEntry>): HTMLElement {
  const { conversation, roundCheck, spotlight } = app;
  const thread = field(entry, "thread");
  const key = thread.peek().root.prompt_id;
  const isOpen = computed(() => conversation.opened.value === key);
  const showsAnswer = computed(() => entry.value.showsAnswer && Boolean(thread.value.last.done_at));
  const root = stable(() => wordsOnly(thread.value.root));
  const last = computed(() => thread.value.last);
  const group = computed(() => groupOf(thread.value));
  // A check is about the newest answer, which a long thread would push out of view.
  const isWhole = computed(() => isOpen.value && !roundCheck.isOn.value);
  const turns = stable(() => turnsOf(app, thread.value, isWhole.value, isOpen.value || showsAnswer.value));

  function toggle(): void {
    if (isOpen.value) conversation.close();
    // The sheet covers the page, so there is no use in scrolling that.
    else if (narrowScreen.matches && !roundCheck.isOn.value) spotlight.select(key);
    else roundCheck.show(key);
  }

  function toggleOnClick({ target }: Event): void {
    const isButton = target instanceof Element && target.closest("button");
    if (!isButton && getSelection()?.isCollapsed !== false) toggle();
  }

  /** What was said has links and words to select, so a click there never closes the thread. */
  function openOnClick(event: Event): void {
    const isLink = event.target instanceof Element && event.target.closest("a");
    if (!isOpen.value && !isLink) toggleOnClick(event);
  }

  const opener = {
    class: () => `number opener ${group.value}`,
    "aria-label": `Note ${root.peek().id}`,
    "aria-expanded": () => String(isOpen.value),
  };
  const mark = h("span", { class: "mark-place" }, () => statusMark(last.value));
  return h(
    "article",
    {
      class: () => classes("sent row", group.value, isOpen.value && "selected", showsAnswer.value && "answered"),
      "data-note": key,
    },
    h(
      "div",
      { class: "row-head", onclick: toggleOnClick },
      button(opener, toggle, String(root.peek().id)),
      h("div", { class: "row-words" }, () => noteWords(root.value)),
      aboutLine(app, thread, root),
      mark,
    ),
    h("div", {}, () => sentFiles(app, root.value)),
    h("div", { class: "said", onclick: openOnClick }, () => [
      isWhole.value && speaker(nameOf(app, root.value), "wrote this", root.value.sent_at),
      ...turns.value.map((turn) => turnBlock(app, turn, isOpen.value)),
    ]),
    threadActions(app, thread, isOpen, showsAnswer),
  );
}

/** A note without what changes as it makes its way. */
function wordsOnly(note: ShownNote): ShownNote {
  const { prompt_id, id, author, theirs, sent_at } = note;
  const constant = { status: "sent", group: "agent", version: 0, order: 0 } as const;
  return { ...fieldsOf(note), ...constant, prompt_id, id, author, theirs, sent_at };
}

function aboutLine(app: App, thread: ReadonlySignal<Thread>, root: ReadonlySignal<ShownNote>): HTMLElement {
  const anchor = stable(() => thread.value.last.anchor);
  const target = stable(() => {
    const { prompt_id, status } = thread.value.last;
    // A change to the target is shown as evidence, and once that is its result it is no cause for a warning.
    const isExplained = status === "changed" || isSettled(thread.value);
    return isExplained ? undefined : app.placements.of(prompt_id, anchor.value);
  });
  return h("div", { class: "row-about" }, () => {
    const note = { ...root.value, anchor: anchor.value };
    const about = targetLine(app, note, target.value);
    return [
      foldedCount(note),
      !isOwn(app, note) && authorTag(note),
      ...kindTags(note),
      h("span", { class: "anchor" }, ...(about.length > 0 ? about : ["Message"])),
    ];
  });
}

/** All that was said after the first note, or at rest only the last of it. */
function turnsOf({ settling }: App, { root, last, items }: Thread, isWhole: boolean, showsAnswer: boolean): Turn[] {
  const notes = items.filter((item): item is ShownNote => !isReply(item));
  const replies = items.filter(isReply);
  return (isWhole ? notes : [last]).flatMap((note) => {
    const isRepeat = !isWhole && note.prompt === root.prompt;
    const own: Turn[] = note === root ? [] : [{ kind: "note", note: wordsOnly(note), isRepeat }];
    if (!showsAnswer) return isRepeat || note.group === "resolved" ? [] : own;
    const said = replies.filter(({ note_id }) => note_id === note.id);
    const closing =
      said.find(({ order }) => order === note.closed_by) ?? settling.messageByOrder.value.get(note.closed_by ?? 0);
    const earlier = isWhole ? said.filter((reply) => reply !== closing) : [];
    return [...own, ...earlier.map((reply): Turn => ({ kind: "answer", reply })), ...closingTurn(note, closing)];
  });
}

function closingTurn(note: ShownNote, reply: Reply | undefined): Turn[] {
  const { id, status, evidence, intent, done_at, followed_by } = note;
  return done_at
    ? [{ kind: "answer", reply, closed: { noteId: id, status, evidence, intent, isPast: Boolean(followed_by) } }]
    : [];
}

function turnBlock(app: App, turn: Turn, isOpen: boolean): Child {
  if (turn.kind === "answer") return answerBlock(app, turn, isOpen);
  const { note, isRepeat } = turn;
  if (isRepeat) return speaker(nameOf(app, note), "said it again", note.sent_at);
  return h("div", {}, speaker(nameOf(app, note), "", note.sent_at), ...noteWords(note), sentFiles(app, note));
}

function isOwn({ boot }: App, { author, theirs }: ShownNote): boolean {
  return !theirs && (Boolean(boot.guest) || !author);
}

function nameOf(app: App, note: ShownNote): string {
  if (isOwn(app, note)) return "You";
  return note.author ? `${note.author} (guest)` : "Owner";
}

function authorTag({ author }: ShownNote): HTMLElement {
  return h("span", { class: "author", dir: "auto" }, author ?? "Owner", author && h("span", {}, " · guest"));
}

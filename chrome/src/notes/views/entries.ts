// What the conversation lists, as plain data. A bubble is drawn again only when its entry differs.
import type { App } from "../../app.ts";
import type { AsideDrawing } from "../../boards/boards.ts";
import { asideBubble } from "../../boards/views/aside.ts";
import { type ReadonlySignal, untracked } from "../../core/signals.ts";
import type { Reply } from "../../protocol.ts";
import type { Editor } from "../editor.ts";
import type { ShownNote } from "../note.ts";
import type { Item } from "../sections.ts";
import { editorBubble } from "./editing.ts";
import { questionBubble } from "./question.ts";
import { replyBubble } from "./reply.ts";
import { type ThreadEntry, threadRow } from "./thread.ts";
import { type UnsentEntry, unsentBubble, unsentEntry } from "./unsent.ts";

export type Entry =
  | ThreadEntry
  | UnsentEntry
  | { kind: "editor"; editor: Editor }
  | { kind: "reply"; reply: Reply }
  | { kind: "aside"; board: AsideDrawing };

export function keyOf(entry: Entry): string {
  switch (entry.kind) {
    case "thread":
      return `thread ${entry.thread.root.prompt_id}`;
    case "unsent":
      return `unsent ${entry.note.prompt_id}`;
    case "editor":
      return `editor ${entry.editor.promptId}`;
    case "reply":
      return `reply ${entry.reply.order}`;
    case "aside":
      return `aside ${entry.board.id}`;
  }
}

/** An entry's key holds its kind, so a row never changes from one kind to another. */
export function rowOf(app: App, entry: ReadonlySignal<Entry>): HTMLElement {
  if (entry.peek().kind === "thread") return threadRow(app, entry as ReadonlySignal<ThreadEntry>);
  return bubbleOf(app, entry.value as Exclude<Entry, ThreadEntry>);
}

function bubbleOf(app: App, entry: Exclude<Entry, ThreadEntry>): HTMLElement {
  switch (entry.kind) {
    case "unsent":
      return unsentBubble(app, entry);
    case "editor":
      // Typing changes the note, and must not replace the text box.
      return untracked(() => editorBubble(app, entry.editor));
    case "reply":
      return entry.reply.options ? questionBubble(app, entry.reply) : replyBubble(app, entry.reply);
    case "aside":
      return asideBubble(app, entry.board);
  }
}

/** A thread is followed by the follow-ups that are not sent yet. */
export function entriesOf(app: App, { thread, reply, section }: Item): Entry[] {
  if (!thread) return [{ kind: "reply", reply }];
  // What a search finds may be in the answer.
  const showsAnswer = section === "needs_you" || section === "others" || app.conversation.query.value !== "";
  return [{ kind: "thread", thread, showsAnswer }, ...thread.drafts.map((note) => entryOfUnsent(app, note))];
}

/** What is not sent, and is not shown in a thread, a question, the card or the message box. */
export function unsentEntries(app: App): Entry[] {
  const { notes, threads, writing, boards, conversation } = app;
  const inThreads = new Set(threads.all.value.flatMap((thread) => thread.drafts).map((note) => note.prompt_id));

  function isShownElsewhere(note: ShownNote): boolean {
    if (inThreads.has(note.prompt_id)) return true;
    if (notes.isClosed.value) return false;
    if (note.state === "draft")
      return note === writing.message.value || note.prompt_id === writing.card.value?.promptId;
    return Boolean(note.input?.question) && !note.sending;
  }

  const asides = boards.aside.value.map((board): Entry => ({ kind: "aside", board }));
  const isWanted = (note: ShownNote) => writing.isOpen(note.prompt_id) || conversation.accepts([note]);
  const unsent = notes.unsent.value.filter((note) => !isShownElsewhere(note) && isWanted(note));
  return [...asides, ...conversation.sorted(unsent, (note) => note).map((note) => entryOfUnsent(app, note))];
}

function entryOfUnsent(app: App, note: ShownNote): Entry {
  const editor = app.writing.editor.value;
  if (editor?.promptId === note.prompt_id && !app.notes.isClosed.value) return { kind: "editor", editor };
  return unsentEntry(app, note);
}

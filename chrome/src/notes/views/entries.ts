// What the conversation lists, as plain data. A bubble is drawn again only when its entry differs.
import type { App } from "../../app.ts";
import { asideBubble } from "../../boards/views/aside.ts";
import { untracked } from "../../core/signals.ts";
import type { Board, Reply } from "../../protocol.ts";
import type { Editor } from "../editor.ts";
import { byOrder, type ShownNote } from "../note.ts";
import { isSettled } from "../threads.ts";
import { editorBubble } from "./editing.ts";
import { questionBubble } from "./question.ts";
import { replyBubble } from "./reply.ts";
import { type ThreadEntry, threadBubble, threadEntry } from "./thread.ts";
import { type UnsentEntry, unsentBubble, unsentEntry } from "./unsent.ts";

export type Entry =
  | ThreadEntry
  | UnsentEntry
  | { kind: "editor"; editor: Editor }
  | { kind: "reply"; reply: Reply }
  | { kind: "aside"; board: Board };

export function keyOf(entry: Entry): string {
  switch (entry.kind) {
    case "thread":
      return `thread ${entry.root.prompt_id}`;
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

export function bubbleOf(app: App, entry: Entry): HTMLElement {
  switch (entry.kind) {
    case "thread":
      return threadBubble(app, entry);
    case "unsent":
      return unsentBubble(app, entry);
    case "editor":
      // Typing changes the note, and must not replace the text box.
      return untracked(() => editorBubble(app, entry.editor));
    case "reply":
      return entry.reply.options ? questionBubble(app, entry.reply) : replyBubble(entry.reply);
    case "aside":
      return asideBubble(app, entry.board);
  }
}

/** The newest of what has been said, and anything earlier that still waits for somebody. */
export function saidEntries(app: App): { entries: Entry[]; hasEarlier: boolean } {
  const { review, threads, conversation } = app;
  const allThreads = conversation.shownThreads.value;
  const allReplies = review.replies.value.filter((reply) => !reply.note_id);
  const orders = [...allThreads.map(({ root }) => root.order), ...allReplies.map(({ order }) => order)];
  const from = orders.sort((a, b) => a - b).at(-conversation.entryLimit.value) ?? 0;
  const asking = new Set(threads.openQuestions.value);

  const threadGroups = allThreads
    .filter((thread) => thread.root.order >= from || !isSettled(thread))
    .map((thread) => {
      const drafts = thread.drafts.map((note) => entryOfUnsent(app, note));
      return { order: thread.root.order, entries: [threadEntry(app, thread), ...drafts] };
    });
  const replyGroups = allReplies
    .filter((reply) => reply.order >= from || asking.has(reply))
    .map((reply) => ({ order: reply.order, entries: [{ kind: "reply", reply } satisfies Entry] }));
  const groups = [...threadGroups, ...replyGroups].sort(byOrder);
  return { entries: groups.flatMap(({ entries }): Entry[] => entries), hasEarlier: groups.length < orders.length };
}

/** What is not sent, and is not shown in a thread, a question, the card or the message box. */
export function unsentEntries(app: App): Entry[] {
  const { notes, threads, writing, boards } = app;
  const inThreads = new Set(threads.all.value.flatMap((thread) => thread.drafts));

  function isShownElsewhere(note: ShownNote): boolean {
    if (inThreads.has(note)) return true;
    if (notes.isClosed.value) return false;
    if (note.state === "draft")
      return note === writing.message.value || note.prompt_id === writing.card.value?.promptId;
    return Boolean(note.input?.question) && !note.sending;
  }

  const asides = boards.aside.value.map((board): Entry => ({ kind: "aside", board }));
  const unsent = notes.unsent.value.filter((note) => !isShownElsewhere(note));
  return [...asides, ...unsent.map((note) => entryOfUnsent(app, note))];
}

function entryOfUnsent(app: App, note: ShownNote): Entry {
  const editor = app.writing.editor.value;
  if (editor?.promptId === note.prompt_id && !app.notes.isClosed.value) return { kind: "editor", editor };
  return unsentEntry(app, note);
}

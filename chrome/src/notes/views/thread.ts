import type { App } from "../../app.ts";
import { sentFiles } from "../../attachments/views/chips.ts";
import { button, type Child, h } from "../../core/dom.ts";
import type { TargetState } from "../../marks/placements.ts";
import type { Outcome, Reply } from "../../protocol.ts";
import { holds, isActive } from "../../tasks/task.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { wordDiff } from "../../ui/word-diff.ts";
import type { ShownNote } from "../note.ts";
import { isReply, isSettled, isWaitingOnReviewer, type Thread } from "../threads.ts";
import { noteWords } from "./note-words.ts";
import { receipts, whyUnseen } from "./receipts.ts";
import { markdown } from "./reply.ts";
import { reattachButton, targetLine } from "./target.ts";

/** All that a thread's bubble shows. It leaves out the drafts, so that typing one does not draw the bubble again. */
export interface ThreadEntry extends Omit<Thread, "drafts"> {
  kind: "thread";
  state: "question" | "settled" | "open";
  target: TargetState | undefined;
  hasActions: boolean;
  /** Whether a task that has not ended has its last note. */
  isHeld: boolean;
}

const outcomes: Record<Outcome, { mark: IconName; label: string }> = {
  done: { mark: "done", label: "Done" },
  answered: { mark: "done", label: "Answered" },
  declined: { mark: "remove", label: "Declined" },
  question: { mark: "warning", label: "Question" },
};

export function threadEntry({ review, notes, placements }: App, thread: Thread): ThreadEntry {
  const { root, last, items, drafts } = thread;
  const task = review.task.value;
  return {
    kind: "thread",
    root,
    last,
    items,
    state: stateOf(thread),
    target: placements.of(last.prompt_id, last.anchor),
    hasActions: !notes.isClosed.value && drafts.length === 0,
    isHeld: task !== undefined && isActive(task) && holds(task, last),
  };
}

/** A sent note, with the agent's outcomes and the person's answers under it. */
export function threadBubble(app: App, entry: ThreadEntry): HTMLElement {
  const { root, last, state, hasActions } = entry;
  return h(
    "article",
    { class: `sent ${state}`, "data-note": root.prompt_id },
    h("div", { class: "bubble" }, heading(app, entry), ...messages(app, entry)),
    h("div", { class: "status" }, receipts(last), ...(hasActions ? actions(app, entry) : [])),
    !last.seen_at && h("p", { class: "why" }, () => whyUnseen(app)),
  );
}

function stateOf(thread: Thread): ThreadEntry["state"] {
  if (isWaitingOnReviewer(thread)) return "question";
  return isSettled(thread) ? "settled" : "open";
}

function heading(app: App, entry: ThreadEntry): Child {
  const { panel, spotlight } = app;
  const { root, last, state } = entry;
  const about = aboutLine(app, entry);
  if (about.length === 0) return undefined;
  const reveal = () => {
    spotlight.revealNote(last);
    spotlight.select(root.prompt_id);
    panel.showBesidePage();
  };
  const number = h("span", { class: `number ${state}` }, String(root.id));
  return h("div", { class: "about" }, button("anchor", reveal, ...about), number);
}

function aboutLine(app: App, { root, last, state, target }: ThreadEntry): Child[] {
  const note = { ...last, old: root.old, input: root.input };
  if (state !== "settled" || !target) return targetLine(app, note, target);
  // Once a note is done, a target that is gone is its result, and no cause for a warning.
  const isPlainNote = root.old === undefined && !root.input;
  if (isPlainNote && target.status === "gone") {
    const removed = wordDiff([{ kind: "removed", text: last.anchor?.quote ?? "" }]);
    return [...targetLine(app, { ...last, old: "" }), removed];
  }
  return targetLine(app, note, { ...target, status: "changed" });
}

function messages(app: App, { items }: ThreadEntry): Child[] {
  const isOwn = ({ author, theirs }: ShownNote) => !theirs && (Boolean(app.boot.guest) || !author);
  // Names appear once there is more than one voice.
  const hasNames = items.some((item) => !isReply(item) && !isOwn(item));
  return items.flatMap((item) => {
    if (isReply(item)) return [outcome(item)];
    return [hasNames && authorLine(item, isOwn(item)), ...noteWords(item), sentFiles(app, item)];
  });
}

function authorLine({ author }: ShownNote, isOwn: boolean): HTMLElement {
  const name = isOwn ? ["You"] : [author ?? "Owner", author && h("span", {}, " · guest")];
  return h("p", { class: "author", dir: "auto" }, ...name);
}

function outcome(reply: Reply): HTMLElement {
  const { mark, label } = outcomes[reply.outcome ?? "done"];
  const verdict = h("strong", {}, icon(mark), label);
  return h("div", { class: `outcome ${reply.outcome}` }, verdict, reply.html && markdown(reply));
}

function actions(app: App, { last, state, target, isHeld }: ThreadEntry): Child[] {
  const { writing, sending } = app;
  const isTaken = Boolean(last.seen_at) && !last.done_at;
  const canRepeat = !last.theirs && !last.input?.issues && !isHeld;
  const replyLook = state === "question" ? "button primary" : "link";
  const replyLabel = last.outcome === "question" ? "Answer" : "Reopen";
  return [
    state !== "settled" && !last.theirs && reattachButton(app, last, target),
    isTaken && canRepeat && button("link", () => sending.sendAgain(last), "Send again"),
    Boolean(last.done_at) && button(replyLook, () => writing.replyTo(last), replyLabel),
  ];
}

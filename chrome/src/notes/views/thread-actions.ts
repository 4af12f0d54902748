// What can be done with a sent note.
import type { App } from "../../app.ts";
import { button, classes, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { computed, type ReadonlySignal } from "../../core/signals.ts";
import { isFound } from "../../marks/placements.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { holds, isActive } from "../../tasks/task.ts";
import { isSettled, type Thread } from "../threads.ts";
import { beginReattaching } from "./target.ts";

interface Action {
  label: string;
  /** Absent for a remark that stands where a button stood. */
  act?(): void;
}

/** A row at rest has buttons only if it shows an answer. */
export function threadActions(
  app: App,
  thread: ReadonlySignal<Thread>,
  isOpen: ReadonlySignal<boolean>,
  showsAnswer: ReadonlySignal<boolean>,
): HTMLElement {
  const actions = computed(() => {
    // The bar of a check has these buttons for the open thread.
    const hasVerdict = isOpen.value ? !app.roundCheck.isOn.value : showsAnswer.value;
    return [
      ...(hasVerdict ? verdicts(app, thread.value) : []),
      ...(isOpen.value ? [...repairs(app, thread.value), ...waysToPage(app, thread.value)] : []),
    ];
  });
  const element = h("div", { class: "row-actions" });
  list(element, {
    items: () => actions.value.map(({ label, act }) => ({ label, isButton: Boolean(act) })),
    key: ({ label }) => label,
    row: (item) => {
      const { label, isButton } = item.value;
      if (!isButton) return h("span", { class: "settled-mark" }, label);
      const act = () => actions.value.find((each) => each.label === label)?.act?.();
      return button(classes("link", label === "Answer" && "leading"), act, label);
    },
  });
  return element;
}

function verdicts({ notes, roundCheck }: App, thread: Thread): Action[] {
  const { last, drafts } = thread;
  if (!last.done_at || drafts.length > 0) return [];
  const isAsked = last.status === "asked";
  const reopen = { label: isAsked ? "Answer" : "Reopen", act: () => roundCheck.reopen(thread) };
  const resolve = { label: isAsked ? "Dismiss" : "Resolve", act: () => roundCheck.resolve(thread) };
  return [
    ...(notes.isClosed.value ? [] : [reopen]),
    ...(last.group === "needs_you" ? [resolve] : []),
    ...(isSettled(thread) ? [{ label: "✓ Resolved" }] : []),
  ];
}

/** The ways to put right a note that has no answer, or has lost its target. */
function repairs(app: App, thread: Thread): Action[] {
  const { review, notes, placements, sending, settling } = app;
  const { last, drafts } = thread;
  if (notes.isClosed.value || drafts.length > 0 || last.theirs || isSettled(thread)) return [];
  const actions: Action[] = [];
  // Out of the server's reach, a poll could take the note before this tab could take it back.
  if (last.can_recall && !last.applied && app.connection.isOpen.value) {
    // An answer to a question is changed at that question.
    if (!last.input?.question) actions.push({ label: "Edit", act: () => settling.edit(last) });
    actions.push({ label: "Withdraw", act: () => settling.withdraw(last) });
  }
  const task = review.task.value;
  const isHeld = task !== undefined && isActive(task) && holds(task, last);
  const isLeft = Boolean(last.seen_at) && !last.done_at && !isHeld;
  if (isLeft && !last.input?.issues) actions.push({ label: "Send again", act: () => sending.sendAgain(last) });
  const target = placements.of(last.prompt_id, last.anchor);
  const isLost = target && !isFound(target) && last.status !== "changed";
  if (isLost && !last.applied && !last.input)
    actions.push({ label: "Re-attach", act: () => beginReattaching(app, last) });
  return actions;
}

/** Beside the page, opening a thread has shown its target already. */
function waysToPage({ panel, spotlight, roundCheck }: App, { last }: Thread): Action[] {
  if (!last.anchor || !narrowScreen.matches || roundCheck.isOn.value) return [];
  function act(): void {
    spotlight.revealNote(last);
    panel.uncoverPage();
  }
  return [{ label: "Show on the page", act }];
}

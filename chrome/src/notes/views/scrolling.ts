import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { computed, type ReadonlySignal } from "../../core/signals.ts";
import { keyOfReply } from "../sections.ts";

/** Brings into view what was chosen, a note that was just queued, and what the agent has just said. */
export function manageScrolling(app: App, scroller: HTMLElement): void {
  const { review, panel, notes, writing, conversation, roundCheck, settling, changes } = app;

  function rowOf(key: string): HTMLElement | undefined {
    const rows = [...scroller.querySelectorAll<HTMLElement>("[data-note], [data-reply]")];
    return rows.find(({ dataset }) => dataset.note === key || `reply ${dataset.reply}` === key);
  }

  /** It waits for the row to be drawn, and for the panel to open. What does not fit is shown from its start. */
  function show(key: string): void {
    requestAnimationFrame(() => {
      const row = rowOf(key);
      const fits = row && row.offsetHeight < scroller.clientHeight * 0.8;
      row?.scrollIntoView({ block: fits ? "nearest" : "start" });
      if (document.activeElement?.matches(".opener")) row?.querySelector<HTMLElement>(".opener")?.focus();
    });
  }

  function showTop(): void {
    requestAnimationFrame(() => scroller.scrollTo(0, 0));
  }

  /** Someone who is writing, stepping or searching is not interrupted. The header tells them the news. */
  function isBusy(): boolean {
    return Boolean(writing.editor.value) || roundCheck.isOn.value || conversation.isNarrowed.value;
  }

  const questions = stable(() => settling.messages.value.filter((reply) => reply.is_open).map(keyOfReply));
  function showNews(): void {
    if (isBusy()) return;
    const question = questions.value.at(-1);
    conversation.unfold("new");
    conversation.unfold("needs_you");
    if (question) show(question);
    else showTop();
  }

  conversation.showings.listen(show);
  const queued = stable(() => notes.queue.value.filter((note) => !note.input?.question).map((note) => note.prompt_id));
  onArrival(queued, (key) => {
    if (roundCheck.isOn.value || notes.get(key)?.reply_to) return;
    conversation.unfold("queued");
    show(key);
  });
  onArrival(questions, showNews);
  onArrival(
    stable(() => conversation.newMessages.value.map(keyOfReply)),
    () => isBusy() || showTop(),
  );
  const newestReply = computed(() => review.replies.value.at(-1));
  newestReply.subscribe((reply) => {
    // An answer under one note is not worth the place of someone who is reading another.
    if (reply?.note_id && !scroller.matches(":hover") && !conversation.opened.value) showNews();
  });
  changes.isOpen.subscribe((isOpen) => isOpen && questions.value.length > 0 && showNews());
  panel.isOpen.subscribe((isOpen) => {
    const hasNews = conversation.newMessages.value.length + questions.value.length > 0;
    if (isOpen && hasNews && !conversation.opened.value) showNews();
  });
  conversation.query.subscribe(() => conversation.isNarrowed.value && showTop());
  conversation.filter.subscribe(() => conversation.isNarrowed.value && showTop());

  /** Tells of the last key that is new in a list. What is there when the page loads is not new. */
  function onArrival(keys: ReadonlySignal<string[]>, tell: (key: string) => void): void {
    let known: Set<string> | undefined;
    computed(() => (review.isSynced.value ? keys.value : undefined)).subscribe((now) => {
      const fresh = known && now?.findLast((key) => !known?.has(key));
      known = now && new Set(now);
      if (fresh) tell(fresh);
    });
  }
}

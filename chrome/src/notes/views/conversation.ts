import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { computed, type ReadonlySignal } from "../../core/signals.ts";
import { plural } from "../../core/text.ts";
import { icon } from "../../ui/icons.ts";
import { isSettled } from "../threads.ts";
import { bubbleOf, type Entry, keyOf, saidEntries, unsentEntries } from "./entries.ts";

/** Within this many pixels of the end, the person is reading the end. */
const nearEnd = 40;

export function conversation(app: App): HTMLElement {
  const { review } = app;
  const said = computed(() => saidEntries(app));
  const unsent = computed(() => unsentEntries(app));
  const scroller = h("div", { class: "conversation", role: "group", "aria-label": "Messages", tabindex: "0" });

  function entryList(role: string, label: string, items: () => Entry[]): HTMLElement {
    const element = h("div", { class: "entries", role, "aria-label": label });
    list(element, { items, key: keyOf, row: (entry) => bubbleOf(app, entry.value), focusFallback: scroller });
    return element;
  }

  /** Keeps what is being read where it is. */
  function showEarlier(): void {
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    app.conversation.showEarlier();
    queueMicrotask(() => (scroller.scrollTop = scroller.scrollHeight - fromEnd));
  }

  const lists = [
    entryList("log", "Sent notes and replies", () => said.value.entries),
    entryList("group", "Unsent notes", () => unsent.value),
  ];
  scroller.append(
    emptyState(app, () => said.value.entries.length + unsent.value.length),
    doneFilter(app),
    button({ class: "link fold", hidden: () => !said.value.hasEarlier }, showEarlier, "Show earlier entries"),
    ...lists,
  );
  const urgentCount = computed(() => unsent.value.length + review.replies.value.filter((each) => each.options).length);
  manageScrolling(app, scroller, lists, urgentCount);
  return scroller;
}

/**
 * Follows the conversation as it grows, unless the person has scrolled up or chosen a note to read. When
 * `urgentCount` rises there is a new note of theirs or a new question for them, which is shown wherever they were.
 */
function manageScrolling(
  { spotlight, writing }: App,
  scroller: HTMLElement,
  lists: HTMLElement[],
  urgentCount: ReadonlySignal<number>,
): void {
  let isAtEnd = true;
  let lastTop = 0;
  let lastCount = 0;

  function highlight(promptId: string | undefined): void {
    for (const bubble of scroller.querySelectorAll<HTMLElement>("[data-note]")) {
      const isSelected = bubble.dataset.note === promptId;
      bubble.classList.toggle("selected", isSelected);
      if (!isSelected) continue;
      isAtEnd = false;
      // The panel may be about to open.
      requestAnimationFrame(() => bubble.scrollIntoView({ block: "nearest" }));
    }
  }

  urgentCount.subscribe((count) => {
    if (count > lastCount) isAtEnd = true;
    lastCount = count;
  });
  spotlight.selections.listen(highlight);
  spotlight.selected.subscribe((promptId) => promptId === undefined && highlight(undefined));
  scroller.addEventListener("scroll", () => {
    const isNear = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < nearEnd;
    if (isNear || scroller.scrollTop < lastTop) isAtEnd = isNear;
    lastTop = scroller.scrollTop;
  });
  const resizes = new ResizeObserver(() => {
    if (isAtEnd && !writing.editor.value) scroller.scrollTop = scroller.scrollHeight;
  });
  for (const element of [scroller, ...lists]) resizes.observe(element);
}

/** The switch that brings back, or folds away, the notes that are done with. */
function doneFilter({ threads, conversation }: App): HTMLElement {
  const label = () => {
    const folded = conversation.foldedCount.value;
    return folded > 0 ? `Show ${plural(folded, "done note")}` : "Hide done notes";
  };
  const hidden = () => !threads.all.value.some(isSettled);
  return button({ class: "link fold", hidden }, () => conversation.toggleDone(), label);
}

function emptyState({ review, notes, writing }: App, entryCount: () => number): HTMLElement {
  function isEmpty(): boolean {
    if (!review.isSynced.value || notes.isClosed.value) return false;
    // The first note does not count while it is being written.
    const openCount = writing.card.value || writing.message.value ? 1 : 0;
    return entryCount() + notes.all.value.size <= openCount;
  }

  const how = matchMedia("(pointer: coarse)").matches
    ? "Tap a heading, a cell or a shape, or hold to select some words."
    : "Click a heading, a cell or a shape, or select some words.";
  return h(
    "div",
    { class: "empty", hidden: () => !isEmpty() },
    h("span", { class: "empty-icon" }, icon("annotate")),
    h("h3", {}, "Point at anything"),
    h("p", {}, `${how} Your notes gather here until you send them.`),
  );
}

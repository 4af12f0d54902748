import type { App } from "../../app.ts";
import { button, type Child, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { computed, type ReadonlySignal, signal } from "../../core/signals.ts";
import { icon } from "../../ui/icons.ts";
import { awaitsVerdict } from "../note.ts";
import { countWords, type Item, type SectionName, sectionTitles } from "../sections.ts";
import { type Entry, entriesOf, keyOf, rowOf } from "./entries.ts";
import { whyUnseen } from "./receipts.ts";

/** More rows at once would slow scrolling, and typing. */
const rowsAtATime = 100;

/** One group under its heading. `unsent` gives the rows that belong to no thread. */
export function section(app: App, name: SectionName, unsent: () => Entry[], focusFallback: HTMLElement): HTMLElement {
  const { conversation, review } = app;
  const limit = signal(rowsAtATime);
  const items = computed(() => conversation.itemsIn(name));
  const homeCount = computed(() => conversation.found.value.filter(({ home }) => home === name).length);
  const count = () => homeCount.value + unsent().length;
  const isFolded = computed(() => conversation.isFolded(name));
  const shown = computed(() => {
    const isShown = ({ key }: Item, i: number) => i < limit.value || key === conversation.opened.value;
    return isFolded.value ? [] : items.value.filter(isShown);
  });
  const said = computed(() => shown.value.flatMap((item) => entriesOf(app, item)));
  const leftOut = () => (isFolded.value ? 0 : items.value.length - shown.value.length);

  function heading(): string {
    const { questions, answers } = review.status.value.tally;
    const undelivered = items.value.filter(isUndelivered).length + unsent().length;
    return countWords(name, { total: count(), undelivered, isAllChecked: questions + answers === 0 });
  }

  const rows = h("div", { class: "entries" });
  list(rows, {
    items: () => (isFolded.value ? [] : [...said.value, ...unsent()]),
    key: keyOf,
    row: (entry) => rowOf(app, entry),
    focusFallback,
  });
  const title = button(
    { "aria-expanded": () => String(!isFolded.value) },
    () => conversation.toggleSection(name),
    icon("forward"),
    sectionTitles[name],
    " ",
    h("span", { class: "group-count" }, heading),
  );
  const isEmpty = () => items.value.length + unsent().length === 0 && (name !== "resolved" || count() === 0);
  return h(
    "div",
    { class: "group", "data-group": name, role: "group", "aria-label": sectionTitles[name], hidden: isEmpty },
    h("div", { class: "group-head" }, h("h3", {}, title)),
    name === "needs_you" && actionsForAll(app, items, isFolded),
    name === "agent" && deliveryLine(app, shown),
    rows,
    button(
      { class: "link more", hidden: () => leftOut() === 0 },
      () => (limit.value += rowsAtATime),
      () => `Show ${Math.min(leftOut(), rowsAtATime)} more`,
    ),
  );
}

/** They act on the answers that the search and the filter show. A question is answered or dismissed by itself. */
function actionsForAll(app: App, items: ReadonlySignal<Item[]>, isFolded: ReadonlySignal<boolean>): Child {
  const { notes, conversation, roundCheck, settling } = app;
  const threads = computed(() => items.value.flatMap(({ thread }) => thread ?? []));
  const waiting = computed(() =>
    threads.value.filter(({ last, drafts }) => awaitsVerdict(last) && drafts.length === 0).map(({ last }) => last),
  );
  const repeatable = () => waiting.value.filter((note) => !note.theirs && !note.input?.issues);
  const canFold = () => items.value.some(({ home }) => home === "resolved" || home === "messages");

  function resolveAll(): void {
    settling.resolve(waiting.value);
    conversation.moveOn();
  }

  return h(
    "div",
    { class: "group-actions", hidden: () => isFolded.value || threads.value.length === 0 },
    button({ class: "link start", disabled: () => roundCheck.isOn.value }, () => roundCheck.start(), "Check the round"),
    button(
      { class: "link", disabled: () => notes.isClosed.value || repeatable().length === 0 },
      () => settling.reopen(repeatable()),
      "Reopen all",
    ),
    button({ class: "link", disabled: () => waiting.value.length === 0 && !canFold() }, resolveAll, "Resolve all"),
  );
}

/** Says once for the whole group why some of its notes have not reached the agent. */
function deliveryLine(app: App, shown: ReadonlySignal<Item[]>): Child {
  const isNeeded = computed(() => shown.value.some(isUndelivered));
  return h("p", { class: "why", hidden: () => !isNeeded.value }, () => (isNeeded.value ? whyUnseen(app) : ""));
}

function isUndelivered({ thread }: Item): boolean {
  return thread?.last.status === "sent";
}

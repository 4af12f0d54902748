import { h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { type ReadonlySignal, signal } from "../../core/signals.ts";
import { plural } from "../../core/text.ts";
import type { InboxRow, Turn } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";

type Line = { key: string } & (
  | { kind: "heading"; turn: Turn; count: number }
  | { kind: "review"; review: InboxRow }
  | { kind: "more"; count: number }
  | { kind: "empty"; hasReviews: boolean }
);

const headings: Record<Turn, string> = {
  person: "Waiting for you",
  agent: "With the agent",
  nobody: "Open",
  ended: "Ended",
};
/** Search finds the rest. */
const shownOfEach = 100;
const minute = 60_000;

const relative = new Intl.RelativeTimeFormat("en", { style: "short", numeric: "auto" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** The reviews that match the search, under whose turn it is. */
export function reviewList(
  reviews: ReadonlySignal<InboxRow[] | undefined>,
  query: ReadonlySignal<string>,
): HTMLElement {
  const now = signal(Date.now());
  const readClock = () => (now.value = Date.now());
  reviews.subscribe(readClock);
  setInterval(readClock, minute);

  const element = h("div", { class: "inbox-list" });
  list(element, {
    items: () => (reviews.value ? linesOf(reviews.value, query.value) : []),
    key: ({ key }) => key,
    row: (line) => draw(line.value, now),
  });
  return element;
}

function linesOf(reviews: InboxRow[], query: string): Line[] {
  const words = query.toLowerCase().split(/\s+/);
  const found = reviews.filter(({ title, name, folder }) => {
    const text = `${title} ${folder}/${name}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  if (found.length === 0) return [{ key: "empty", kind: "empty", hasReviews: reviews.length > 0 }];

  const lines: Line[] = [];
  for (const [turn, group] of Map.groupBy(found, ({ status }) => status.turn)) {
    lines.push({ key: `heading ${turn}`, kind: "heading", turn, count: group.length });
    for (const review of group.slice(0, shownOfEach)) lines.push({ key: review.key, kind: "review", review });
    if (group.length > shownOfEach)
      lines.push({ key: `more ${turn}`, kind: "more", count: group.length - shownOfEach });
  }
  return lines;
}

function draw(line: Line, now: ReadonlySignal<number>): HTMLElement {
  switch (line.kind) {
    case "heading":
      return h("h2", {}, headings[line.turn], " ", h("span", {}, String(line.count)));
    case "review":
      return reviewRow(line.review, now);
    case "more":
      return h("p", {}, `Search to find the other ${line.count}.`);
    case "empty":
      return line.hasReviews
        ? emptyState("Nothing matches", "Search looks at titles, file names and folders.")
        : emptyState("No reviews yet", "When an agent opens a page, it shows up here.");
  }
}

function reviewRow(review: InboxRow, now: ReadonlySignal<number>): HTMLElement {
  const { title, name, folder, path, active_at } = review;
  const { turn, presence, tally, words } = review.status;
  const { questions } = tally;
  const notes = tally.undelivered + tally.unanswered;
  return h(
    "a",
    { class: `inbox-row ${turn}`, href: path, target: "_blank", rel: "noreferrer" },
    h("strong", { dir: "auto" }, title),
    h(
      "span",
      { class: "inbox-counts" },
      questions > 0 && h("span", { class: "badge asking" }, plural(questions, "question")),
      notes > 0 && h("span", {}, `${plural(notes, "note")} open`),
      h("time", { datetime: new Date(active_at).toISOString() }, () => ago(active_at, now.value)),
    ),
    h("span", { class: "inbox-place", title: folder }, h("bdi", {}, title === name ? folder : `${folder}/${name}`)),
    h("span", { class: "presence", "data-state": turn === "ended" ? "waiting" : presence.state }, words),
  );
}

function ago(at: number, now: number): string {
  const minutes = Math.floor((now - at) / minute);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 24 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : calendar.format(at);
}

function emptyState(title: string, hint: string): HTMLElement {
  const mark = h("span", { class: "empty-icon" }, icon("annotate"));
  return h("div", { class: "empty" }, mark, h("h2", {}, title), h("p", {}, hint));
}

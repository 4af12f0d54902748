import { h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { type ReadonlySignal, signal } from "../../core/signals.ts";
import type { InboxRow, NoteMatch, Status, Turn } from "../../protocol.ts";
import { urgencyOf } from "../../shell/turn.ts";
import { icon } from "../../ui/icons.ts";
import { type Line, linesOf } from "../lines.ts";
import type { Search } from "../search.ts";

const headings: Record<Turn, string> = {
  person: "Waiting for you",
  agent: "With the agent",
  nobody: "Open",
  ended: "Ended",
};
const minute = 60_000;

const relative = new Intl.RelativeTimeFormat("en", { style: "short", numeric: "auto" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** The reviews that match the search, under whose turn it is. */
export function reviewList(
  reviews: ReadonlySignal<InboxRow[] | undefined>,
  { query, matches, state }: Search,
): HTMLElement {
  const now = signal(Date.now());
  const readClock = () => (now.value = Date.now());
  reviews.subscribe(readClock);
  setInterval(readClock, minute);

  const sought = () => ({ query: query.value, matches: matches.value, state: state.value });
  const element = h("div", { class: "inbox-list" });
  list(element, {
    items: () => (reviews.value ? linesOf(reviews.value, sought()) : []),
    key: ({ key }) => key,
    row: (line) => draw(line.value, now),
  });
  return element;
}

function draw(line: Line, now: ReadonlySignal<number>): HTMLElement {
  switch (line.kind) {
    case "heading":
      return h("h2", {}, headings[line.turn], " ", h("span", {}, String(line.count)));
    case "review":
      return reviewRow(line.review, now);
    case "note":
      return noteRow(line.note, line.path);
    case "remark":
      return h("p", {}, line.text);
    case "empty":
      return line.hasReviews
        ? emptyState("Nothing matches", "Search looks at titles, file names, folders and notes.")
        : emptyState("No reviews yet", "When an agent opens a page, it shows up here.");
  }
}

function reviewRow(review: InboxRow, now: ReadonlySignal<number>): HTMLElement {
  const { title, name, folder, path, status, active_at } = review;
  const turnLook = { class: "presence", "data-state": status.presence.state, "data-urgency": urgencyOf(status) };
  return h(
    "a",
    { class: `inbox-row ${status.turn}`, href: path, target: "_blank", rel: "noreferrer" },
    h("strong", { dir: "auto" }, title),
    h("time", { datetime: new Date(active_at).toISOString() }, () => ago(active_at, now.value)),
    h("span", { class: "inbox-place", title: folder }, h("bdi", {}, title === name ? folder : `${folder}/${name}`)),
    h(
      "span",
      { class: "inbox-turn" },
      h("span", turnLook, reasonInWords(review)),
      ...otherCounts(status).map((count) => h("span", {}, count)),
    ),
  );
}

/** An ended review can wait for the person too, and then its heading does not say that it has ended. */
function reasonInWords({ status, ended_by, verdict }: InboxRow): string {
  if (!ended_by || status.turn === "ended") return status.words;
  return `${verdict ? "Approved" : "Ended"} · ${status.words}`;
}

/** What else is open, apart from the count that the status's own words give. */
function otherCounts({ turn, reason, tally }: Status): string[] {
  const isStranded = reason === "undelivered" || reason === "task_stopped";
  const counts: [number, string, boolean][] = [
    [tally.answers, "to check", reason === "answers" || turn === "ended"],
    [tally.undelivered, "not delivered", isStranded],
    [tally.unanswered, "unanswered", reason === "unanswered" || turn === "ended"],
    [tally.queued, "queued", reason === "queued"],
    [tally.blocking, "blocking", turn === "ended"],
  ];
  return counts.filter(([count, , isLeftOut]) => count > 0 && !isLeftOut).map(([count, what]) => `${count} ${what}`);
}

function noteRow({ id, excerpt }: NoteMatch, path: string): HTMLElement {
  return h(
    "a",
    { class: "inbox-note", href: id ? `${path}#note=${id}` : path, target: "_blank", rel: "noreferrer" },
    h("span", {}, id ? `Note ${id}` : "Queued"),
    " ",
    h("span", { dir: "auto" }, excerpt),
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

import type { InboxRow, Turn } from "../../../sdk/src/protocol/index.ts";
import { arrange, h, plural } from "../components/dom.ts";
import { icon } from "../components/icons.ts";
import { presenceWords } from "../components/receipts.ts";

const headings: Record<Turn, string> = {
  person: "Waiting for you",
  agent: "With the agent",
  nobody: "Open",
  ended: "Ended",
};
/** Search finds the rest. */
const shownOfEach = 100;

const relative = new Intl.RelativeTimeFormat("en", { style: "short", numeric: "auto" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

function ago(at: number): string {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 24 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : calendar.format(at);
}

function rowOf({
  title,
  name,
  folder,
  path,
  turn,
  presence,
  verdict,
  questions,
  notes,
  active_at,
}: InboxRow): HTMLElement {
  const state = turn === "ended" ? (verdict ? "Approved" : "Ended") : presenceWords(presence);
  return h(
    "a",
    { class: `inbox-row ${turn}`, href: path, target: "_blank", rel: "noreferrer" },
    h("strong", { dir: "auto" }, title),
    h(
      "span",
      { class: "inbox-counts" },
      questions > 0 && h("span", { class: "badge asking" }, plural(questions, "question")),
      notes > 0 && h("span", {}, `${plural(notes, "note")} open`),
      h("time", { datetime: new Date(active_at).toISOString() }, ago(active_at)),
    ),
    h("span", { class: "inbox-place", title: folder }, h("bdi", {}, title === name ? folder : `${folder}/${name}`)),
    h("span", { class: "presence", "data-state": turn === "ended" ? "waiting" : presence.state }, state),
  );
}

/** What is drawn already is kept, so that a change to one review does not take the focus from another. */
let drawn = new Map<string, HTMLElement>();

export function drawList(list: HTMLElement, reviews: InboxRow[], search: string): void {
  const words = search.toLowerCase().split(/\s+/);
  const found = reviews.filter(({ title, name, folder }) =>
    words.every((word) => `${title} ${folder}/${name}`.toLowerCase().includes(word)),
  );
  const elements = [...Map.groupBy(found, ({ turn }) => turn)].flatMap(([turn, rows]) => [
    h("h2", {}, headings[turn], " ", h("span", {}, String(rows.length))),
    ...rows.slice(0, shownOfEach).map(rowOf),
    ...(rows.length > shownOfEach ? [h("p", {}, `Search to find the other ${rows.length - shownOfEach}.`)] : []),
  ]);
  if (found.length === 0) {
    const [title, hint] =
      reviews.length > 0
        ? ["Nothing matches", "Search looks at titles, file names and folders."]
        : ["No reviews yet", "When an agent opens a page, it shows up here."];
    const mark = h("span", { class: "empty-icon" }, icon("annotate"));
    elements.push(h("div", { class: "empty" }, mark, h("h2", {}, title), h("p", {}, hint)));
  }
  drawn = new Map(elements.map((each) => [each.outerHTML, drawn.get(each.outerHTML) ?? each]));
  arrange(list, [...drawn.values()]);
}

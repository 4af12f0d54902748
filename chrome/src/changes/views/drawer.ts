import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { button, type Child, classes, fill, h } from "../../core/dom.ts";
import { effect, signal } from "../../core/signals.ts";
import { formatTime } from "../../core/text.ts";
import { markId } from "../../marks/ids.ts";
import type { Round } from "../../notes/threads.ts";
import type { BlockChange, ChangeKind, DeclaredRevision } from "../../protocol.ts";
import { iconButton } from "../../ui/icons.ts";
import { wordDiff } from "../../ui/word-diff.ts";
import { summaryOf } from "./summary.ts";

const kindNames: Record<ChangeKind, string> = {
  added: "Added",
  removed: "Removed",
  changed: "Changed",
  moved: "Moved",
  kept: "",
  skipped: "",
};
/** What to call a block that has no words, by its tag. */
const wordlessNames: Record<string, string> = {
  img: "Image",
  input: "Field",
  textarea: "Field",
  hr: "Rule",
  video: "Video",
  audio: "Audio",
};

/** Lists what differs from an earlier round, and the revisions that the page itself declares. */
export function changesDrawer(app: App): HTMLElement {
  const { panel, artifact, spotlight, changes } = app;
  const blocks = () => changes.current.value?.blocks ?? [];
  const selected = signal(-1);
  changes.current.subscribe(() => (selected.value = -1));

  function show(index: number): void {
    selected.value = index;
    rows.children[index]?.scrollIntoView({ block: "nearest" });
    spotlight.reveal({ id: markId("change", index), page: artifact.page.value });
  }

  function step(by: number): void {
    const count = blocks().length;
    if (count > 0) show((Math.max(selected.value + by, -1) + count) % count);
  }

  function row(change: BlockChange, index: number): HTMLElement {
    const look = () => classes("bubble change", change.kind, selected.value === index && "selected");
    const choose = () => {
      show(index);
      panel.uncoverPage();
    };
    return button({ class: look }, choose, ...describe(change));
  }

  const rows = h("div", { class: "change-list" }, () => blocks().map(row));
  return h(
    "section",
    { class: "drawer", "aria-label": "Changes", hidden: () => panel.drawer.value !== "changes" },
    h(
      "div",
      { class: "drawer-header" },
      h("h3", {}, "Changes"),
      iconButton("back", "Previous change", () => step(-1)),
      iconButton("forward", "Next change", () => step(1)),
      iconButton("remove", "Close changes", () => panel.closeDrawer()),
    ),
    roundChooser(app),
    h("p", { role: "status" }, () => summaryOf(changes.current.value)),
    rows,
    legend(app),
  );
}

function describe({ kind, tag, markup, section, words }: BlockChange): Child[] {
  const what = h("strong", {}, markup ? "Links or formatting changed" : kindNames[kind]);
  return [
    h("span", { class: "kind" }, what, section && ` in ${section}`),
    words.length > 0 ? wordDiff(words) : (wordlessNames[tag] ?? "Shape"),
  ];
}

function roundChooser({ threads, changes }: App): HTMLElement {
  const select: HTMLSelectElement = h("select", {
    "aria-label": "Compare with",
    onchange: () => changes.compareWith(Number(select.value)),
  });
  effect(() => {
    const labels = [...roundLabels(threads.rounds.value)].reverse();
    fill(select, ...labels.map(([revision, label]) => h("option", { value: String(revision) }, label)));
    select.value = String(changes.since.value);
  });
  const base = () => changes.current.value?.base ?? 0;
  const view = () => changes.view({ revision: base(), label: select.selectedOptions[0]?.text ?? "" });
  return h("div", { class: "compare" }, select, button({ class: "button", disabled: () => !base() }, view, "View"));
}

/** The labels by revision. Sends that saw the same revision are one choice, under the last one's name. */
function roundLabels(rounds: Round[]): Map<number, string> {
  const labels = new Map([[0, "As first opened"]]);
  for (const [i, { at, revision }] of rounds.entries()) {
    labels.set(revision, `As sent in round ${i + 1}, ${formatTime(at)}`);
  }
  return labels;
}

function legend(app: App): HTMLElement {
  const revisions = stable(() => app.artifact.about.value?.legend ?? []);
  return h("div", { class: "legend" }, () => {
    const rows = revisions.value.map((revision, index) => declaredRow(app, revision, index));
    return rows.length > 0 && [h("h3", {}, "Revisions"), ...rows];
  });
}

function declaredRow({ artifact, spotlight }: App, revision: DeclaredRevision, index: number): HTMLElement {
  const { label, timestamp, summary, elements } = revision;
  let revealCount = 0;
  const revealNext = () => {
    const element = elements[revealCount++ % elements.length] ?? 0;
    spotlight.reveal({ id: markId("element", element), page: artifact.page.value });
  };
  const at = Date.parse(timestamp);
  const time = h("span", { class: "kind" }, Number.isNaN(at) ? timestamp : formatTime(at));
  return h(
    "div",
    { class: "declared" },
    h("span", { class: `swatch swatch-${index}` }),
    h("p", {}, h("strong", {}, label), " ", time, h("br"), summary),
    elements.length > 0 && button("link", revealNext, "Reveal"),
  );
}

import type { BlockChange, Changes, DeclaredRevision } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { sinceOf, viewRevision } from "../services/changes.ts";
import { narrowScreen } from "../services/tab.ts";
import type { State } from "../store/state.ts";
import { roundsOf } from "../store/threads.ts";
import { wordDiff } from "./anchor-line.ts";
import { button, fill, h, plural, setText } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { timeOf } from "./receipts.ts";

const kinds = { added: "Added", removed: "Removed", changed: "Changed", moved: "Moved", kept: "" };
const wordless: Record<string, string> = {
  img: "Image",
  input: "Field",
  textarea: "Field",
  hr: "Rule",
  video: "Video",
  audio: "Audio",
};

/** What differs besides the blocks. */
function besides({ styles, scripts, markup }: Changes): string {
  return [styles && "styles", scripts && "scripts", markup && "tags or attributes"].filter(Boolean).join(" and ");
}

function summaryOf(changes: Changes | undefined): string {
  if (!changes) return "The changes are not known yet.";
  if (changes.base === 0) return "That version is no longer kept.";
  if (changes.rewritten) return "The page was rewritten, too much to compare in detail. Not every change is listed.";
  const other = besides(changes);
  if (changes.total === 0) return other ? `Only ${other} changed.` : "Nothing has changed.";
  const listed = changes.total > changes.blocks.length ? ` The first ${changes.blocks.length} are listed.` : "";
  return `${plural(changes.total, "block")} ${changes.total === 1 ? "differs" : "differ"}${other && `, and so do ${other}`}.${listed}`;
}

export function changesButton({ store }: App): HTMLElement {
  const toggle = () =>
    store.update({
      drawer: store.state.drawer === "changes" && store.state.panelOpen ? undefined : "changes",
      panelOpen: true,
    });
  const badge = h("span", { class: "badge" });
  const element = button("button quiet changes-button", toggle, icon("changes"), h("span", {}, "Changes"), " ", badge);
  store.watch(
    (state) => [state.changes, state.drawer, state.legend, state.revisions, state.viewing],
    ({ changes, drawer, legend, revisions, viewing }) => {
      element.hidden = legend.length === 0 && Object.values(revisions).every((revision) => revision < 2);
      element.disabled = viewing !== undefined;
      element.title = summaryOf(changes);
      element.setAttribute("aria-expanded", String(drawer === "changes"));
      setText(badge, changes?.total ? String(changes.total) : changes && besides(changes) ? "•" : "");
    },
  );
  return element;
}

/** Lists what differs from an earlier round, and the revisions that the page itself declares. */
export function changesDrawer(app: App): HTMLElement {
  const { store, artifact } = app;
  const rounds = h("select", {
    "aria-label": "Compare with",
    onchange: () => store.update({ since: Number(rounds.value) }),
  });
  const viewRound = () =>
    viewRevision(store, artifact, {
      revision: store.state.changes?.base ?? 0,
      label: rounds.selectedOptions[0]?.text ?? "",
    });
  const view = button("button", viewRound, "View");
  const summary = h("p", { role: "status" });
  const list = h("div", { class: "change-list" });
  const legend = h("div", { class: "legend" });
  let current = -1;

  function show(index: number): void {
    current = index;
    for (const [i, row] of [...list.children].entries()) row.classList.toggle("selected", i === index);
    list.children[index]?.scrollIntoView({ block: "nearest" });
    store.update({ revealed: { promptId: `change:${index}`, page: artifact.page } });
  }
  const step = (by: number) => {
    const count = list.childElementCount;
    if (count > 0) show((Math.max(current + by, -1) + count) % count);
  };
  const row = (change: BlockChange, i: number) => {
    const choose = () => {
      show(i);
      if (narrowScreen.matches) store.update({ panelOpen: false });
    };
    const words = change.words.length > 0 ? wordDiff(change.words) : (wordless[change.tag] ?? "Shape");
    const name = h(
      "span",
      { class: "kind" },
      h("strong", {}, change.markup ? "Links or formatting changed" : kinds[change.kind]),
      change.section && ` in ${change.section}`,
    );
    return button(`bubble change ${change.kind}`, choose, name, words);
  };

  store.watch(
    (state) => [JSON.stringify(choicesOf(state)), sinceOf(state)],
    (state) => {
      fill(rounds, ...choicesOf(state).map(([revision, label]) => h("option", { value: String(revision) }, label)));
      rounds.value = String(sinceOf(state));
    },
  );
  store.watch(
    (state) => [state.changes],
    ({ changes }) => {
      current = -1;
      view.disabled = !changes?.base;
      setText(summary, summaryOf(changes));
      fill(list, ...(changes?.blocks ?? []).map(row));
    },
  );
  store.watch(
    (state) => [JSON.stringify(state.legend)],
    (state) =>
      fill(
        legend,
        state.legend.length > 0 && h("h3", {}, "Revisions"),
        ...state.legend.map((each, i) => declared(app, each, i)),
      ),
  );

  const header = h(
    "div",
    { class: "drawer-header" },
    h("h3", {}, "Changes"),
    iconButton("back", "Previous change", () => step(-1)),
    iconButton("forward", "Next change", () => step(1)),
    iconButton("remove", "Close changes", () => store.update({ drawer: undefined })),
  );
  return h(
    "section",
    { class: "drawer", "aria-label": "Changes" },
    header,
    h("div", { class: "compare" }, rounds, view),
    summary,
    list,
    legend,
  );
}

/** Sends that saw the same version are one choice, under the last one's name. */
function choicesOf(state: State): [number, string][] {
  const sends = roundsOf(state).map(({ at, revision }, i): [number, string] => [
    revision,
    `As sent in round ${i + 1}, ${timeOf(at)}`,
  ]);
  return [...new Map([[0, "As first opened"], ...sends])].reverse();
}

function declared(
  { store, artifact }: App,
  { label, timestamp, summary, elements }: DeclaredRevision,
  index: number,
): HTMLElement {
  let next = 0;
  const reveal = () =>
    store.update({ revealed: { promptId: `element:${elements[next++ % elements.length]}`, page: artifact.page } });
  const time = Number.isNaN(Date.parse(timestamp)) ? timestamp : timeOf(Date.parse(timestamp));
  return h(
    "div",
    { class: "declared" },
    h("span", { class: `swatch swatch-${index}` }),
    h("p", {}, h("strong", {}, label), " ", h("span", { class: "kind" }, time), h("br"), summary),
    elements.length > 0 && button("link", reveal, "Reveal"),
  );
}

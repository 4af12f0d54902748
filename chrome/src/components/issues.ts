// The inbox of layout issues.
import {
  CompactWidth,
  type Issue,
  type IssueStatus,
  MaxFindings,
  MobileWidth,
  type Rule,
  TagLayout,
  type Viewport,
} from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { newName } from "../services/api.ts";
import { narrowScreen } from "../services/tab.ts";
import { isRequested, issueMark, issuesOf, isUnresolved } from "../store/issues.ts";
import { isClosed, type State } from "../store/state.ts";
import { button, fill, h, plural, setText } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { timeOf } from "./receipts.ts";

const titles: Record<Rule, string> = {
  "page-horizontal-overflow": "The page scrolls sideways",
  "clipped-text": "Text is cut off",
  "clipped-control": "A control is cut off",
  "viewport-unreachable-control": "A control is out of reach",
  "viewport-unreachable-content": "Text is out of reach",
  "overlapping-text": "Text is covered",
  "clipped-svg-label": "A label does not fit",
  "overlapping-svg-labels": "Labels collide",
  "unreadable-text": "Text cannot be read",
};
const statuses: Record<IssueStatus, string> = {
  open: "Open",
  queued: "Queued for fix",
  recurring: "Still present",
  unverified: "Unverified",
  reopened: "Returned",
  resolved: "Resolved",
  dismissed: "Dismissed",
  obsolete: "Obsolete",
};
const screens: Record<Viewport, string> = { mobile: "Phone", compact: "Tablet", desktop: "Desktop" };

const countOf = (state: State) => issuesOf(state).filter(isUnresolved).length;

export function issuesButton({ store }: App): HTMLElement {
  const toggle = () =>
    store.update({
      drawer: store.state.drawer === "issues" && store.state.panelOpen ? undefined : "issues",
      panelOpen: true,
    });
  const badge = h("span", { class: "badge asking" });
  const element = button(
    "button quiet issues-button",
    toggle,
    icon("warning"),
    h("span", {}, "Layout issues"),
    " ",
    badge,
  );
  store.watch(
    (state) => [countOf(state), state.drawer],
    (state) => {
      element.hidden = countOf(state) === 0;
      element.setAttribute("aria-expanded", String(state.drawer === "issues"));
      setText(badge, String(countOf(state)));
    },
  );
  return element;
}

function remarkOn(issue: Issue, { shown }: State): string {
  if (issue.status === "obsolete") return "Not fixed: this width is no longer checked.";
  if (issue.status === "unverified")
    return "The last check did not finish, or this was hidden in a tab or a fold, so it may still be there.";
  if (isUnresolved(issue) && shown?.page === issue.page && issue.seen.revision < shown.revision)
    return "Not checked at this width since the last save.";
  return issue.status === "recurring"
    ? `A fix was asked for ${issue.attempts === 1 ? "once" : `${issue.attempts} times`}.`
    : "";
}

export function issuesDrawer({ store, writing }: App): HTMLElement {
  const chosen = new Set<string>();
  const selectable = () =>
    isClosed(store.state) ? [] : issuesOf(store.state).filter((issue) => isUnresolved(issue) && !isRequested(issue));
  const selected = () => selectable().filter(({ id }) => chosen.has(id));
  const [list, past, summary] = [h("div", { class: "change-list" }), h("div", { class: "change-list" }), h("summary")];
  const history = h("details", { class: "issue-history" }, summary, past);
  const clear = h("div", {}, h("p", {}, "Nothing is unresolved."));
  const all = h("input", { type: "checkbox", onchange: () => choose(selectable(), all.checked) });
  const queue = button("button primary", queueFixes, "Queue selected fixes");
  const actions = h("div", { class: "issue-actions" }, h("label", {}, all, "Select all"), queue);

  function choose(issues: Issue[], on: boolean): void {
    for (const { id } of issues) on ? chosen.add(id) : chosen.delete(id);
    for (const box of list.querySelectorAll("input")) box.checked = chosen.has(box.value) && !box.disabled;
    [queue.disabled, all.disabled] = [selected().length === 0, selectable().length === 0];
    all.checked = !queue.disabled && selected().length === selectable().length;
  }

  function queueFixes(): void {
    for (const batch of Map.groupBy(selected(), (_, i) => Math.floor(i / MaxFindings)).values()) {
      const text = `Layout ${batch.length === 1 ? "issue" : "issues"}: ${batch.length} selected`;
      const fields = batch.map(({ rule, target, viewport }) => ({
        label: titles[rule],
        value: `${target.label} (${screens[viewport].toLowerCase()})`,
      }));
      writing.put(newName(), {
        state: "queued",
        input: { tag: TagLayout, text, fields, issues: batch.map(({ id }) => id) },
      });
    }
    chosen.clear();
    store.update({ drawer: undefined });
  }

  function reveal(issue: Issue): void {
    // It shows only at the width where it was found.
    const width = {
      mobile: MobileWidth,
      compact: issue.width === CompactWidth ? CompactWidth : undefined,
      desktop: undefined,
    }[issue.viewport];
    store.update({
      revealed: { promptId: issueMark(issue), page: issue.page },
      ...(!narrowScreen.matches && { viewWidth: width }),
    });
  }

  function row(issue: Issue): HTMLElement {
    const { id, rule, status, target, line, page, viewport, width, detail, seen_at } = issue;
    const free = selectable().some((each) => each.id === id);
    const box =
      isUnresolved(issue) &&
      h("input", { type: "checkbox", value: id, disabled: !free, onchange: () => choose([issue], !chosen.has(id)) });
    const where = [page !== store.state.entryPage && page, target.label, line > 0 && `line ${line}`]
      .filter(Boolean)
      .join(" · ");
    return h(
      "article",
      { class: `issue ${status}` },
      h(
        "div",
        { class: "issue-title" },
        h(box ? "label" : "span", {}, box, h("strong", {}, titles[rule])),
        h("span", { class: "issue-status" }, statuses[status]),
      ),
      h("span", { class: "anchor-label", title: target.selector }, where),
      h("p", {}, `${detail}. ${remarkOn(issue, store.state)}`),
      h(
        "div",
        { class: "status" },
        h("span", { class: "kind" }, `Error · ${screens[viewport]}, ${width} px · seen ${timeOf(seen_at)}`),
        h(
          "span",
          { class: "issue-links" },
          isUnresolved(issue) && button("link", () => reveal(issue), "Reveal"),
          free && button("link", () => writing.dismiss(issue), "Dismiss"),
        ),
      ),
    );
  }

  store.watch(
    (state) => [state.drawer === "issues" && JSON.stringify([issuesOf(state), state.shown]), isClosed(state)],
    (state) => {
      const done = issuesOf(state).filter((issue) => !isUnresolved(issue));
      fill(list, ...issuesOf(state).filter(isUnresolved).map(row));
      fill(past, ...done.reverse().map(row));
      setText(summary, `${plural(done.length, "earlier issue")}`);
      [history.hidden, clear.hidden, actions.hidden] = [done.length === 0, countOf(state) > 0, countOf(state) === 0];
      history.open ||= countOf(state) === 0 && done.length > 0;
      choose([], false);
    },
  );
  const header = h(
    "div",
    { class: "drawer-header" },
    h("h3", {}, "Layout issues"),
    iconButton("remove", "Close layout issues", () => store.update({ drawer: undefined })),
  );
  return h("section", { class: "drawer", "aria-label": "Layout issues" }, header, actions, clear, list, history);
}

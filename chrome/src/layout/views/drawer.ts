import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { computed, effect, signal } from "../../core/signals.ts";
import { plural } from "../../core/text.ts";
import type { Issue } from "../../protocol.ts";
import { iconButton } from "../../ui/icons.ts";
import { isUnresolved } from "../issues.ts";
import { issueEntry, issueRow } from "./row.ts";

/** Lists the layout issues, and lets the person choose those to have fixed. */
export function issuesDrawer(app: App): HTMLElement {
  const { panel, issues } = app;
  const isShowing = computed(() => panel.drawer.value === "issues");
  const isClear = computed(() => issues.unresolved.value.length === 0);
  const past = computed(() => issues.all.value.filter((issue) => !isUnresolved(issue)).reverse());
  const tickedIds = signal<ReadonlySet<string>>(new Set());
  const selected = computed(() => issues.fixable.value.filter(({ id }) => tickedIds.value.has(id)));

  /** A box that is ticked while all of these issues are selected, and that selects or clears them together. */
  function checkbox(covered: () => Issue[], value?: string): HTMLInputElement {
    function toggle(): void {
      const ids = new Set(tickedIds.value);
      for (const { id } of covered()) {
        if (box.checked) ids.add(id);
        else ids.delete(id);
      }
      tickedIds.value = ids;
    }

    const box = h("input", { type: "checkbox", value, disabled: () => covered().length === 0, onchange: toggle });
    effect(() => {
      box.checked = covered().length > 0 && covered().every(({ id }) => tickedIds.value.has(id));
    });
    return box;
  }

  function issueList(listed: () => Issue[]): HTMLElement {
    const element = h("div", { class: "change-list" });
    const checkboxFor = ({ id }: Issue) => checkbox(() => issues.fixable.value.filter((each) => each.id === id), id);
    list(element, {
      items: () => (isShowing.value ? listed().map((issue) => issueEntry(app, issue)) : []),
      key: ({ issue }) => issue.id,
      row: (entry) => issueRow(app, entry.value, checkboxFor),
    });
    return element;
  }

  function queueFixes(): void {
    issues.queueFixes(selected.value);
    tickedIds.value = new Set();
    panel.closeDrawer();
  }

  const history = h(
    "details",
    { class: "issue-history", hidden: () => past.value.length === 0 },
    h("summary", {}, () => plural(past.value.length, "earlier issue")),
    issueList(() => past.value),
  );
  effect(() => {
    if (isShowing.value && isClear.value && past.value.length > 0) history.open = true;
  });
  const selectAll = checkbox(() => issues.fixable.value);
  const queueLook = { class: "button primary", disabled: () => selected.value.length === 0 };
  return h(
    "section",
    { class: "drawer", "aria-label": "Layout issues", hidden: () => !isShowing.value },
    h(
      "div",
      { class: "drawer-header" },
      h("h3", {}, "Layout issues"),
      iconButton("remove", "Close layout issues", () => panel.closeDrawer()),
    ),
    h(
      "div",
      { class: "issue-actions", hidden: () => isClear.value },
      h("label", {}, selectAll, "Select all"),
      button(queueLook, queueFixes, "Queue selected fixes"),
    ),
    h("div", { hidden: () => !isClear.value }, h("p", {}, "Nothing is unresolved.")),
    issueList(() => issues.unresolved.value),
    history,
  );
}

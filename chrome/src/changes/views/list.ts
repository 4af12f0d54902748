import type { App } from "../../app.ts";
import { type Child, classes, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { action, computed, effect, type ReadonlySignal } from "../../core/signals.ts";
import { icon } from "../../ui/icons.ts";
import { byFile, type Entry, type FileEntries } from "../entries.ts";
import { difference } from "./difference.ts";

/** The entries under their files. Tab stops at one of them, and the arrow keys go to the others. */
export function changeList(app: App): HTMLElement {
  const { changes } = app;
  const tabStop = computed(() => {
    const selected = changes.selected.value ?? "";
    return changes.byId.value.has(selected) ? selected : changes.entries.value[0]?.id;
  });
  const element = h("div", { class: "change-list" });
  list(element, {
    items: () => byFile(changes.entries.value),
    key: ({ file }) => file,
    row: (group) => fileGroup(app, group, tabStop),
  });
  return element;
}

function fileGroup(app: App, group: ReadonlySignal<FileEntries>, tabStop: ReadonlySignal<unknown>): HTMLElement {
  const { file } = group.peek();
  const rows = h("ul", { "aria-label": file });
  list(rows, { items: () => group.value.entries, key: ({ id }) => id, row: (entry) => row(app, entry, tabStop) });
  return h("div", { class: "change-file" }, h("h3", {}, icon("file"), h("span", {}, file)), rows);
}

function row({ changes }: App, entry: ReadonlySignal<Entry>, tabStop: ReadonlySignal<unknown>): HTMLElement {
  const { id, change } = entry.peek();
  const isSelected = computed(() => changes.selected.value === id);
  const whyUnseen = computed(() => {
    const unseen = changes.unseen.value;
    if (!isSelected.value || unseen?.id !== id) return "";
    if (!unseen.hiddenIn) return "The page does not show this now.";
    return `This is in “${unseen.hiddenIn}”, which the page does not show now.`;
  });
  const attributes = {
    class: "change-head",
    tabindex: () => (tabStop.value === id ? "0" : "-1"),
    "aria-current": () => isSelected.value && "true",
  };
  // The click is heard on the whole row.
  const head = h("button", { type: "button", ...attributes }, () => heading(entry.value));
  head.addEventListener(
    "keydown",
    action((event: KeyboardEvent) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      if (!isSelected.value && event.key === "ArrowDown") changes.select(entry.value);
      else changes.step(event.key === "ArrowDown" ? 1 : -1);
    }),
  );
  const element = h(
    "li",
    {
      class: () => classes("change", change.kind, isSelected.value && "selected"),
      onclick: () => changes.select(entry.value),
    },
    head,
    h("div", { class: "difference" }, () => difference(entry.value.change)),
    h("p", { class: "unseen", role: "status" }, () => whyUnseen.value),
  );
  effect(() => {
    if (!isSelected.value) return;
    if (document.activeElement?.matches(".change-head")) head.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  });
  return element;
}

function heading({ change: { kind, name, section, line } }: Entry): Child[] {
  return [
    h("span", { class: "what" }, h("strong", {}, name), section && ` · ${section}`),
    " ",
    h("span", { class: classes("how", kind === "changed" && "visually-hidden") }, kind),
    " ",
    line > 0 && h("span", { class: "line" }, `line ${line}`),
  ];
}

import type { App } from "../../app.ts";
import { classes, fill, h } from "../../core/dom.ts";
import { effect } from "../../core/signals.ts";
import { icon } from "../../ui/icons.ts";
import { everything } from "../search.ts";

/** The search box, the filter and the order of the notes. */
export function toolbar(app: App): HTMLElement {
  const hidden = () => app.panel.drawer.value !== undefined;
  return h("div", { class: "toolbar", role: "search", hidden }, searchBox(app), filterChooser(app), orderChooser(app));
}

function searchBox({ conversation }: App): HTMLElement {
  const box: HTMLInputElement = h("input", {
    type: "search",
    "aria-label": "Search notes",
    "aria-keyshortcuts": "/",
    placeholder: "Search",
    autocomplete: "off",
    dir: "auto",
    oninput: () => conversation.search(box.value),
  });
  box.addEventListener("keydown", (event) => {
    // The browser empties the box, and nothing else is to close.
    if (event.key === "Escape" && box.value !== "") event.stopPropagation();
  });
  effect(() => {
    if (box.value !== conversation.query.value) box.value = conversation.query.value;
  });
  return h("div", { class: "search" }, icon("search"), box);
}

function filterChooser({ conversation }: App): HTMLElement {
  const select: HTMLSelectElement = h("select", {
    class: () => classes(conversation.filter.value !== everything && "narrowing"),
    "aria-label": "Filter",
    onchange: () => conversation.chooseFilter(select.value),
  });
  effect(() => {
    fill(select, ...conversation.filters.value.map(({ label }) => h("option", { value: label }, label)));
    select.value = conversation.filter.value.label;
  });
  return select;
}

function orderChooser({ conversation }: App): HTMLElement {
  const select: HTMLSelectElement = h(
    "select",
    { "aria-label": "Order", onchange: () => conversation.sortBy(select.value === "time" ? "time" : "page") },
    h("option", { value: "page" }, "Page order"),
    h("option", { value: "time" }, "By time"),
  );
  select.value = conversation.sorting.peek();
  return select;
}

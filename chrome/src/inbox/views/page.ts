import { type Child, h } from "../../core/dom.ts";
import { effect, signal } from "../../core/signals.ts";
import { icon } from "../../ui/icons.ts";
import type { Inbox } from "../inbox.ts";
import { reviewList } from "./list.ts";

/** Fills the document with the inbox. */
export function drawInbox({ reviews, problem }: Inbox): void {
  const query = signal("");
  const search: HTMLInputElement = h("input", {
    type: "search",
    placeholder: "Search reviews",
    "aria-label": "Search reviews",
    oninput: () => (query.value = search.value),
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  effect(() => {
    const waiting = reviews.value?.filter(({ status }) => status.turn === "person").length;
    document.title = `${waiting ? `(${waiting}) ` : ""}Inbox · Lavish`;
  });

  const banner = (): Child =>
    problem.value && h("div", { class: "banner" }, icon("warning"), h("p", {}, problem.value));
  const identity = h("div", { class: "identity" }, h("span", { class: "logo" }, icon("logo")), h("h1", {}, "Inbox"));
  document.body.replaceChildren(
    h("header", { class: "inbox-bar" }, identity, search),
    h("main", {}, h("div", { role: "status" }, banner), reviewList(reviews, query)),
  );
}

import { type Child, h } from "../../core/dom.ts";
import { effect } from "../../core/signals.ts";
import { MaxSearchLength } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";
import type { Inbox } from "../inbox.ts";
import type { Search } from "../search.ts";
import { reviewList } from "./list.ts";

/** Fills the document with the inbox. */
export function drawInbox({ reviews, problem }: Inbox, search: Search): void {
  const box: HTMLInputElement = h("input", {
    type: "search",
    placeholder: "Search reviews and notes",
    "aria-label": "Search reviews and notes",
    maxlength: String(MaxSearchLength),
    oninput: () => search.type(box.value),
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box) return;
    event.preventDefault();
    box.focus();
  });
  effect(() => {
    const waiting = reviews.value?.filter(({ status }) => status.turn === "person").length;
    document.title = `${waiting ? `(${waiting}) ` : ""}Inbox · Lavish`;
  });

  const banner = (): Child =>
    problem.value && h("div", { class: "banner" }, icon("warning"), h("p", {}, problem.value));
  const identity = h("div", { class: "identity" }, h("span", { class: "logo" }, icon("logo")), h("h1", {}, "Inbox"));
  document.body.replaceChildren(
    h("header", { class: "inbox-bar" }, identity, box),
    h("main", {}, h("div", { role: "status" }, banner), reviewList(reviews, search)),
  );
}

import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { editList } from "../../notes/views/note-words.ts";
import type { AsideDrawing } from "../boards.ts";

/** A drawing that has no place on the page any more. It stays until the person queues or discards it. */
export function asideBubble({ boards }: App, board: AsideDrawing): HTMLElement {
  const why = board.displaced ? "Another tab drew over this whiteboard" : "This whiteboard's diagram has left the page";
  return h(
    "article",
    { class: "bubble unsent draft" },
    h("div", { class: "bubble-header" }, h("span", { class: "state" }, why)),
    editList(board.edits),
    h(
      "div",
      { class: "actions" },
      button("button quiet", () => boards.discard(board), "Discard"),
      button("button", () => boards.queueAside(board), "Queue feedback"),
    ),
  );
}

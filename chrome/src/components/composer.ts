import type { App } from "../app.ts";
import { oversize } from "../services/writing.ts";
import { composerDraft, notesOf, queueOf } from "../store/notes.ts";
import { isClosed } from "../store/state.ts";
import { endReview } from "./dialogs.ts";
import { button, h, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { textBox } from "./text-box.ts";

export function composer(app: App): HTMLElement {
  const { store, writing } = app;
  const box = textBox("Message to the agent", "", {
    input: (text) => writing.typeMessage(text),
    enter: () => writing.send(),
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const count = h("span", { class: "count", "aria-hidden": "true" });
  const send = button("button primary", () => writing.send(), icon("send"), "Send to Agent", count);
  const sendAndEnd = button("button quiet", () => endReview(app, "send"), "Send & End");

  store.watch(
    (state) => [notesOf(state), state.composerId, state.editor, state.problem, isClosed(state)],
    (state) => {
      const text = composerDraft(state)?.prompt ?? "";
      const queued = queueOf(state).length;
      const closed = isClosed(state);
      box.show(text);
      box.element.disabled = send.disabled = sendAndEnd.disabled = closed;
      box.element.placeholder = closed
        ? "This review has ended"
        : queued > 0
          ? "Add a message, or send the queue"
          : "Write to the agent";
      setText(count, queued > 0 ? String(queued + (text.trim() ? 1 : 0)) : "");
      setText(problem, oversize(text) ?? state.problem ?? "");
    },
  );
  return h("div", { class: "composer" }, problem, box.element, h("div", { class: "actions" }, sendAndEnd, send));
}

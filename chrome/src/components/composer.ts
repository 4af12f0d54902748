import type { App } from "../app.ts";
import { composerDraft, isBlank, notesOf, oversize, queueOf } from "../store/notes.ts";
import { isClosed } from "../store/state.ts";
import { imageInput } from "./attachments.ts";
import { button, h, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { endReview, send } from "./send.ts";
import { textBox } from "./text-box.ts";

export function composer(app: App): HTMLElement {
  const { store, writing } = app;
  const box = textBox("Message to the agent", "", {
    input: (text) => writing.typeMessage(text),
    enter: () => send(app),
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const count = h("span", { class: "count", "aria-hidden": "true" });
  const images = imageInput(app, () => undefined);
  const sendButton = button("button primary", () => send(app), icon("send"), "Send to Agent", count);
  const sendAndEnd = button("button quiet", () => endReview(app, "send"), "Send & End");

  store.watch(
    (state) => [
      notesOf(state),
      state.composerId,
      state.editor,
      state.problem,
      state.uploads,
      state.connection,
      isClosed(state),
    ],
    (state) => {
      const draft = composerDraft(state);
      const queued = queueOf(state).length;
      const closed = isClosed(state);
      box.show(draft?.prompt ?? "");
      images.show(isClosed(state) ? undefined : draft);
      box.element.disabled = images.picker.disabled = sendButton.disabled = sendAndEnd.disabled = closed;
      box.element.placeholder = closed
        ? "This review has ended"
        : queued > 0
          ? "Add a message, or send the queue"
          : "Write to the agent";
      setText(count, queued > 0 ? String(queued + (draft && !isBlank(draft) ? 1 : 0)) : "");
      setText(problem, oversize(draft) ?? state.problem ?? "");
    },
  );
  const actions = h("div", { class: "actions" }, images.picker, !store.state.guest && sendAndEnd, sendButton);
  const element = h("div", { class: "composer" }, problem, images.list, box.element, actions);
  images.listen(element);
  return element;
}

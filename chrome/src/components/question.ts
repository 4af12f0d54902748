import { type Reply, TagAnswer } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { newName } from "../services/api.ts";
import { answersTo } from "../store/answers.ts";
import { notesOf, oversize } from "../store/notes.ts";
import { isClosed } from "../store/state.ts";
import { byline, markdown } from "./bubbles.ts";
import { button, h, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { textBox } from "./text-box.ts";

/** A question from the agent. The answer that is being put together is a queued note, shown here. */
export function questionBubble({ store, writing, sending }: App, question: Reply): HTMLElement {
  const { choices = [], multiple = false } = question.options ?? {};
  const body = markdown(question);
  const unsent = () => answersTo(store.state, question).find((note) => note.state === "queued" && !note.sending);
  let changing = false;

  function write(change: { prompt?: string; chosen?: string[] }): void {
    const before = unsent();
    const { prompt = before?.prompt ?? "", chosen = before?.input?.choices ?? [] } = change;
    const input = {
      tag: TagAnswer,
      text: body.textContent.trim().slice(0, 1000),
      question: question.order,
      choices: chosen,
    };
    if (prompt !== "" || chosen.length > 0)
      writing.put(before?.prompt_id ?? newName(), { state: "queued", prompt, input });
    else if (before) writing.remove(before.prompt_id);
  }
  function send(): void {
    sending.sendOne(unsent()?.prompt_id ?? "");
    changing = false;
  }
  function choose(choice: string): void {
    const was = unsent()?.input?.choices ?? [];
    write({ chosen: multiple ? choices.filter((each) => was.includes(each) !== (each === choice)) : [choice] });
    if (!multiple) send();
  }

  const options = choices.map((choice) =>
    button(
      `option${multiple ? " multiple" : ""}`,
      () => choose(choice),
      h("span", { class: "tick" }, icon("done")),
      h("span", { dir: "auto" }, choice),
    ),
  );
  const box = textBox("Your answer", choices.length > 0 ? "Or answer in your own words" : "Your answer", {
    input: (prompt) => write({ prompt }),
    enter: send,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const confirm = button("button primary", send, "Send answer");
  const form = h("div", { class: "answering" }, box.element, problem, h("div", { class: "actions" }, confirm));
  const change = button(
    "link",
    () => {
      changing = true;
      draw();
      (options[0] ?? box.element).focus();
    },
    "Change answer",
  );
  const element = h(
    "article",
    { class: "reply" },
    byline(question, "asks"),
    h(
      "div",
      { class: "asked" },
      body,
      options.length > 0 &&
        h("div", { class: "options", role: "group", "aria-label": multiple ? "Choose any" : "Choose one" }, ...options),
      form,
      change,
    ),
  );

  function draw(): void {
    const [begun, last, closed] = [unsent(), answersTo(store.state, question).at(-1), isClosed(store.state)];
    const open = !closed && (changing || !last || begun !== undefined);
    const chosen = (open ? begun : last)?.input?.choices ?? [];
    for (const [i, option] of options.entries()) {
      option.setAttribute("aria-pressed", String(chosen.includes(choices[i] ?? "")));
      option.disabled = !open;
    }
    element.classList.toggle("open", open);
    [form.hidden, change.hidden, confirm.disabled] = [!open, open || closed, !begun];
    confirm.hidden = !begun && !multiple;
    box.show(begun?.prompt ?? "");
    setText(problem, oversize(begun) ?? "");
  }
  let wasShown = false;
  const stop = store.watch(
    (state) => [notesOf(state), isClosed(state)],
    () => (wasShown && !element.isConnected ? stop() : draw()),
  );
  queueMicrotask(() => (wasShown = true));
  return element;
}

import type { Note, Outcome, Placement, Reply } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { narrowScreen } from "../services/tab.ts";
import { isSettled, isWaitingOnReviewer, type Thread } from "../store/threads.ts";
import { wordDiff } from "./anchor-line.ts";
import { sentFiles } from "./attachments.ts";
import { markdown, reattachButton } from "./bubbles.ts";
import { button, type Child, h } from "./dom.ts";
import { type IconName, icon } from "./icons.ts";
import { noteWords, targetLine } from "./note-words.ts";
import { receipts } from "./receipts.ts";

const outcomes: Record<Outcome, [IconName, string]> = {
  done: ["done", "Done"],
  declined: ["remove", "Declined"],
  question: ["warning", "Question"],
};

function outcome(reply: Reply): HTMLElement {
  const [name, label] = outcomes[reply.outcome ?? "done"];
  return h(
    "div",
    { class: `outcome ${reply.outcome}` },
    h("strong", {}, icon(name), label),
    reply.html && markdown(reply),
  );
}

/** A sent note, with the agent's outcomes and the person's answers under it. */
export function threadBubble(
  app: App,
  thread: Thread,
  {
    why,
    placement,
    closed,
    isHeld,
  }: { why: string; placement: Placement | undefined; closed: boolean; isHeld: boolean },
): HTMLElement {
  const { store, writing, sending } = app;
  const { root, last, items, drafts } = thread;
  const settled = isSettled(thread);
  const kind = isWaitingOnReviewer(thread) ? "question" : settled ? "settled" : "open";
  const reveal = () => {
    writing.reveal(last);
    store.update({ selected: { promptId: root.prompt_id }, panelOpen: !narrowScreen.matches });
  };
  // Once a note is done, a target that is gone is its result, and no cause for a warning.
  const removed = settled && placement?.status === "gone" && !placement.words && root.old === undefined && !root.input;
  const about: Child[] = removed
    ? [
        ...targetLine(store.state, { ...last, old: "" }, undefined),
        wordDiff([{ kind: "removed", text: last.anchor?.quote ?? "" }]),
      ]
    : targetLine(
        store.state,
        { ...last, old: root.old, input: root.input },
        settled && placement ? { ...placement, status: "changed" } : placement,
      );

  // Names appear once there is more than one voice.
  const hasVoices = items.some((item) => !("html" in item) && (item.theirs || (item.author && !store.state.guest)));
  const authorOf = ({ author, theirs }: Note) => {
    const isOwn = !theirs && (store.state.guest !== undefined || !author);
    return (
      hasVoices &&
      h(
        "p",
        { class: "author", dir: "auto" },
        isOwn ? "You" : (author ?? "Owner"),
        !isOwn && author && h("span", {}, " · guest"),
      )
    );
  };
  const answer = last.outcome === "question" ? "Answer" : "Reopen";
  const actions = !closed &&
    drafts.length === 0 && [
      !settled && !last.theirs && reattachButton(app, last, placement),
      Boolean(last.seen_at) &&
        !last.done_at &&
        !last.theirs &&
        !last.input?.issues &&
        !isHeld &&
        button("link", () => sending.sendAgain(last), "Send again"),
      Boolean(last.done_at) &&
        button(kind === "question" ? "button primary" : "link", () => writing.replyTo(last), answer),
    ];
  return h(
    "article",
    { class: `sent ${kind}`, "data-note": root.prompt_id },
    h(
      "div",
      { class: "bubble" },
      about.length > 0 &&
        h(
          "div",
          { class: "about" },
          button("anchor", reveal, ...about),
          h("span", { class: `number ${kind}` }, String(root.id)),
        ),
      ...items.flatMap((item) =>
        "html" in item ? [outcome(item)] : [authorOf(item), ...noteWords(item), sentFiles(app, item)],
      ),
    ),
    h("div", { class: "status" }, receipts(last), ...(actions || [])),
    !last.seen_at && h("p", { class: "why" }, why),
  );
}

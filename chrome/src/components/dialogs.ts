import { isApple } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { narrowScreen } from "../services/tab.ts";
import { draftsLeftOut, unsentOf } from "../store/notes.ts";
import { button, type Child, h, plural } from "./dom.ts";

type Choice = [kind: string, label: string, act?: () => void];

function showDialog(title: string, body: Child, choices: Choice[]): void {
  const buttons = choices.map(([kind, label, act]) =>
    button(
      `button ${kind}`,
      () => {
        dialog.close();
        act?.();
      },
      label,
    ),
  );
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    h("h2", { id: "dialog-title" }, title),
    body,
    h("div", { class: "actions" }, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** Ends the review, with or without a last send. It asks first if that would leave words unsent. */
export function endReview({ store, writing }: App, how: "end" | "send" | "approve"): void {
  const [sending, approve] = [how !== "end", how === "approve"];
  const finish = () => (sending ? writing.send({ end: true, approve }) : writing.end());
  const left = (sending ? draftsLeftOut(store.state) : unsentOf(store.state)).length;
  if (left === 0 && approve && narrowScreen.matches) {
    // There the button is a bare tick, next to others, under a thumb.
    showDialog("Approve this page?", h("p", {}, "What is queued is sent, and the review ends."), [
      ["quiet", "Keep reviewing"],
      ["primary", "Approve and end", finish],
    ]);
    return;
  }
  if (left === 0) {
    finish();
    return;
  }
  const [them, are] = left === 1 ? ["it", "is"] : ["them", "are"];
  const warning = `${plural(left, sending ? "draft" : "note")} ${are} not sent. Once the review has ended, only the agent can open it again.`;
  showDialog("End this review?", h("p", {}, warning), [
    ["quiet", "Keep reviewing"],
    ["", `${approve ? "Approve" : "End"} without ${them}`, finish],
    [
      "primary",
      `Send ${them} and ${approve ? "approve" : "end"}`,
      () => writing.send({ end: true, withDrafts: true, approve }),
    ],
  ]);
}

export function showShortcuts(): void {
  const [command, alt] = isApple ? ["⌘", "⌥"] : ["Ctrl", "Alt"];
  const shortcuts: [keys: string, does: string][] = [
    [`${command} I`, "Switch between Annotate and Explore"],
    ["Enter", "Queue the note; in the composer, send"],
    [`${command} Enter`, "Queue the note and send the queue"],
    ["Shift Enter", "New line"],
    ["Esc", "Close an empty card, or undo an edit"],
    ["] [", "Go to the next or previous pin"],
    [`${command} Click`, "Follow a link while annotating"],
    [`${alt} Click`, "Write a note on a button or field"],
    [`${alt} ↓`, "In the page: mark the next block (↑ goes back)"],
    ["Shift →", "Select words from the marked block"],
    ["Enter", "Write a note on what is marked or selected"],
    [`${alt} Enter`, "Write a note on the focused control"],
  ];
  const rows = shortcuts.flatMap(([keys, does]) => [
    h("dt", {}, ...keys.split(" ").map((key) => h("kbd", {}, key))),
    h("dd", {}, does),
  ]);
  showDialog("Keyboard shortcuts", h("dl", { class: "shortcuts" }, ...rows), [["", "Close"]]);
}

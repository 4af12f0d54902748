import { isApple } from "../../../sdk/src/protocol/index.ts";
import { button, type Child, fill, h } from "./dom.ts";

type Choice = [kind: string, label: string, act?: () => void];

/** Opens an empty dialog, and returns it with a function that sets what it shows. */
export function openDialog(): [HTMLDialogElement, (title: string, body: Child, ...buttons: Child[]) => void] {
  const dialog = h("dialog", { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() });
  document.body.append(dialog);
  return [
    dialog,
    (title, body, ...buttons) => {
      fill(dialog, h("h2", { id: "dialog-title" }, title), body, h("div", { class: "actions" }, ...buttons));
      if (dialog.open) dialog.querySelector<HTMLElement>("a, button, input")?.focus();
      else dialog.showModal();
    },
  ];
}

export function showDialog(title: string, body: Child, choices: Choice[]): void {
  const [dialog, show] = openDialog();
  const choose = (act: Choice[2]) => () => {
    dialog.close();
    act?.();
  };
  show(title, body, ...choices.map(([kind, label, act]) => button(`button ${kind}`, choose(act), label)));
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

import { h } from "../../core/dom.ts";
import { kindModifier } from "../../notes/kinds.ts";
import { isApple } from "../../protocol.ts";
import { showDialog } from "../../ui/dialog.ts";

export function showShortcuts(): void {
  const command = isApple ? "⌘" : "Ctrl";
  const alt = isApple ? "⌥" : "Alt";
  const shortcuts: [keys: string, does: string][] = [
    [`${command} I`, "Switch between Annotate and Explore"],
    ["Enter", "Queue the note; in the composer, send"],
    [`${command} Enter`, "Queue the note and send the queue"],
    ["Shift Enter", "New line"],
    [`${kindModifier} 1`, "While writing: make it a Question"],
    [`${kindModifier} 2`, "While writing: make it a Delete"],
    [`${kindModifier} 3`, "While writing: make it a Looks good"],
    [`${kindModifier} 4`, "While writing: mark it as blocking"],
    ["Esc", "Close an empty card, or undo an edit"],
    ["] [", "Go to the next or previous pin"],
    ["J K", "Open the next or previous note in the panel"],
    ["C", "Check the round; Esc stops"],
    ["E", "Resolve the open note"],
    ["R", "Reopen or answer the open note"],
    ["Z", "Undo, while that is offered"],
    ["/", "Search the notes"],
    [".", "Hide or show the panel"],
    ["?", "List these keys"],
    ["} {", "In Changes: go to the next or previous change"],
    ["\\", "In Changes: flip between the earlier and the current page"],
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
  showDialog("Keyboard shortcuts", h("dl", { class: "shortcuts" }, ...rows));
}

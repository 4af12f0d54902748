import { expect, test } from "vitest";
import { switchFor } from "../../src/notes/kinds.ts";
import { isBlank } from "../../src/notes/note.ts";

const key = (code, { altGraph = false, ...held }) => ({ code, ...held, getModifierState: () => altGraph });

test.each([
  ["Alt+1", key("Digit1", { altKey: true }), false, "question"],
  ["Alt+4", key("Digit4", { altKey: true }), false, "blocking"],
  ["Control+3 on a Mac", key("Digit3", { ctrlKey: true }), true, "praise"],
  ["a plain digit", key("Digit1", {}), false, undefined],
  ["Option+3 on a Mac, which types #", key("Digit3", { altKey: true }), true, undefined],
  ["AltGr+2 on Windows, which types @", key("Digit2", { altKey: true, ctrlKey: true }), false, undefined],
  ["AltGr+2 on Linux", key("Digit2", { altKey: true, altGraph: true }), false, undefined],
  ["Alt with the number pad, which types by code", key("Numpad1", { altKey: true }), false, undefined],
  ["Alt+1 in an input method", key("Digit1", { altKey: true, isComposing: true }), false, undefined],
])("the switch for %s", (_, event, onApple, which) => {
  expect(switchFor(event, onApple)).toBe(which);
});

test.each([
  [{ intent: "praise" }, false],
  [{ intent: "delete", anchor: {} }, false],
  [{ intent: "delete" }, true],
  [{ intent: "question", anchor: {} }, true],
  [{ blocking: true, anchor: {} }, true],
])("whether %j is blank with no words", (note, blank) => {
  expect(isBlank({ prompt: " ", ...note })).toBe(blank);
});

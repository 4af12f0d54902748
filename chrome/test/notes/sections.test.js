import { expect, test } from "vitest";
import { countWords } from "../../src/notes/sections.ts";

test.each([
  ["needs_you", { total: 2 }, "2"],
  ["needs_you", { total: 0, isAllChecked: true }, "all checked"],
  ["needs_you", { total: 0, isAllChecked: false }, ""],
  ["new", { total: 0, isAllChecked: true }, ""],
  ["agent", { total: 3, undelivered: 0 }, "3"],
  ["agent", { total: 3, undelivered: 1 }, "3 · 1 not delivered"],
  ["queued", { total: 3, undelivered: 3 }, "3"],
])("the heading of %s with %j ends in %j", (name, counts, words) => {
  expect(countWords(name, counts)).toBe(words);
});

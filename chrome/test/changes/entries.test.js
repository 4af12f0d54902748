import { expect, test } from "vitest";
import { byFile, entriesOf, phrasesOf, stepFrom } from "../../src/changes/entries.ts";

const change = (file, line, more) => ({ kind: "changed", file, line, name: "Paragraph", ...more });
const entries = entriesOf({ changes: [change("a.html", 1), change("a.html", 1), change("b.css", 1)] });

test("an entry has an id of its own, which holds when another page is on screen", () => {
  expect(new Set(entries.map(({ id }) => id)).size).toBe(3);
  const [placed] = entriesOf({ changes: [change("b.css", 1, { selectors: ["p"] })] });
  expect(placed.id).toBe(entries[2].id);
});

test("entries are grouped by file, in the server's order", () => {
  expect(byFile(entries)).toEqual([
    { file: "a.html", entries: entries.slice(0, 2) },
    { file: "b.css", entries: entries.slice(2) },
  ]);
});

test.each([
  [undefined, 1, 0],
  [undefined, -1, 2],
  [0, 1, 1],
  [0, -1, 2],
  [2, 1, 0],
])("a step from %s by %s leads to %s", (from, by, to) => {
  expect(stepFrom(entries, entries[from]?.id, by)).toBe(entries[to]);
});

test.each([
  ["white", "red", "fill: white to red"],
  ["", "red", "fill: red added"],
  ["white", "", "fill: white removed"],
  ["", "", "fill"],
])("a detail from %j to %j reads %j", (before, after, sentence) => {
  const phrases = phrasesOf({ name: "fill", before, after });
  expect(phrases.map(({ text }) => text).join("")).toBe(sentence);
});

test("words that lose or gain an emphasis are not shown as removed or added", () => {
  expect(phrasesOf({ name: "bold", before: "“billing”", after: "" })).toEqual([
    { kind: "kept", text: "bold removed from “billing”" },
  ]);
  expect(phrasesOf({ name: "link", before: "", after: "“notes” (a.md)" })[0].text).toBe("link added to “notes” (a.md)");
  expect(phrasesOf({ name: "title", before: "“Hi”", after: "" })[1]).toEqual({ kind: "removed", text: "“Hi”" });
});

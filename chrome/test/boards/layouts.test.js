import { expect, test } from "vitest";
import { Layouts } from "../../src/boards/layouts.ts";

const resting = { height: 200, unlocked: false, full: false };
const open = { height: 500, unlocked: true, full: false };

/** A source is written as its lines' letters. One that was drawn on ends in "!", and keeps its id. */
function slotsOf(revision, sources) {
  const diagrams = sources.map((hash, index) => {
    const id = hash.endsWith("!") ? "drawn" : `r${revision}e${index}`;
    return { id, index, hash, source: [...hash].join("\n") };
  });
  return new Map(diagrams.map((diagram) => [diagram.index, diagram]));
}

test.each([
  ["is changed", ["abc"], 0, ["xyz"], [0], []],
  ["gets another above it", ["abc"], 0, ["xyz", "abc"], [1], [0, 1]],
  ["is changed, and gets another above it", ["abc"], 0, ["axy", "abd"], [1], [0, 1]],
  ["was drawn on, and is rewritten under its like", ["abc!"], 0, ["abc", "xyz!"], [1], [0, 1]],
  ["is the second of two that are the same", ["abc", "abc"], 1, ["abc", "abc"], [1], []],
  ["is removed", ["abc", "abd"], 0, ["abd"], [], [0]],
])("editing stays with a diagram that %s", (_, before, openSlot, after, openAfter, changed) => {
  const layouts = new Layouts();
  for (const slot of before.keys()) layouts.set(slot, slot === openSlot ? open : resting);
  expect(layouts.follow(slotsOf(1, before), slotsOf(2, after))).toEqual(changed);
  expect([...after.keys()].filter((slot) => layouts.get(slot) === open)).toEqual(openAfter);
});

import { expect, test } from "vitest";
import { counterpartOf } from "../src/features/restore/counterpart.ts";

test.each([
  ["a slide was inserted earlier", "a new b X d", "a b x d", "x"],
  ["a slide was inserted just before", "a b new X d", "a b x d", "x"],
  ["a slide was removed earlier", "a b X d", "a x d", "x"],
  ["two were rewritten", "new a Y X d", "a y x d", "x"],
  ["it was the last", "new a X", "a x", "x"],
  ["it is gone", "a X d", "a d", "d"],
])("a rewritten slide is found when %s", (_, from, to, wanted) => {
  const [earlier, titles] = [from.split(" "), to.split(" ")];
  expect(titles[counterpartOf(earlier.indexOf("X"), earlier, titles, () => 0)]).toBe(wanted);
});

test("of several slides between the same neighbours, the most alike is taken", () => {
  expect(counterpartOf(1, ["a", "X", "d"], ["a", "new", "x", "d"], (place) => Number(place === 2))).toBe(2);
});

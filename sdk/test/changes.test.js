import { describe, expect, test } from "vitest";
import { withoutStates } from "../src/core/changes/selectors.ts";
import { findRoom } from "../src/core/mark/room.ts";

test.each([
  ["a:hover", "a"],
  [".bar:focus-visible::after, p:before", ".bar, p"],
  ["nav :focus > ::marker", "nav * > *"],
  ["::selection", "*"],
  [":is(:hover, .on) b", ":is(*, .on) b"],
  ["button:not(:disabled):active", "button"],
  ["li:nth-child(2):not(.done)", "li:nth-child(2):not(.done)"],
  [".md\\:hover\\:red:hover", ".md\\:hover\\:red"],
  ['[title="a]:hover"]:hover', '[title="a]:hover"]'],
  ["x-card::part(head)", "x-card"],
  ["p:::[", "p:::["],
])("the rule %s styles %s", (selector, elements) => {
  expect(withoutStates(selector)).toBe(elements);
});

describe("the label of removed words", () => {
  const block = { x: 100, y: 100, width: 400, height: 72 };
  const line = (row, width = 400) => ({ x: 100, y: 100 + 24 * row, width, height: 20 });
  const caret = (row, x) => ({ ...line(row, 0), x });
  const page = { block, ink: [line(0), line(1), line(2, 150)], pageWidth: 600 };

  test.each([
    ["follows a line that ends near it", caret(2, 230), { x: 258, y: 150 }],
    ["stands above the first line", caret(0, 300), { x: 300, y: 84 }],
    ["stands below where the next line is short", caret(1, 300), { x: 300, y: 148 }],
    ["goes to the nearer margin from between two lines", caret(1, 200), { x: 42, y: 126 }],
  ])("%s", (_, place, spot) => {
    expect(findRoom(place, 50, page)).toMatchObject(spot);
  });

  test("is left out where it would cover words or leave the page", () => {
    expect(findRoom(caret(1, 200), 120, page)).toBeUndefined();
  });
});

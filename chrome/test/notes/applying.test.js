import { expect, test } from "vitest";
import { whyNotApplicable } from "../../src/notes/applying.ts";

test.each([
  [{}, { status: "changed", line: 3, editable: true, words: [{ text: "45" }] }, "have changed"],
  [{}, { status: "gone", line: 0 }, "have changed"],
  [{}, { status: "ambiguous", line: 0 }, "several places"],
  [{}, { status: "exact", line: 3 }, "markup"],
  [{ generated: true }, { status: "exact", line: 3 }, "a script"],
])("words at %j placed as %j cannot be applied, and it says why", (anchor, placement, reason) => {
  expect(whyNotApplicable(anchor, placement)).toContain(reason);
});

test.each([[{ status: "moved", line: 3, editable: true }], [{ status: "exact", line: 0 }], [undefined]])(
  "no reason is given for words that can be applied, or that the server has not looked at: %j",
  (placement) => {
    expect(whyNotApplicable({}, placement)).toBeUndefined();
  },
);

import { describe, expect, test } from "vitest";
import { checked, isMessageName } from "../../src/frame/payloads.ts";

describe("messages from the artifact", () => {
  const outline = { box: { x: 0, y: 0, width: 1, height: 1 }, parts: [] };
  const target = { kind: "element", tag: "p", element: 1, selector: "p", label: "Paragraph", quote: "words" };
  const pick = (change) =>
    checked("pick", { target: { ...target, ...change }, outline, at: { x: 0, y: 0 }, link: "", selected: "" });

  test("are copied without what does not belong", () => {
    expect(pick({ page: "../elsewhere.html", revision: 1 }).target).toEqual(target);
  });

  test.each([{ element: 1.5 }, { element: -1 }, { element: 1e300 }, { quote: {} }, { kind: "other" }, { offset: "1" }])(
    "are dropped when they hold %j",
    (change) => expect(pick(change)).toBeUndefined(),
  );

  test("cannot name anything but a message", () => {
    expect(["pick", "constructor", "__proto__", 7].map(isMessageName)).toEqual([true, false, false, false]);
  });
});

import { beforeEach, expect, test } from "vitest";
import { gather } from "../../src/marks/gather.ts";
import { Pins } from "../../src/marks/pins.ts";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(freshBrowser);

const anchor = { kind: "element" };
const sent = (id, group, more) => stored(`n${id}`, "sent", { id, order: id, group, anchor, ...more });
const queued = (name, order, more) => stored(name, "queued", { order, group: "queued", anchor, ...more });

function pinsFor(last_note_id, ...notes) {
  const tab = openTab();
  tab.update({ notes, last_note_id });
  return [...new Pins(tab).byMark.value.values()];
}

test("a thread keeps its pin until it is resolved, and a queued reply brings it back", () => {
  const pins = pinsFor(
    5,
    sent(1, "needs_you", { done_at: 1 }),
    sent(2, "resolved"),
    sent(3, "resolved", { blocking: true }),
    sent(4, "agent", { reply_to: 3 }),
    sent(5, "resolved"),
    queued("reply", 6, { reply_to: 5 }),
  );
  expect(pins).toMatchObject([
    { number: 1, group: "needs_you", isBlocking: false },
    { number: 3, group: "agent", isBlocking: true },
    { number: 5, group: "queued" },
  ]);
});

test("a queued note shows the id that it will get, after any that were taken back", () => {
  const pins = pinsFor(7, sent(1, "agent"), queued("message", 2, { anchor: undefined }), queued("note", 3));
  expect(pins.map(({ number }) => number)).toEqual([1, 9]);
});

test("an answer's pin says that the agent is working on it, as its row does", () => {
  const answer = (id, status) => sent(id, "agent", { input: { tag: "form" }, seen_at: 1, status });
  const pins = pinsFor(2, answer(1, "seen"), answer(2, "working"));
  expect(pins.map(({ progress }) => progress)).toEqual(["Seen", "Working"]);
});

test("pins gather where they would overlap, or come within the gap", () => {
  const pins = [0, 10, 30, 200].map((x) => ({ spot: { x, y: 0, width: 22, height: 22 } }));
  const counts = (gap) => gather(pins, gap).map(({ members }) => members.length);
  expect(counts(0)).toEqual([2, 1, 1]);
  expect(counts(22)).toEqual([3, 1]);
});

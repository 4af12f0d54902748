import { expect, test } from "vitest";
import { summarize } from "../src/summary.ts";

const shape = (id, more) => ({
  id,
  type: "rectangle",
  x: 0,
  y: 0,
  width: 100,
  height: 50,
  text: "",
  style: "solid black none",
  ...more,
});
const api = shape("api", { node: "api", text: "API" });
const db = shape("db", { node: "db", text: "Database", x: 300 });
const cache = shape("cache", { node: "cache", text: "Cache", x: 300, y: 200 });
const edge = shape("api_db", { type: "arrow", from: "api", to: "db", text: "reads" });
const before = [api, db, cache, edge];
const changed = (id, change) => before.map((each) => (each.id === id ? { ...each, ...change } : each));

test.each([
  ["jitter", changed("db", { x: 308, y: -6 }), []],
  ["an edge that only follows its nodes", changed("api_db", { x: 90, y: 40 }), []],
  ["a move", changed("db", { y: 90 }), ["moved db down"]],
  [
    "a box that grew around longer words",
    changed("db", { text: "Order\nstore", height: 120 }),
    ["renamed db to Order<br>store"],
  ],
  ["a label", changed("api_db", { text: "writes" }), ['relabelled edge api --> db from "reads" to "writes"']],
  ["another end", changed("api_db", { to: "cache" }), ["reconnected edge api --> db as api --> cache"]],
  ["a style", changed("db", { style: "dashed black none" }), ["restyled db: line dashed"]],
  ["a removed edge", [api, db, cache], ["removed edge api --> db, labelled reads"]],
  ["a removed node, whose edge is left hanging", [api, cache, { ...edge, to: undefined }], ["removed node db"]],
  [
    "a removed node, whose edge now ends near another",
    [api, cache, { ...edge, to: "cache", loose: ["cache"] }],
    ["removed node db"],
  ],
  [
    "a new node with an edge",
    [
      ...before,
      shape("x1", { type: "diamond", text: "Is fresh?" }),
      shape("x2", { type: "arrow", from: "cache", to: "x1" }),
    ],
    ["added node is_fresh{Is fresh?}", "added edge cache --> is_fresh"],
  ],
  [
    "loose words",
    [...before, shape("x1", { type: "text", text: "why?", x: 320, y: 260 })],
    ['wrote "why?" near cache'],
  ],
])("%s", (_, after, edits) => {
  expect(summarize(before, after).edits).toEqual(edits);
});

test("a mark on a picture says where it is", () => {
  const picture = shape("pie", { type: "image", width: 400, height: 200 });
  expect(summarize([picture], [picture, shape("x1", { type: "ellipse", x: 250, y: 25 })]).edits).toEqual([
    "drew an ellipse at 75% across and 25% down",
  ]);
});

test("a long list is cut, and its counts are whole", () => {
  const words = Array.from({ length: 70 }, (_, i) => shape(`x${i}`, { type: "text", text: `note ${i}` }));
  const { edits, stats } = summarize(before, [...before, ...words]);
  expect(edits.slice(59)).toEqual(['wrote "note 59" near api', "10 more edits are in the scene"]);
  expect(stats.added).toBe(70);
});

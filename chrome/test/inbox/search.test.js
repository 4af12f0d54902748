import { expect, test, vi } from "vitest";
import { linesOf } from "../../src/inbox/lines.ts";
import { Search } from "../../src/inbox/search.ts";
import { freshBrowser, settle } from "../support.js";

// Browsers have this, and Node 20 does not.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return groups;
};

const reviewOf = (key) => ({ key, title: key, name: "plan.html", folder: "/docs", status: { turn: "person" } });
const reviews = ["billing", "retries", "search"].map(reviewOf);
const kindsOf = (sought) => linesOf(reviews, sought).map(({ kind, review }) => review?.key ?? kind);

test("a review is found by its title or by its notes, which follow it", () => {
  const matches = { notes: [{ key: "billing", id: 2, excerpt: "Fewer retries" }], has_more: true };
  const kinds = kindsOf({ query: "Retries", matches, state: "done" });
  expect(kinds).toEqual(["heading", "billing", "note", "retries", "remark"]);
});

test("nothing is said to match only once the notes have been searched", () => {
  const kindsIn = (state) => kindsOf({ query: "absent", matches: { notes: [] }, state });
  expect(["searching", "failed", "done"].map(kindsIn)).toEqual([[], ["remark"], ["empty"]]);
});

test("the answer to an earlier query is dropped", async () => {
  freshBrowser();
  const requests = [];
  const search = new Search({ post: (_, body) => new Promise((resolve) => requests.push({ ...body, resolve })) });
  for (const typed of [["o", "old"], ["new"]]) {
    for (const text of typed) search.type(text);
    vi.runAllTimers();
  }
  expect(requests.map(({ query }) => query)).toEqual(["old", "new"]);
  for (const { query, resolve } of requests.toReversed()) resolve({ notes: [{ excerpt: query }] });
  await settle();
  expect(search.matches.value.notes).toEqual([{ excerpt: "new" }]);
});

import { beforeEach, expect, test } from "vitest";
import { Comparison } from "../../src/changes/comparison.ts";
import { signal } from "../../src/core/signals.ts";
import { freshBrowser, openTab, settle, stored } from "../support.js";

beforeEach(freshBrowser);

/** A tab whose first list has come. `answer` settles the oldest request that waits, and returns it. */
async function openComparison() {
  const tab = openTab();
  const shown = signal({ page: "plan.html", revision: 1 });
  const comparison = new Comparison({ ...tab, artifact: { shown, page: signal("plan.html") } });
  async function answer(list) {
    await settle();
    const request = tab.requests.shift();
    if (list) request.resolve(list);
    else request.reject(new Error("no answer"));
    await settle();
    return request;
  }
  await answer({ total: 0 });
  return { ...tab, shown, comparison, answer };
}

test.each([
  ["a saved file", { files_saved: true }, 1],
  ["a loaded file", { files: [{ name: "look.css" }] }, 1],
  ["another page's revision", { revisions: { "costs.html": 2 } }, 1],
  ["a send", { notes: [stored("a", "sent", { sent_at: 5 })] }, 1],
  ["all of those at once", { full: true, files_saved: true, revisions: { "costs.html": 2 } }, 1],
  ["a revision that is not on screen yet", { revisions: { "plan.html": 2 } }, 0],
  ["a draft", { notes: [stored("a", "draft")] }, 0],
  ["someone else's send", { notes: [stored("a", "sent", { sent_at: 5, theirs: true })] }, 0],
  ["presence", {}, 0],
])("requests after %s", async (_, fields, count) => {
  const { update, requests } = await openComparison();
  update(fields);
  await settle();
  expect(requests).toHaveLength(count);
});

test("an answer for a revision that has left the screen is dropped, and a burst costs one more request", async () => {
  const { shown, update, comparison, answer, requests } = await openComparison();
  for (const revision of [2, 3, 4]) {
    shown.value = { page: "plan.html", revision };
    update({ files_saved: true });
    await settle();
  }
  await answer({ total: 2 });
  expect([comparison.list.value.total, comparison.fitsScreen.value]).toEqual([0, false]);
  expect(await answer({ total: 4 })).toMatchObject({ revision: 4 });
  expect([comparison.list.value.total, comparison.fitsScreen.value]).toEqual([4, true]);
  expect(requests).toEqual([]);
});

test("a chosen round holds until the next send, and not only until a receipt", async () => {
  const { update, comparison, answer } = await openComparison();
  update({ notes: [stored("a", "sent", { sent_at: 5 })] });
  await answer({ total: 0 });
  comparison.compareWith(0);
  update({ notes: [stored("a", "sent", { sent_at: 5, done_at: 6 })] });
  expect((await answer({ total: 1 })).round).toBe(0);
  update({ notes: [stored("b", "sent", { sent_at: 7 })] });
  expect((await answer({ total: 0 })).round).toBeUndefined();
});

test("a failure takes the old list away, and the next update or connection asks again", async () => {
  const { update, connection, comparison, answer } = await openComparison();
  update({ files_saved: true });
  await answer(undefined);
  expect([comparison.list.value, comparison.hasFailed.value]).toEqual([undefined, true]);
  update({});
  await answer({ total: 1 });
  connection.isOpen.value = false;
  await settle();
  connection.isOpen.value = true;
  await answer({ total: 2 });
  expect([comparison.list.value.total, comparison.hasFailed.value]).toEqual([2, false]);
});

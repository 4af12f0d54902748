// The owner's link and those of guests, opened in one browser.
import { beforeEach, expect, test, vi } from "vitest";
import { Shelf } from "../../src/attachments/shelf.ts";
import { Uploads } from "../../src/attachments/uploads.ts";
import { signal } from "../../src/core/signals.ts";
import { freshBrowser, openTab, reviewKey } from "../support.js";

beforeEach(freshBrowser);

const put = (prompt) => ({ put: { prompt_id: prompt, state: "draft", prompt, base: 0 } });
const promptsOf = ({ writes }) => writes.map(({ put }) => put.prompt);

function startTab(options) {
  const tab = openTab(options);
  tab.outbox.start({ busyNotes: signal([]), adoptLeftovers: async () => {} });
  return tab;
}

async function firstRequestOf(tab) {
  await vi.waitFor(() => expect(tab.requests).not.toHaveLength(0));
  return promptsOf(tab.requests[0]);
}

async function leaveAsRelease(...writers) {
  const table = await openTab().database.table("writes", "readwrite");
  for (const writer of writers) table.put({ writer, seq: 1, ...put(writer) }, [reviewKey, writer, 1]);
}

test("a tab takes on only what tabs of its own link have left", async () => {
  const people = [undefined, "design", "sales"];
  for (const guest of people) openTab({ guest }).outbox.add(put(guest ?? "owner"));
  await expect.poll(() => openTab().database.rows("writes", reviewKey)).toHaveLength(3);
  for (const guest of people) expect(await firstRequestOf(startTab({ guest }))).toEqual([guest ?? "owner"]);
});

test("what the release left goes with the link that the server names, once it has answered", async () => {
  await leaveAsRelease("of-guest", "of-owner");
  const adoptable = vi.fn(async () => ({ writers: ["of-guest"] })).mockRejectedValueOnce(new TypeError("offline"));
  const tab = startTab({ guest: "design", adoptable });
  await vi.waitFor(() => expect(adoptable).toHaveBeenCalledWith({ writers: ["of-guest", "of-owner"] }));
  expect(tab.requests).toEqual([]);
  await vi.advanceTimersByTimeAsync(1500);
  expect(await firstRequestOf(tab)).toEqual(["of-guest"]);
});

test("an old file is cleared away only by a tab of the link that attached it", async () => {
  const shelf = new Shelf(openTab().database, reviewKey);
  const attachment = new Uploads(openTab()).add(new File(["a"], "a.txt"), "field");
  await expect.poll(() => shelf.read()).toHaveLength(1);
  await shelf.put({ attachment, blob: new Blob(["a"]), at: 0 });

  async function filesLeftBy(guest) {
    const tab = openTab({ guest });
    tab.update({ full: true });
    await new Uploads(tab).adoptLeftovers();
    return (await new Shelf(tab.database, reviewKey).read()).length;
  }
  expect([await filesLeftBy("design"), await filesLeftBy(undefined)]).toEqual([1, 0]);
});

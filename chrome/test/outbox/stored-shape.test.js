// Release 95ec1ea left unsent words in people's browsers, and its open tabs share the database with newer ones. The
// names, keys and rows here are that release's. They use none of our code, and must not be changed to follow it.
import { beforeEach, expect, test, vi } from "vitest";
import { Shelf } from "../../src/attachments/shelf.ts";
import { signal } from "../../src/core/signals.ts";
import { freshBrowser, openTab, reviewKey } from "../support.js";

beforeEach(freshBrowser);

const writer = "mjm0a1b2-1x2y3z-4a5b6c-7d8e9f";
const attachment = { upload: "mjm0a1c3-9q8r7s-6t5u4v-3w2x1y", name: "shot.png", type: "image/png", size: 3 };
const anchor = { kind: "element", tag: "h1", element: 4, selector: "h1", label: "Heading", quote: "Plan" };
const note = {
  prompt_id: "mjm0a1d4-1a2b3c-4d5e6f-7g8h9i",
  base: 0,
  state: "queued",
  prompt: "Name the guarantee",
  anchor: { ...anchor, page: "plan.html", revision: 1 },
  attachments: [attachment],
  width: 390,
};
const writes = [
  { writer, seq: 9, put: note },
  { writer, seq: 10, send: { prompt_ids: [note.prompt_id], end: false } },
  { writer, seq: 11, remove: { prompt_id: "other", base: 3 } },
  { writer, seq: 12, apply: { prompt_id: "suggestion", undo: true } },
  { writer, seq: 13, dismiss: { issue_id: "clipped" } },
];
const upload = { attachment, blob: new Blob(["png"], { type: "application/octet-stream" }), at: 1_766_750_655_000 };

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openAsRelease() {
  const opening = indexedDB.open("lavish", 2);
  opening.onupgradeneeded = () => {
    for (const name of ["writes", "page-storage", "uploads"]) opening.result.createObjectStore(name);
  };
  return resultOf(opening);
}

const tableOf = (database, name) => database.transaction(name, "readwrite").objectStore(name);

test("the writes that the release left are shown, sent in order, and then removed", async () => {
  const database = await openAsRelease();
  const otherKey = ["another review", writer, 1];
  for (const write of writes) await resultOf(tableOf(database, "writes").put(write, [reviewKey, writer, write.seq]));
  await resultOf(tableOf(database, "writes").put({ writer, seq: 1, put: note }, otherKey));

  const tab = openTab();
  tab.outbox.start({ busyNotes: signal([]), adoptLeftovers: async () => {} });
  await vi.waitFor(() => expect(tab.requests).toHaveLength(1));
  expect(tab.requests[0].writes).toEqual(writes);
  expect(tab.notes.get(note.prompt_id)).toMatchObject({ prompt: note.prompt, anchor: note.anchor, sending: true });

  tab.requests[0].resolve({ version: 1 });
  await expect.poll(() => resultOf(tableOf(database, "writes").getAllKeys())).toEqual([otherKey]);
});

test("the files that the release left are read, and then removed", async () => {
  const database = await openAsRelease();
  await resultOf(tableOf(database, "uploads").put(upload, [reviewKey, attachment.upload]));

  const shelf = new Shelf(openTab().database, reviewKey);
  const [held] = await shelf.read();
  expect(held).toMatchObject({ attachment, at: upload.at });
  expect(await held.blob.text()).toBe("png");

  shelf.remove(attachment.upload);
  await expect.poll(() => resultOf(tableOf(database, "uploads").count())).toBe(0);
});

test("the release can read what is stored now", async () => {
  const tab = openTab();
  const { prompt_id, base, ...fields } = note;
  tab.notes.put(prompt_id, fields);
  await new Shelf(tab.database, reviewKey).put(upload);

  expect(await indexedDB.databases()).toEqual([{ name: "lavish", version: 2 }]);
  const database = await openAsRelease();
  expect([...database.objectStoreNames]).toEqual(["page-storage", "uploads", "writes"]);
  expect(await resultOf(tableOf(database, "writes").getAllKeys())).toEqual([[reviewKey, tab.outbox.writer, 1]]);
  expect(await resultOf(tableOf(database, "writes").getAll())).toEqual([
    { writer: tab.outbox.writer, seq: 1, put: note },
  ]);
  expect(await resultOf(tableOf(database, "uploads").getAllKeys())).toEqual([[reviewKey, attachment.upload]]);
  expect(await resultOf(tableOf(database, "uploads").getAll())).toEqual([upload]);
});

import { beforeEach, describe, expect, test, vi } from "vitest";
import { Refusal } from "../../src/api/api.ts";
import { signal } from "../../src/core/signals.ts";
import { MaxBodyBytes } from "../../src/protocol.ts";
import { freshBrowser, openTab, reviewKey, settle } from "../support.js";

beforeEach(freshBrowser);

const put = (prompt_id, prompt = prompt_id) => ({ put: { prompt_id, state: "draft", prompt, base: 0 } });
const send = (...prompt_ids) => ({ send: { prompt_ids } });
const noFiles = () => ({ busyNotes: signal([]), adoptLeftovers: async () => {} });

const seqsOf = (writes) => writes.map(({ seq }) => seq);
const pendingSeqs = ({ outbox }) => outbox.pending.value.map(({ write }) => write.seq);
const requestedSeqs = ({ requests }) => requests.map(({ writes }) => seqsOf(writes));
const keptSeqs = async ({ database }) => seqsOf(await database.rows("writes", reviewKey));

/** Adds changes in one turn, and lets the outbox send them. */
async function add({ outbox }, ...changes) {
  for (const change of changes) outbox.add(change);
  await settle();
}

async function confirm({ requests }, result = { version: 1 }) {
  requests.at(-1).resolve(result);
  await settle();
}

async function fail({ requests }, error = new TypeError("Failed to fetch")) {
  requests.at(-1).reject(error);
  await settle();
}

describe("a write", () => {
  test("is kept in the browser until it is confirmed, and shown until the server's copy has it", async () => {
    const tab = openTab();
    await add(tab, put("a"));
    expect(tab.requests).toMatchObject([{ route: "writes", writes: [{ writer: tab.outbox.writer, ...put("a") }] }]);
    expect(await keptSeqs(tab)).toEqual([1]);

    await confirm(tab, { version: 5 });
    expect(await keptSeqs(tab)).toEqual([]);
    tab.update({ version: 4 });
    expect(tab.notes.get("a").prompt).toBe("a");
    tab.update({ version: 5 });
    expect(pendingSeqs(tab)).toEqual([]);
    expect(tab.requests).toHaveLength(1);
  });

  test("is dropped on confirmation if the server's copy came first", async () => {
    const tab = openTab();
    await add(tab, put("a"));
    tab.update({ version: 5 });
    expect(pendingSeqs(tab)).toEqual([1]);
    await confirm(tab, { version: 5 });
    expect(pendingSeqs(tab)).toEqual([]);
  });

  test("travels with those of the same turn, and waits for the request before it", async () => {
    const tab = openTab();
    await add(tab, put("a"), send("a"));
    await add(tab, put("b"));
    expect(requestedSeqs(tab)).toEqual([[1, 2]]);
    await confirm(tab);
    expect(requestedSeqs(tab)).toEqual([[1, 2], [3]]);
  });

  test("goes in the next request if this one is full", async () => {
    const tab = openTab();
    const half = "x".repeat(MaxBodyBytes / 2);
    await add(tab, put("a", half), put("b", half));
    await confirm(tab);
    expect(requestedSeqs(tab)).toEqual([[1], [2]]);
  });

  test("that fits in no request stays in the browser, and holds up nothing", async () => {
    const tab = openTab();
    await add(tab, put("a", "x".repeat(MaxBodyBytes)), put("b"));
    await confirm(tab);
    expect(requestedSeqs(tab)).toEqual([[2]]);
    expect(await keptSeqs(tab)).toEqual([1]);
  });
});

describe("a later write", () => {
  test.each([
    ["replaces a put of its note", [put("a"), put("b"), put("a", "more")], [2, 3]],
    ["replaces a put with a removal", [put("a"), { remove: { prompt_id: "a", base: 0 } }], [2]],
    ["replaces a stroke on its board", [{ draw: { id: 1 } }, { draw: { id: 2 } }, { draw: { id: 1 } }], [2, 3]],
    ["leaves a put that a send needs", [put("a"), send("a"), put("a", "more")], [1, 2, 3]],
    ["leaves a put that an edit needs", [put("a"), { apply: { prompt_id: "a" } }, put("a", "more")], [1, 2, 3]],
  ])("%s", async (_, changes, left) => {
    const tab = openTab();
    await add(tab, ...changes);
    expect(pendingSeqs(tab)).toEqual(left);
    expect(await keptSeqs(tab)).toEqual(left);
  });

  test("is not confirmed by the answer to the one that it replaced", async () => {
    const tab = openTab();
    await add(tab, put("a"));
    await add(tab, put("a", "more"));
    await confirm(tab);
    tab.update({ version: 1 });
    expect(requestedSeqs(tab)).toEqual([[1], [2]]);
    expect(await keptSeqs(tab)).toEqual([2]);
    expect(tab.notes.get("a").prompt).toBe("more");
  });
});

describe("a request that fails", () => {
  test.each([
    ["the server cannot be reached", new TypeError("Failed to fetch")],
    ["the link is dead", new Refusal({ code: "UNAUTHORIZED", error: "no such link" })],
  ])("is repeated without a warning when %s", async (_, error) => {
    const tab = openTab();
    await add(tab, put("a"));
    await fail(tab, error);
    await vi.runOnlyPendingTimersAsync();
    expect(tab.requests[1].writes).toEqual(tab.requests[0].writes);
    expect(tab.notices.problem.value).toBeUndefined();
  });

  test("shows the server's reason until one gets through", async () => {
    const tab = openTab();
    await add(tab, put("a"));
    await fail(tab, new Refusal({ code: "SERVER_ERROR", error: "the disk is full" }));
    expect(tab.notices.problem.value).toMatch(/^Not saved yet: the disk is full\./);
    await vi.runOnlyPendingTimersAsync();
    await confirm(tab);
    expect(tab.notices.problem.value).toBeUndefined();
  });
});

test("a write that the server refuses is explained, and the next success leaves that standing", async () => {
  const tab = openTab();
  await add(tab, send("a"));
  await confirm(tab, { version: 1, refused: [{ code: "VALIDATION_ERROR", error: "the review has ended" }] });
  await add(tab, put("b"));
  await confirm(tab);
  expect(tab.notices.problem.value).toBe("Not sent: the review has ended. Your notes are still here.");
  expect(requestedSeqs(tab)).toEqual([[1], [2]]);
});

test("a send waits for its files, and so does what was written after it", async () => {
  const tab = openTab();
  const files = { ...noFiles(), busyNotes: signal(["a"]) };
  tab.outbox.start(files);
  await add(tab, put("a"), send("a"), put("b"));
  await confirm(tab);
  expect(requestedSeqs(tab)).toEqual([[1]]);
  files.busyNotes.value = [];
  await settle();
  expect(requestedSeqs(tab)).toEqual([[1], [2, 3]]);
});

describe("a drawing", () => {
  const draw = (scene = "") => ({ draw: { id: "board", scene } });
  const file = { board_file: { id: "photo", content: "{}" } };

  test("that is on its way holds up no words, and stays behind its file", async () => {
    const tab = openTab();
    await add(tab, file, draw());
    await add(tab, draw(), put("a"), send("a"));
    expect(requestedSeqs(tab)).toEqual([
      [1, 2],
      [4, 5],
    ]);
    tab.requests[0].resolve({ version: 1 });
    await settle();
    expect(requestedSeqs(tab).at(-1)).toEqual([3]);
  });

  test("that is refused holds up no words, and is said to be unsaved until it is saved", async () => {
    const tab = openTab();
    await add(tab, draw());
    await fail(tab, new Refusal({ code: "RATE_LIMITED", error: "a guest is limited to 64 MB an hour" }));
    await add(tab, put("a"));
    await confirm(tab);
    expect(requestedSeqs(tab)).toEqual([[1], [2]]);
    expect(tab.notices.problem.value).toMatch(/^Not saved yet: a guest is limited.*Your drawing is kept here/);
    await vi.runOnlyPendingTimersAsync();
    await confirm(tab);
    expect(requestedSeqs(tab)).toEqual([[1], [2], [1]]);
    expect(tab.notices.problem.value).toBeUndefined();
  });

  test("that a closed tab left goes as it was written, apart from that tab's words", async () => {
    const closed = openTab();
    await add(closed, draw(), put("a"));
    const tab = openTab();
    tab.outbox.start(noFiles());
    await vi.waitFor(() => expect(tab.requests).toHaveLength(2));
    const { writer } = closed.outbox;
    expect(tab.requests.map(({ writes }) => writes)).toEqual([
      [{ writer, seq: 2, ...put("a") }],
      [{ writer, seq: 1, ...draw() }],
    ]);
  });

  test("takes no room from words in a closing tab's last request", async () => {
    const tab = openTab();
    tab.outbox.start(noFiles());
    await add(tab, draw("x".repeat(40_000)), put("a", "x".repeat(30_000)));
    dispatchEvent(new Event("pagehide"));
    expect(tab.api.tell.mock.calls.map(([, { writes }]) => seqsOf(writes))).toEqual([[2]]);
  });

  test("of a guest's goes up at a pace, with only its last stroke", async () => {
    const tab = openTab({ guest: "Design" });
    await add(tab, draw());
    await confirm(tab);
    for (let i = 0; i < 23; i++) await add(tab, draw());
    expect(requestedSeqs(tab)).toEqual([[1]]);
    await vi.runOnlyPendingTimersAsync();
    expect(requestedSeqs(tab)).toEqual([[1], [24]]);
  });
});

test("a closing tab sends what fits in a request that outlives it", async () => {
  const tab = openTab();
  tab.outbox.start(noFiles());
  await add(tab, put("a"), put("b", "x".repeat(64 * 1024)));
  dispatchEvent(new Event("pagehide"));
  const writes = [{ writer: tab.outbox.writer, seq: 1, ...put("a") }];
  expect(tab.api.tell).toHaveBeenCalledExactlyOnceWith("writes", { writes }, { keepalive: true });
});

test("what another tab left is taken on once, however often the connection returns", async () => {
  const closed = openTab();
  await add(closed, put("a"), send("a"));
  expect(await keptSeqs(closed)).toEqual([1, 2]);

  const tab = openTab();
  tab.outbox.start(noFiles());
  await vi.waitFor(() => expect(tab.requests).toHaveLength(1));
  expect(tab.requests[0].writes).toEqual(closed.requests[0].writes);
  tab.connection.isOpen.value = false;
  tab.connection.isOpen.value = true;
  await settle();
  // Reads are answered in order, so the outbox's own have been by the time this one is.
  await keptSeqs(tab);
  expect(pendingSeqs(tab)).toEqual([1, 2]);
});

test("a browser that stores nothing still sends, and says that it is not durable", async () => {
  vi.stubGlobal("indexedDB", undefined);
  const tab = openTab();
  await add(tab, put("a"));
  expect(requestedSeqs(tab)).toEqual([[1]]);
  expect(tab.database.isDurable.value).toBe(false);
});

import { beforeEach, expect, test } from "vitest";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(freshBrowser);

const put = (prompt_id, state, prompt) => ({ put: { prompt_id, state, prompt, base: 0 } });

test("pending writes show at once, after what is stored", () => {
  const { update, outbox, notes } = openTab();
  update({ notes: [stored("a", "queued", { order: 7 })] });
  outbox.add(put("b", "queued", "new"));
  outbox.add(put("a", "queued", "edited"));
  expect(notes.queue.value.map(({ prompt }) => prompt)).toEqual(["edited", "new"]);
});

test("pending writes never change or remove a note that was sent", () => {
  const { update, outbox, notes } = openTab();
  const sent = stored("a", "sent");
  update({ notes: [sent] });
  for (const change of [put("a", "draft", "stale"), { remove: { prompt_id: "a" } }, { send: { prompt_ids: ["a"] } }]) {
    outbox.add(change);
    expect(notes.get("a")).toBe(sent);
  }
});

test("a full update wins over what the tab knew, but not over what it has yet to deliver", () => {
  const { update, outbox, notes } = openTab();
  update({ notes: [stored("removed elsewhere", "queued")] });
  outbox.add(put("typed offline", "queued", "x"));
  update({ full: true, version: 9, notes: [stored("new", "queued")] });
  expect([...notes.all.value.keys()]).toEqual(["new", "typed offline"]);
});

test("a write names the version that the tab had seen, and keeps the fields that it does not change", () => {
  const { update, outbox, notes } = openTab();
  update({ notes: [stored("a", "queued", { version: 4, reply_to: 2, width: 390 })] });
  notes.put("a", { prompt: "edited" });
  expect(outbox.pending.value.map(({ write }) => write.put)).toEqual([
    { prompt_id: "a", base: 4, state: "queued", prompt: "edited", reply_to: 2, width: 390 },
  ]);
});

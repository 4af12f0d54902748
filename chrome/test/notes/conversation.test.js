import { beforeEach, expect, test, vi } from "vitest";
import { Emitter } from "../../src/core/events.ts";
import { effect, signal } from "../../src/core/signals.ts";
import { Conversation } from "../../src/notes/conversation.ts";
import { sectionNames } from "../../src/notes/sections.ts";
import { Settling } from "../../src/notes/settling.ts";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(() => {
  freshBrowser();
  vi.stubGlobal("localStorage", { getItem: () => null, setItem() {} });
});

const anchor = (element, page = "plan.html") => ({ page, element, label: "Paragraph", quote: `Café ${element}` });
const sent = (id, more) =>
  stored(`n${id}`, "sent", { id, order: id, status: "seen", group: "agent", anchor: anchor(id), ...more });
const answered = (id, status, more) =>
  sent(id, { status, group: "needs_you", unread: true, done_at: 5, closed_by: 50, ...more });
const message = (order, more) => ({ order, html: "", at: 5, ...more });

function openPanel({ guest, notes = [], replies = [message(50)], read_through = 50 }) {
  const tab = openTab({ guest });
  const sends = new Emitter();
  const placements = { byMark: signal(new Map()) };
  const spotlight = { selections: new Emitter(), deselect() {} };
  const settling = new Settling({ ...tab, sending: { sends } });
  const conversation = new Conversation({ ...tab, sending: { sends }, settling, placements, spotlight });
  const update = (fields) => tab.update({ page: "plan.html", read_through, ...fields });
  update({ notes, replies });
  /** The keys of the rows in each section that has any. */
  function listed() {
    const sections = sectionNames.map((name) => [name, conversation.itemsIn(name).map(({ key }) => key)]);
    return Object.fromEntries(sections.filter(([, keys]) => keys.length > 0));
  }
  return { ...tab, update, settling, conversation, sends, placements, listed };
}

test("a thread is in the group of its most urgent note, and the agent's questions lead", () => {
  const { listed } = openPanel({
    notes: [
      answered(1, "declined", { group: "resolved", followed_by: 4 }),
      answered(2, "unchanged"),
      answered(3, "asked"),
      sent(4, { reply_to: 1 }),
      stored("follow-up", "queued", { reply_to: 2, group: "queued" }),
    ],
    replies: [message(50, { options: {}, is_open: true })],
  });
  expect(listed()).toEqual({ needs_you: ["reply 50", "n3", "n2"], agent: ["n1"] });
});

test("for a guest, the agent's question waits for someone else", () => {
  const { listed } = openPanel({ guest: "Design", replies: [message(50, { options: {}, is_open: true })] });
  expect(listed()).toEqual({ others: ["reply 50"] });
});

test("what has been read stays in place until the next send, and what is doubtful or unread stays after it", () => {
  const { notes, settling, sends, listed } = openPanel({
    notes: [answered(1, "changed"), answered(2, "unchanged"), answered(3, "answered")],
    read_through: 0,
  });
  settling.markRead([notes.get("n1"), notes.get("n2")], 50);
  expect(notes.get("n1").group).toBe("resolved");
  expect(listed()).toEqual({ new: ["reply 50"], needs_you: ["n1", "n2", "n3"] });
  sends.emit();
  expect(listed()).toEqual({ needs_you: ["n2", "n3"], resolved: ["n1"], messages: ["reply 50"] });
});

test("resolving and dismissing show before the server has them, and can be undone", () => {
  const ask = message(50, { options: {}, is_open: true });
  const { notes, notices, settling, listed } = openPanel({
    notes: [answered(1, "changed"), answered(2, "declined")],
    replies: [ask],
  });
  const before = listed();
  settling.resolve([notes.get("n1"), notes.get("n2")]);
  expect(listed()).toEqual({ needs_you: ["reply 50"], resolved: ["n1", "n2"] });
  notices.undo();
  expect(notes.get("n1")).toMatchObject({ group: "needs_you", unread: true });
  settling.dismiss(ask);
  expect(listed()).toEqual({ needs_you: ["n1", "n2"], messages: ["reply 50"] });
  notices.undo();
  expect(listed()).toEqual(before);
});

test("a write that is on its way does not cover an answer that came after it", () => {
  const { update, notes, settling } = openPanel({ notes: [answered(1, "unchanged")] });
  settling.resolve([notes.get("n1")]);
  update({ notes: [answered(1, "declined", { closed_by: 51 })], replies: [message(51, { note_id: 1 })] });
  expect(notes.get("n1").group).toBe("needs_you");
});

test("only a note that no agent was handed goes back to the queue", () => {
  const { outbox, notes } = openPanel({ notes: [sent(1, { can_recall: true, blocking: true }), sent(2)] });
  for (const prompt_id of ["n1", "n2"]) outbox.add({ recall: { prompt_id } });
  expect(notes.queue.value).toMatchObject([{ prompt_id: "n1", blocking: true }]);
  expect(notes.get("n1").id).toBeUndefined();
});

test("reopening queues the same words and kind in each thread, and can be undone", () => {
  const { notes, notices, settling } = openPanel({ notes: [answered(1, "unchanged", { intent: "delete" })] });
  settling.reopen([notes.get("n1")]);
  expect(notes.queue.value).toMatchObject([{ prompt: "n1", intent: "delete", reply_to: 1 }]);
  notices.undo();
  expect(notes.queue.value).toEqual([]);
});

test("reopening cannot be undone once the queue is sent", () => {
  const { notes, notices, settling, sends } = openPanel({ notes: [answered(1, "unchanged")] });
  settling.reopen([notes.get("n1")]);
  sends.emit();
  expect(notices.toast.value).toBeUndefined();
});

test("page order follows where targets are now, and holds while a save is being placed", () => {
  const { conversation, placements, listed } = openPanel({
    notes: [sent(1, { anchor: undefined }), sent(2, { anchor: anchor(1, "a.html") }), sent(3), sent(4)],
    replies: [],
  });
  expect(listed().agent).toEqual(["n3", "n4", "n2", "n1"]);
  placements.byMark.value = new Map([["n3", { status: "exact", element: 9, offset: 0 }]]);
  expect(listed().agent).toEqual(["n4", "n3", "n2", "n1"]);
  placements.byMark.value = new Map();
  expect(listed().agent).toEqual(["n4", "n3", "n2", "n1"]);
  conversation.sortBy("time");
  expect(listed().agent).toEqual(["n1", "n2", "n3", "n4"]);
});

test("a search needs every term, ignores case and accents, and unfolds what is resolved", () => {
  const { conversation, listed } = openPanel({
    notes: [sent(1, { prompt: "Shorter", group: "resolved" }), sent(2, { author: "Design", theirs: true }), sent(12)],
    replies: [],
  });
  conversation.search("cafe SHORT");
  expect(listed()).toEqual({ resolved: ["n1"] });
  expect(conversation.isFolded("resolved")).toBe(false);
  conversation.search("#1");
  expect(listed()).toEqual({ resolved: ["n1"] });
  conversation.search("");
  conversation.chooseFilter("From Design");
  expect(listed()).toEqual({ agent: ["n2"] });
});

test("typing a message arranges no thread again, even with a write on its way", () => {
  const { notes, settling, conversation } = openPanel({ notes: [answered(1, "changed"), sent(2)] });
  settling.markRead([notes.get("n1")]);
  const arranged = vi.fn(() => void conversation.found.value);
  effect(arranged);
  for (const prompt of ["a", "ab"]) notes.put("message", { prompt });
  expect(arranged).toHaveBeenCalledTimes(1);
});

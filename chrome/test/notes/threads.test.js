import { beforeEach, expect, test } from "vitest";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(freshBrowser);

test("the last send is one's own, and not an answer with the edits that went along", () => {
  const sent = (at, more) => stored(JSON.stringify([at, more]), "sent", { sent_at: at, sent_revision: at, ...more });
  const answer = { input: { question: 9 } };
  const { update, threads } = openTab();
  const after = (...notes) => {
    update({ notes });
    return threads.lastSentAt.value;
  };
  expect(after(sent(1))).toBe(1);
  expect(after(sent(2, { theirs: true }))).toBe(1);
  expect(after(sent(3, answer), sent(3, { applied: true }))).toBe(1);
  expect(after(sent(4, { applied: true }))).toBe(4);
  expect(after(sent(5, answer), sent(5))).toBe(5);
});

test.each([
  ["the owner", undefined, 1],
  ["no guest", "Design", 0],
])("a question that someone else answered waits for %s", (_, guest, count) => {
  const { update, threads } = openTab({ guest });
  update({
    notes: [stored("a", "sent", { theirs: true, input: { question: 9 } })],
    replies: [{ order: 9, html: "", options: {} }],
  });
  expect(threads.questionCount.value).toBe(count);
});

import { beforeEach, expect, test } from "vitest";
import { freshBrowser, openTab, stored } from "../support.js";

beforeEach(freshBrowser);

test("a round is one's own send, and not an answer with the edits that went along", () => {
  const sent = (at, more) => stored(JSON.stringify([at, more]), "sent", { sent_at: at, sent_revision: at, ...more });
  const answer = { input: { question: 9 } };
  const { update, threads } = openTab();
  update({
    notes: [
      sent(1),
      sent(2, { theirs: true }),
      sent(3, answer),
      sent(3, { applied: true }),
      sent(4, { applied: true }),
      sent(5, answer),
      sent(5),
    ],
  });
  expect(threads.rounds.value.map(({ revision }) => revision)).toEqual([1, 4, 5]);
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

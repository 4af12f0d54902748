import { expect, test } from "vitest";
import { offerDelay, offerWords, pollGap } from "../../src/tasks/offer.ts";

const statusOf = (presence, undelivered, unanswered) => ({ presence, tally: { undelivered, unanswered } });
const silentFor = (seconds) => ({ state: "working", expires_in_ms: (600 - seconds) * 1000 });
const nobody = { state: "waiting" };

test.each([
  ["an agent has just taken a note", statusOf(silentFor(5), 0, 1), undefined, 115_000],
  ["more is sent to an agent at work", statusOf(silentFor(5), 1, 1), undefined, 115_000],
  ["an agent has been silent for two minutes", statusOf(silentFor(121), 1, 1), undefined, 0],
  ["nobody is there", statusOf(nobody, 1, 0), undefined, pollGap],
  ["no note waits", statusOf(nobody, 0, 0), undefined, undefined],
  ["an agent listens", statusOf({ state: "listening" }, 1, 0), undefined, undefined],
  ["a task runs", statusOf({ state: "working" }, 1, 1), { state: "running" }, undefined],
  ["a task waits for an answer", statusOf(nobody, 0, 1), { state: "awaiting_user" }, undefined],
  ["a task waits and has been sent more", statusOf(nobody, 1, 0), { state: "awaiting_user" }, 0],
  ["a task has failed", statusOf(nobody, 1, 0), { state: "failed" }, 0],
])("the wait for an offer when %s", (_, status, task, delay) => {
  expect(offerDelay(status, task, task !== undefined)).toBe(delay);
});

test.each([
  [statusOf(silentFor(121), 0, 1), "The agent is taking a while"],
  [statusOf(silentFor(121), 1, 1), "The agent is taking a while"],
  [statusOf(nobody, 0, 1), "The agent has gone quiet"],
  [statusOf(nobody, 2, 1), "2 notes wait for an agent"],
])("the offer says that an agent is missing only if the status does: %j", (status, title) => {
  expect(offerWords(status).title).toBe(title);
});

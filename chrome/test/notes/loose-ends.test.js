import { expect, test } from "vitest";
import { consequence, countLeftBehind, looseEnds } from "../../src/notes/loose-ends.ts";

const nothingOpen = { questions: 0, answers: 0, undelivered: 0, unanswered: 0, queued: 0, blocking: 0 };
const atRest = { queued: 0, applied: 0, drafts: 0, sending: 0, hasMessage: false, onScreen: "current" };
const factsOf = (more) => ({ ...atRest, ...more, tally: { ...nothingOpen, ...more.tally } });
const every = ["approve", "end", "send"];

test.each([
  [{}, [], undefined],
  [{ applied: 1, hasAgent: false, tally: { new_reply: true } }, [], undefined],
  [{ tally: { questions: 1 } }, every, "1 question from the agent"],
  [{ tally: { answers: 2 } }, every, "2 answers that you have not checked"],
  [{ tally: { unanswered: 3 } }, every, "3 notes that the agent has not answered"],
  [{ tally: { blocking: 1 } }, every, "1 note is marked as blocking"],
  [{ sending: 1, tally: { undelivered: 1 } }, every, "2 sent notes that no agent has received"],
  [{ isOffline: true }, every, "out of reach"],
  [{ isOffline: true, isRefused: true }, every, "no longer works"],
  [{ drafts: 1 }, every, "1 draft"],
  [{ queued: 2 }, ["approve", "end"], "2 queued notes"],
  [{ hasMessage: true }, ["approve", "end"], "The message"],
  [{ onScreen: "earlier" }, ["approve"], "The earlier version is on screen"],
  [{ onScreen: "outdated" }, ["approve"], "A newer save is not on screen"],
])("with %j, these ask: %j", (more, asking, words) => {
  for (const how of every) {
    const lines = looseEnds(how, factsOf({ isOffline: false, ...more })).flatMap((section) => section.lines);
    expect(lines, how).toEqual(asking.includes(how) ? [expect.stringContaining(words)] : []);
  }
});

test("each way to finish leaves behind what it was not asked to send", () => {
  const facts = factsOf({ queued: 4, drafts: 2, hasMessage: true, hasAgent: true });
  expect(every.map((how) => countLeftBehind(how, facts))).toEqual([3, 7, 2]);
  expect(consequence("send", facts)).toContain("This sends 5 notes.");
});

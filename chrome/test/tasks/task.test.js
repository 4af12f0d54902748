import { expect, test } from "vitest";
import { isNews } from "../../src/tasks/task.ts";

const taskIn = (state) => ({ state, notes: [1], changed_at: 100 });
const givenBack = { id: 1 };
const takenSince = { id: 1, seen_at: 200 };
const answered = { id: 1, seen_at: 50, done_at: 60 };
const later = { id: 2 };

test.each([
  ["running", "whatever came after it", [answered, later], true],
  ["completed", "while it is the last thing that happened", [answered], true],
  ["completed", "once a later note is sent", [answered, later], false],
  ["cancelled", "while its notes are back in the queue", [givenBack, later], true],
  ["cancelled", "once another agent has its notes", [takenSince], false],
  ["failed", "while its notes are back in the queue", [givenBack, later], true],
  ["failed", "after it answered its notes", [answered], true],
  ["failed", "once another agent has its notes", [takenSince], false],
])("whether a %s task is shown %s", (state, _, notes, isShown) => {
  expect(isNews(taskIn(state), notes)).toBe(isShown);
});

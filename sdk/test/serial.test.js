import { expect, test } from "vitest";
import { withoutSerial } from "../src/core/dom/text.ts";

test.each(["1.", "12)", "(3)", "2.1.", "4:", "Q2:", "Q2 —", "Question 7."])("%s is a serial number", (serial) => {
  expect(withoutSerial(`${serial} Keep 3 copies?`)).toBe("Keep 3 copies?");
});

test.each(["30 days?", "1.5 GB", "10:30 on Monday", "2026: the plan", "5 - 10 users", "Q3 budget", "Plan 2. Go", "1."])(
  "%s keeps its number",
  (words) => expect(withoutSerial(words)).toBe(words),
);

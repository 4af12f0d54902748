// A summary is right if applying it to the source gives the drawing.
// SUMMARY_SEEDS says how many edited scenes to try for each diagram, and SEED which comes first.
import { expect, test } from "@playwright/test";
import { sources } from "./summary/sources.js";
import { loadTrials } from "./support/summary.js";

const count = Number(process.env.SUMMARY_SEEDS ?? 48);
const seeds = Array.from({ length: count }, (_, i) => Number(process.env.SEED ?? 0) + i);

test("random edits, applied to the source from the summary's words, convert to what was drawn", async ({ page }) => {
  test.setTimeout(Math.max(test.info().timeout, count * 2000));
  await loadTrials(page, test.info().outputPath());
  for (const source of Object.values(sources).flat()) {
    const trials = await page.evaluate(([source, seeds]) => window.trials(source, seeds), [source, seeds]);
    for (const { seed, done, summary, applied, meant, shown, error } of trials) {
      const story = `Seed ${seed}: ${done.join(", ")}\n\n${source}\n\n${summary}\n\n${applied}`;
      expect(error ?? shown, story).toEqual(meant);
      expect(summary, story).not.toMatch(/\(nothing\)|undefined|-(top|bottom)\b/);
      if (done.length === 0) expect(summary, story).toBe("");
    }
  }
});

import { chromium } from "@playwright/test";
import { Agent } from "../support/agent.js";
import { launchOptions } from "../support/chromium.js";

export const browser = await chromium.launch(launchOptions());

export const middleOf = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

export async function median(runs, measure) {
  const figures = [];
  for (let run = 0; run < runs; run++) figures.push(await measure(run));
  return middleOf(figures);
}

export function print(name, ...cells) {
  console.log(name.padEnd(44), ...cells.map((cell) => String(cell).padStart(12)));
}

/** Gives a new agent, and a tab with an empty cache. */
export async function withPage(use) {
  const [agent, page] = [await Agent.create(), await browser.newPage({ viewport: { width: 1280, height: 800 } })];
  try {
    return await use(agent, page);
  } finally {
    await page.close();
    await agent.dispose();
  }
}

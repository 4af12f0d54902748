// Times saves and large pages in a real browser, and prints medians: node bench.js
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import { Agent, examplePlan } from "./support/agent.js";
import { launchOptions } from "./support/chromium.js";
import { Reviewer } from "./support/reviewer.js";

const viewport = { width: 1280, height: 800 };
const browser = await chromium.launch(launchOptions());

async function median(runs, measure) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure(run));
  return times.sort((a, b) => a - b)[runs >> 1];
}

async function withPage(use) {
  const [agent, page] = [await Agent.create(), await browser.newPage({ viewport })];
  try {
    return await use(agent, page);
  } finally {
    await page.close();
    await agent.dispose();
  }
}

/** From just before the write to the first animation frame that has the new words. */
function saveToScreen(script) {
  const sections = examplePlan.slice(examplePlan.indexOf("<section"), examplePlan.indexOf("</main>"));
  const source = examplePlan.replace("</main>", `${sections.repeat(4)}</main>${script}`);
  return withPage(async (agent, page) => {
    agent.write("plan.html", source);
    const reviewer = await Reviewer.visit(page, await agent.open("plan.html"));
    return median(21, async (run) => {
      const heading = await reviewer.frame.locator("h1").elementHandle();
      await heading.evaluate((element) => {
        window.shown = new Promise((resolve) => {
          const report = () => requestAnimationFrame(() => resolve(Date.now()));
          new MutationObserver(report).observe(element, { subtree: true, characterData: true });
        });
      });
      const start = Date.now();
      agent.write("plan.html", source.replace("an outbox</h1>", `outbox ${run}</h1>`));
      return (await heading.evaluate(() => window.shown)) - start;
    });
  });
}

/** Resolves once the whole page is parsed and has been drawn. */
const drawn = (frame) =>
  frame.evaluate(async () => {
    if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  });

async function largePage(name, body) {
  const source = `<!doctype html><meta charset="utf-8"><h1 style="margin:0">Large page</h1>\n${body}`;
  const plain = createServer((_, response) => response.end(source)).listen(0, "127.0.0.1");
  await once(plain, "listening");
  const alone = await median(5, () =>
    withPage(async (_, page) => {
      const start = Date.now();
      await page.goto(`http://127.0.0.1:${plain.address().port}/`, { waitUntil: "commit" });
      await drawn(page);
      return Date.now() - start;
    }),
  );
  plain.close();
  const reviewed = await median(5, () =>
    withPage(async (agent, page) => {
      agent.write("plan.html", source);
      const link = await agent.open("plan.html");
      const start = Date.now();
      const [frame] = await Promise.all([
        page.waitForEvent("framenavigated", (each) => each.url().includes("/artifact/")),
        page.goto(link),
      ]);
      await drawn(frame);
      await page.mouse.click(60, 75);
      await page.waitForFunction(() => document.activeElement.closest(".card"));
      return Date.now() - start;
    }),
  );
  console.log(
    `${name.padEnd(30)} ${reviewed} ms to a note card, ${alone} ms alone: ${(reviewed / alone).toFixed(2)} times`,
  );
}

try {
  console.log(`${"save to screen, 30 KB".padEnd(30)} ${await saveToScreen("")} ms`);
  console.log(`${"the same, with a script".padEnd(30)} ${await saveToScreen("<script>void 0</script>")} ms`);
  const row = (i) => `<tr><td>Item ${i}</td><td><b>${i * 7}</b> units</td><td>In stock</td></tr>\n`;
  await largePage("60,000 elements", `<table>${Array.from({ length: 12_000 }, (_, i) => row(i)).join("")}</table>`);
  const paragraph = (i) => `<p><b>${i}.</b> ${"Words that make up a paragraph of a long report. ".repeat(20)}</p>\n`;
  await largePage("10 MB", Array.from({ length: 10_500 }, (_, i) => paragraph(i)).join(""));
} finally {
  await browser.close();
}

// Times large pages and a long conversation in a real browser.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { examplePlan } from "../support/agent.js";
import { browser, median, middleOf, print, withPage } from "./measure.js";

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
  print(name, `${reviewed} ms`, `${alone} ms`);
}

/** Half of the entries are notes, and half replies. They come in as a state.json, which is the quickest way. */
function conversation(entries) {
  return withPage(async (agent, page) => {
    const chat = Array.from({ length: entries }, (_, i) => ({
      role: i % 2 ? "agent" : "user",
      text: `Entry ${i}, with **some words** that fill a line or two of the panel.`,
      at: new Date(1e12 + i * 60_000),
      anchor: { kind: "element", label: "<h1>", excerpt: "Move delivery to an outbox" },
    }));
    agent.write("plan.html", examplePlan);
    agent.write(
      "../home/.lavish-axi/state.json",
      JSON.stringify({ sessions: { a: { file: join(agent.dir, "plan.html"), chat } } }),
    );
    const link = await agent.open("plan.html");
    const opening = await median(3, async () => {
      const start = Date.now();
      await page.goto(link);
      await page.waitForFunction(
        (last) => document.querySelector(".reply")?.textContent.includes(last),
        `Entry ${entries - 1}`,
      );
      await drawn(page);
      return Date.now() - start;
    });
    await page.evaluate(() => document.querySelector("[data-group=resolved] [aria-expanded=false]").click());
    const { frames, keys } = await page.evaluate(async () => {
      const each = async (count, act) => {
        const gaps = [];
        for (let last = await new Promise(requestAnimationFrame); gaps.length < count; ) {
          act();
          const now = await new Promise(requestAnimationFrame);
          gaps.push(Math.round(now - last));
          last = now;
        }
        return gaps;
      };
      await each(10, () => {});
      const frames = await each(120, () => (document.querySelector(".conversation").scrollTop += 120));
      document.querySelector(".composer textarea").focus();
      return { frames, keys: await each(40, () => document.execCommand("insertText", false, "a")) };
    });
    print(`${entries} entries`, `${opening} ms`, `${frames.toSorted((a, b) => b - a)[6]} ms`, `${middleOf(keys)} ms`);
  });
}

try {
  print("\nA conversation", "Opens in", "Scroll, p95", "A keystroke");
  for (const entries of [50, 500, 5000]) await conversation(entries);
  print("\nA large page, link to first note card", "Lavish", "No review");
  const row = (i) => `<tr><td>Item ${i}</td><td><b>${i * 7}</b> units</td><td>In stock</td></tr>\n`;
  await largePage("60,000 elements", `<table>${Array.from({ length: 12_000 }, (_, i) => row(i)).join("")}</table>`);
  const paragraph = (i) => `<p><b>${i}.</b> ${"Words that make up a paragraph of a long report. ".repeat(20)}</p>\n`;
  await largePage("10 MB", Array.from({ length: 10_500 }, (_, i) => paragraph(i)).join(""));
} finally {
  await browser.close();
}

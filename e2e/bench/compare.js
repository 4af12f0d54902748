// Times Lavish and lavish-axi in a real browser, in turn: node compare.js PAGE
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { useTheirs } from "../compat/theirs.js";
import { browser, median, middleOf, print, withPage } from "./measure.js";

// The heading is pinned to a known spot, so that it can be clicked with no help from the driver.
const heading =
  '<h1 id="timed" style="position:fixed;inset:0 auto auto 0;z-index:9;margin:0;padding:60px">Version 0</h1>';
const source = readFileSync(process.argv[2], "utf8").replace(/<body[^>]*>/, `$&${heading}`);

/** Runs in every frame, and says on the console when the heading, or a focused text box, is about to be drawn. */
function witness() {
  let said;
  const look = () => {
    let focused = document.activeElement;
    while (focused?.shadowRoot) focused = focused.shadowRoot.activeElement;
    const seen = focused?.localName === "textarea" ? "card" : document.getElementById("timed")?.textContent;
    if (seen && seen !== said) console.log(`saw ${seen} at ${Date.now()}`);
    said = seen;
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

async function sight(page, what) {
  const message = await page.waitForEvent("console", (each) => each.text().startsWith(`saw ${what} at`));
  return Number(message.text().split(" ").at(-1));
}

/** Until each frame has loaded and has nothing left to do. One that goes away meanwhile has nothing either. */
function atRest(page) {
  const rest = async (frame) => {
    await frame.waitForLoadState();
    await frame.evaluate(() => new Promise((done) => requestIdleCallback(() => done(), { timeout: 5000 })));
  };
  return Promise.allSettled(page.frames().map(rest));
}

async function open(agent, page, isTheirs) {
  if (isTheirs) useTheirs(agent);
  agent.write("plan.html", source);
  await page.addInitScript(witness);
  return /http:[^"]+/.exec((await agent.run("plan.html", "--no-open")).stdout)[0];
}

/** From following the link, clicking as soon as the heading shows and until a card has the focus. */
const linkToCard = (isTheirs) =>
  withPage(async (agent, page) => {
    const link = await open(agent, page, isTheirs);
    const [start, shown] = [Date.now(), sight(page, "Version 0")];
    let end;
    const card = sight(page, "card").then((at) => (end = at));
    await page.goto(link, { waitUntil: "commit" });
    await shown;
    while (!end) {
      await page.mouse.click(100, 120);
      await Promise.race([card, atRest(page)]);
    }
    return end - start;
  });

const saveToScreen = (isTheirs) =>
  withPage(async (agent, page) => {
    const link = await open(agent, page, isTheirs);
    await Promise.all([sight(page, "Version 0"), page.goto(link)]);
    return median(11, async (run) => {
      await atRest(page);
      const [shown, start] = [sight(page, `Version ${run + 1}`), Date.now()];
      agent.write("plan.html", source.replace("Version 0", `Version ${run + 1}`));
      return (await shown) - start;
    });
  });

/** What the browser needs to show the page in a sandboxed frame at all. */
async function bareFrame() {
  const frame = '<iframe sandbox="allow-scripts" src="/plan"></iframe>';
  const server = createServer(({ url }, response) =>
    response.setHeader("Content-Type", "text/html").end(url === "/" ? frame : source),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const time = await median(7, () =>
    withPage(async (_, page) => {
      await page.addInitScript(witness);
      const [start, shown] = [Date.now(), sight(page, "Version 0")];
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      return (await shown) - start;
    }),
  );
  server.close();
  return time;
}

async function row(name, runs, measure) {
  const figures = [[], []];
  for (let run = 0; run < 2 * runs; run++) figures[run % 2].push(await measure(run % 2 === 1));
  const [ours, theirs] = figures.map(middleOf);
  print(name, `${ours} ms`, `${theirs} ms`, (theirs / ours).toFixed(1));
}

try {
  print("\nIn Chromium", "Lavish", "lavish-axi", "Ratio");
  await row("Link to first note card", 7, linkToCard);
  print("  a bare sandboxed frame shows after", `${await bareFrame()} ms`);
  await row("Save to changed text on screen", 1, saveToScreen);
} finally {
  await browser.close();
}

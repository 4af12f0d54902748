// Each export is moved elsewhere, opened from disk, and compared with the page as it is served.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { example, examplePlan, project } from "./support/agent.js";
import { startBackend } from "./support/backend.js";
import { expect, html, test } from "./support/fixtures.js";
import { image, silence } from "./support/media.js";

const png = (name) => image(name, 24).buffer;
const font = readFileSync(join(project, "e2e/node_modules/@fontsource/lobster/files/lobster-latin-400-normal.woff2"));
const logger = `<pre id="log"></pre><script>function say(...words) { log.textContent += words.join(" ") + "\\n" }</script>`;

/** `shows` is text that both must come to hold, which proves that the files did load. */
const cases = {
  "images and media": {
    files: {
      "plan.html": html(`${logger}<link rel="icon" href="a.png"><link rel="preload" as="image" href="a.png">
<img src="img/my%20b.png?v=2&amp;x#y"><img src=a.png srcset="a.png 0.5x,img/c,d.png 1x"><IMG SRC='\ta.png '>
<picture><source media="(min-width: 1px)" srcset="img/my%20b.png"><img src="a.png"></picture>
<p style="height:30px;background:url(&quot;a.png&quot;)">Style</p><input type="image" src="a.png">
<svg width="60" height="30"><image href="a.png" width="24" height="24"/><image xlink:href="v.svg" x="30" width="24" height="24"/></svg>
<video poster="a.png" width="60" height="40" crossorigin><track default src="t.vtt" onload="say(this.track.cues[0].text)"></video>
<audio onloadedmetadata="window.seconds = this.duration"><source src="s.wav"></audio><iframe src="sub/frame.html" height="60"></iframe>
<iframe srcdoc="<img src='a.png'>" height="60"></iframe>
<template id="t"><img src="a.png"></template><script>document.body.append(t.content); const late = new Image(); late.src = "v.svg"; document.body.append(late);
document.body.insertAdjacentHTML("beforeend", \`<img src="a.png" width=\${30}>\`); late.style.background = "url('a.png')"</script>`),
      "a.png": png("a"),
      "img/my b.png": png("b"),
      "img/c,d.png": png("c"),
      "v.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle cx="9" cy="9" r="9" fill="teal"/></svg>`,
      "t.vtt": "WEBVTT\n\n00:00.000 --> 00:01.000\ncue é",
      "s.wav": silence(2),
      "sub/frame.html": html(`<img src="../a.png" alt="&amp;amp;"><style>[alt="&amp;"] { border: 4px solid }</style>`),
    },
    shows: "cue é",
    holds: () => window.seconds === 2,
  },
  stylesheets: {
    files: {
      "plan.html":
        html(`<link rel="stylesheet" href="css/main.css"><link rel="stylesheet" href="print.css" media="print">
<link rel="alternate stylesheet" title="other" href="print.css"><link rel="stylesheet" href="odd.css">
<style>@import "css/wide.css" (min-width: 100px); h2 { background: image-set("a.png" 1x) }</style>
<h1>Layers</h1><h2>Set</h2><p>Font</p><i></i><u></u><b></b>`),
      "css/main.css": `\uFEFF@layer low, high; @import url(high.css) layer(high); @import "low.css" layer(low) supports(display: grid);
@import '../print.css' print; @font-face { font-family: Own; src: url("../f.woff2?x") } p { font: 30px Own }`,
      "css/high.css": `@import "main.css"; h1 { color: rgb(0, 128, 0); background: url( ../a\\.png ) } /* url(missing.png) */`,
      "css/low.css": Buffer.from(
        `@charset "iso-8859-1"; body h1 { color: red } i::after { content: "é 100% #" }`,
        "latin1",
      ),
      "css/wide.css": Buffer.from(`\uFEFFu::after { content: "ж" }`, "utf16le"),
      "odd.css": `b::after { content: "</style><h1>escaped" }`,
      "print.css": "body { display: none }",
      "a.png": png("a"),
      "f.woff2": font,
    },
    holds: () =>
      getComputedStyle(document.querySelector("h1")).color === "rgb(0, 128, 0)" &&
      [...document.fonts][0].status === "loaded",
  },
  "scripts and data": {
    files: {
      "plan.html":
        html(`${logger}<script type="importmap">{ "imports": { "count": "./js/count.js", "lib/": "./js/" } }</script>
<script defer src="js/deferred.js"></script><script type="module" src="js/app.ts"></script>
<script src="js/classic.js"></script><script src="js/hazard.js"></script>
<script type="module">import { next } from "count"; import "lib/ring.js"; say("inline", next(), "<\\/script>")</script>
<script>addEventListener("DOMContentLoaded", async () => {
  const where = "data.json", half = 4 / 2; if (half) /['"]/.test("");
  const xhr = new XMLHttpRequest(); xhr.open("GET", 'rows.csv', false); xhr.send();
  say((await (await fetch(where)).json()).n, await (await fetch(\`rows.csv?\` + Date.now())).text(), xhr.responseText, await (await import("./js/lazy.js")).own());
})</script><p id="end">End</p>`),
      "js/classic.js": `var shared = "é"; say("classic", !!document.getElementById("end"))`,
      "js/hazard.js": `say(shared, "</script><!--<script>", String.raw\`</script>\`)`,
      "js/deferred.js": `say("deferred", !!document.getElementById("end"))`,
      "js/app.ts": `import type { T } from "./none"; import { next } from "./count.js"; import "./bare"; import data from "../data.json" with { type: "json" };\nconst n: T = next(); say("module", n, data.n)`,
      "js/count.js": `import "./ring.js"; let count = 0; export const next = () => ++count;`,
      "js/ring.js": `export * from "./count.js"; say("ring")`,
      "js/lazy.js": `export const own = async () => (await fetch(new URL("own.txt", import.meta.url))).text()`,
      "js/bare.ts": "export {}",
      "js/own.txt": "beside",
      "data.json": `{"n": 7}`,
      "rows.csv": "a,ü",
    },
    shows:
      "classic false é </script><!--<script> </script> deferred true ring module 1 7 inline 2 </script> 7 a,ü a,ü beside",
  },
  "a legacy charset": {
    files: {
      "plan.html": Buffer.from(
        `<!doctype html><meta charset="iso-8859-1"><base href="sub/">${logger}<p>Café</p><script src="old.js"></script><script src="new.js"></script>`,
        "latin1",
      ),
      "sub/old.js": Buffer.from(`say("naïve")`, "latin1"),
      "sub/new.js": `say("日本")`,
    },
    shows: "Café",
    holds: () => document.body.innerText.includes("naïve\n日本"),
  },
  "no charset": {
    files: { "plan.html": `<!doctype html><p>${"Plain. ".repeat(200)}Größe 日本語` },
    shows: "Größe 日本語",
  },
  // Served alone, a diagram has no whiteboard over it. Its picture has a test of its own.
  Markdown: {
    files: {
      "plan.md": `${example("decision.md").replace("```mermaid", "```text")}\n![Picture](a.png)`,
      "a.png": png("a"),
    },
  },
};

const shared = join(project, "../shared/pages");
for (const name of existsSync(shared) ? readdirSync(shared).filter((each) => each.endsWith(".html")) : []) {
  test(`${name} exports byte for byte`, async ({ agent }) => {
    agent.write(name, readFileSync(join(shared, name)));
    expect(readFileSync((await agent.json("export", name)).export.output)).toEqual(readFileSync(join(shared, name)));
  });
}

async function exported(agent, name, ...flags) {
  const result = await agent.json("export", name, "--out", join(agent.scratch, "elsewhere/copy.html"), ...flags);
  return { ...result, url: pathToFileURL(result.export.output).href };
}

for (const [title, { files, shows, holds = () => true }] of Object.entries(cases)) {
  test(`${title}: the export shows what was served`, async ({ agent, page }) => {
    const [name] = Object.keys(files);
    for (const [path, content] of Object.entries(files)) agent.write(path, content);
    const { url, warnings } = await exported(agent, name);
    expect(warnings).toBeUndefined();
    const link = await agent.open(name);
    const served = new URL(/\/artifact\/\w+\//.exec(await (await fetch(link)).text())[0] + name, link).href;
    const problems = [];
    page.on("pageerror", (error) => problems.push(error));
    page.on("requestfailed", (request) => request.resourceType() === "media" || problems.push(request.url()));
    async function look(address) {
      await page.goto(address);
      if (shows) await expect(page.locator("body")).toContainText(shows);
      await expect.poll(() => page.evaluate(holds)).toBe(true);
      await expect
        .poll(() => page.evaluate(() => [...document.images].every((each) => each.naturalWidth > 0)))
        .toBe(true);
      return page.screenshot({ fullPage: true });
    }
    const pixels = await look(served);
    expect((await look(url)).equals(pixels)).toBe(true);
    expect(problems).toEqual([]);
  });
}

test("a sprite is copied in, clear of the page's own ids", async ({ agent, page }) => {
  const symbols = (id) =>
    `<linearGradient id="${id}"><stop stop-color="teal"/></linearGradient><symbol id="dot"><circle cx="9" cy="9" r="9" fill="url(#${id})"/></symbol>`;
  agent.write(
    "icons.svg",
    `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg">${symbols("title")}<script>document.body.remove()</script></svg>`,
  );
  agent.write(
    "plan.html",
    html(`<h1 id="title">T</h1><svg><use href="icons.svg#dot"/><use x="30" xlink:href="icons.svg#dot"/></svg>`),
  );
  await page.setContent(html(`<h1>T</h1><svg>${symbols("g")}<use href="#dot"/><use x="30" href="#dot"/></svg>`));
  const pixels = await page.screenshot();
  await page.goto((await exported(agent, "plan.html")).url);
  expect((await page.screenshot()).equals(pixels)).toBe(true);
});

test("a page that calls window.lavish gathers its answers to be copied", async ({ agent, page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  agent.write(
    "plan.html",
    html(`<script>lavish.setStatus(lavish.snapshot() + lavish.getQueuedPrompts())</script>
<div data-lavish-question="q"><button onclick="window.lavish.queuePrompt('Use ' + this.innerText, { data: { seats: 2 } }); lavish.sendQueuedPrompts(); lavish.endSession()">Pro</button></div>
<form><h2>Size</h2><label>Shirt <input name="s" value="XL"></label><button>Queue</button></form>`),
  );
  await page.goto((await exported(agent, "plan.html")).url);
  await page.getByText("Pro").dblclick();
  await page.getByText("Queue").click();
  await page.getByText("Copy answers").click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Use Pro\n- Seats: 2\n\nSize\n- Shirt: XL");
});

test("an export with notes has the pins and the conversation, with no server", async ({ agent, review, page }) => {
  const reviewer = await review();
  await reviewer.point("h1");
  await reviewer.card.locator("input").setInputFiles(image("sketch.png", 60));
  await reviewer.queue("Name <b>the</b> guarantee");
  await reviewer.select("#design > p", "24 hours");
  await reviewer.queue("Make this 72");
  await reviewer.send();
  await reviewer.composer.fill("a private draft");
  await agent.notes("plan.html");
  await reviewer.sees(() => agent.edit("plan.html", "<h1>", "<p>Added above</p>\n<h1>"));
  await agent.json(
    "reply",
    "plan.html",
    "--declined",
    "2=A day is **enough**",
    "--agent-reply",
    "The title is changed.",
  );
  const download = page.waitForEvent("download");
  await reviewer.choose("Export with notes");
  const fromMenu = readFileSync(await (await download).path(), "utf8");
  await agent.run("stop");

  const { url, export: written } = await exported(agent, "plan.html", "--with-notes");
  expect(readFileSync(written.output, "utf8")).toBe(fromMenu);
  for (const secret of ["a private draft", agent.scratch]) expect(fromMenu).not.toContain(secret);
  expect((await agent.json("stop")).server.status).toBe("not-running");
  await page.goto(url);
  await expect(page.locator("article")).toHaveText([
    /Done\s*Name <b>the<\/b> guarantee/,
    /24 hours.*Make this 72.*A day is enough/,
    /The title is changed/,
  ]);
  await expect(page.getByAltText("sketch.png")).toHaveJSProperty("naturalWidth", 60);
  const [pin, title] = await Promise.all(
    [page.getByLabel("Note 1"), page.locator("h1")].map((each) => each.boundingBox()),
  );
  expect(Math.abs(pin.y - title.y)).toBeLessThan(12);
  await expect(page.locator(".mark")).toHaveCount(1);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/export-notes.png` });
});

test("the menu exports, and publishes only after naming the host", async ({ agent, review, page }) => {
  const backend = await startBackend();
  page.once("close", backend.close);
  agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
  const reviewer = await review(examplePlan.replace("</main>", '<a href="other.html">More</a></main>'));
  const dialog = page.getByRole("dialog");
  await page.evaluate(axe.source);
  async function check(state) {
    expect((await page.evaluate(() => window.axe.run("dialog"))).violations).toEqual([]);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/share-${state}.png` });
  }
  const download = page.waitForEvent("download");
  await reviewer.choose("Export standalone HTML");
  expect((await download).suggestedFilename()).toBe("plan.export.html");
  await expect(dialog).toContainText("other.html");
  await reviewer.button("Close").click();

  await reviewer.choose("Publish link");
  await expect(dialog).toContainText(`${backend.host}, a third party`);
  await expect(page.getByRole("radio", { name: /^Public/ })).toBeChecked();
  await page.getByText("with my own password").click();
  await reviewer.button("Publish").click();
  await expect(dialog).toContainText("Type a password");
  expect(backend.requests).toEqual([]);
  await page.getByText("Readers need a password").click();
  backend.status = 503;
  await reviewer.button("Publish").click();
  await expect(dialog).toContainText("The page may exist");
  await check("failed");
  backend.status = 200;
  await reviewer.button("Publish again").click();
  await expect(page.getByRole("textbox", { name: "Update key" })).toHaveValue("the-key");
  expect(backend.requests).toHaveLength(2);
  const { password } = backend.requests[1];
  await expect(page.getByRole("textbox", { name: "Password" })).toHaveValue(password);
  await check("done");
  const state = join(agent.env.HOME, ".lavish-axi");
  const kept = readdirSync(state, { withFileTypes: true }).filter((each) => each.isFile());
  for (const { name } of kept)
    expect(readFileSync(join(state, name), "latin1")).not.toMatch(new RegExp(`the-key|${password}`));
});

test("a diagram is exported and published as a picture, and one that does not parse says so", async ({
  agent,
  review,
  page,
}) => {
  const backend = await startBackend();
  page.once("close", backend.close);
  agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
  const fence = (source) => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`;
  const reviewer = await review(
    fence("flowchart LR\n  api --> db[订单]") + fence("flowchart LR\n  a --> ["),
    "plan.md",
  );
  await reviewer.choose("Publish link");
  await expect(page.getByRole("dialog")).toContainText(/diagram 2 \(line 6\): it is shown as its Mermaid source/);
  await reviewer.button("Publish").click();
  await expect(page.getByRole("textbox", { name: "Update key" })).toBeVisible();

  const { export: exported, notices } = await agent.json("export", "plan.md");
  expect(notices).toMatchObject([{ kind: "diagram-source", line: 6, reason: expect.stringMatching(/Parse error/) }]);
  expect(readFileSync(exported.output, "utf8")).toBe(backend.requests[0].html_content);
  await page.goto(pathToFileURL(exported.output).href);
  await expect(page.getByRole("note")).toContainText(/shown as its Mermaid source.*Parse error/);
  const picture = page.getByRole("img", { name: /^Diagram/ });
  expect(await picture.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(100);
  expect(await picture.evaluate(async ({ src }) => (await fetch(src)).text())).toContain("订单</");
});

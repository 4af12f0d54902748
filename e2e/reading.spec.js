// What the person is reading stays in place across a save.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { example, project } from "./support/agent.js";
import { expect, html, test } from "./support/fixtures.js";

const paragraphs = (name, count) => Array.from({ length: count }, (_, i) => `<p>${name} ${i}.</p>`).join("\n");
const script = "<script>window.hasScript = true</script>";
const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);

/** Scrolls to a passage, and returns a check that it is still there. */
async function read(reviewer, passage) {
  await passage.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
  await reviewer.settled();
  const top = await topOf(passage);
  return async () => expect(Math.abs((await topOf(passage)) - top)).toBeLessThan(2);
}

// The browser's own anchoring is off, as it is in Safari, so that it cannot pass these for us.
const style = "<style>* { overflow-anchor: none } html { scroll-behavior: smooth }</style>";
const layouts = {
  page: (text) => `<nav style="position:sticky;top:0">Contents</nav><main>${text}</main>`,
  pane: (text) => `<div style="position:fixed;inset:40px 0 0;overflow:auto">${text}</div>`,
};

for (const [scroller, layout] of Object.entries(layouts)) {
  for (const scripts of ["", script]) {
    test(`in a ${scroller} ${scripts ? "that is loaded again" : "that is patched"}`, async ({ agent, review }) => {
      const source = (above, body = paragraphs("Passage", 120)) => html(style + layout(above + body) + scripts);
      const reviewer = await review(source(paragraphs("Opening", 20)));
      const expectInPlace = await read(reviewer, reviewer.frame.getByText("Passage 60."));
      const lastSave = source("", paragraphs("Passage", 120).replace(/<p>Passage 5\d\.<\/p>/g, "<p>Reworded</p>"));
      for (const saved of [source(paragraphs("Added", 70)), source(""), `${lastSave}<hr>`]) {
        expect(await reviewer.isPatched(() => agent.write("plan.html", saved))).toBe(!scripts);
        await expectInPlace();
      }
    });
  }
}

test("when all that is in view is rewritten, or its first paragraph is moved away", async ({ agent, review }) => {
  const source = (above, middle, end = "") =>
    html(`${above}${paragraphs("Before", 40)}<div id="read">${middle}</div>${paragraphs("After", 60)}${end}${script}`);
  const reviewer = await review(source("", paragraphs("Old", 30)));
  const expectInPlace = await read(reviewer, reviewer.frame.locator("#read"));
  await reviewer.sees(() => agent.write("plan.html", source(paragraphs("Added", 50), paragraphs("New", 30))));
  await expectInPlace();

  const expectRestInPlace = await read(reviewer, reviewer.frame.getByText("New 15."));
  const moved = paragraphs("New", 7);
  await reviewer.sees(() => agent.write("plan.html", source("", paragraphs("New", 30).replace(moved, ""), moved)));
  await expectRestInPlace();
});

test("in a long block of code, in what a script draws late, and under a new stylesheet", async ({ agent, review }) => {
  const lines = (name, count) => Array.from({ length: count }, (_, i) => `${name}(${i})\n`).join("");
  const draw = `<script>setTimeout(() => fetch("code.txt").then((r) => r.text()).then((t) => code.append(t)))</script>`;
  agent.write("code.txt", lines("step", 300));
  agent.write("site.css", "pre { margin: 0; line-height: 20px }");
  const reviewer = await review(html(`${style}<link rel="stylesheet" href="site.css"><pre id="code"></pre>${draw}`));
  const root = reviewer.frame.locator(":root");
  const scrolled = () => root.evaluate(() => Math.round(scrollY)).catch(() => undefined);
  await expect(reviewer.frame.locator("pre")).toContainText("step(299)");
  await root.evaluate(() => scrollTo({ top: 2000, behavior: "instant" }));
  await reviewer.settled();
  agent.write("code.txt", lines("setup", 50) + lines("step", 300));
  await expect.poll(scrolled).toBe(3000);
  agent.write("site.css", "pre { margin: 0; line-height: 20px; padding-top: 500px }");
  await expect.poll(scrolled).toBe(3500);
});

test("a reader at the top stays at the top", async ({ agent, review }) => {
  const reviewer = await review(html(paragraphs("Passage", 80) + script));
  await reviewer.sees(() => agent.edit("plan.html", "<p>", "<h1>New title</h1><p>"));
  await expect(reviewer.frame.locator("h1")).toBeInViewport();
});

const slides = (names) =>
  names.map((name, i) => `<section class="slide" id="s${i + 1}"><h2>${name}</h2><small>${i + 1}</small></section>`);
const turning = (show) => `<script>
const slides = [...document.querySelectorAll(".slide")];
let at = 0;
function go(to) { at = Math.max(0, Math.min(to, slides.length - 1)); ${show} }
go(0);
</script>`;
const byClass = `slides.forEach((slide, i) => slide.classList.toggle("on", i === at))`;
const byKeys = `<script>onkeydown = ({ key }) => go(at + (key === "ArrowRight") - (key === "ArrowLeft"))</script>`;
const sideways = "main { display: flex } .slide { flex: 0 0 100vw; height: 90vh }";
const decks = {
  "scroll snapping": {
    css: `${sideways} main { overflow: auto; scroll-snap-type: x mandatory } .slide { scroll-snap-align: start }`,
    scripts: script,
    turn: (root) => root.evaluate(() => document.querySelector("#s3").scrollIntoView()),
  },
  ":target": {
    css: ".slide:not(:target) { display: none }",
    scripts: "",
    turn: (root) => root.evaluate(() => location.assign("#s3")),
  },
  "a number in its address": {
    css: ".slide:not(.on) { display: none }",
    scripts: `${turning(byClass)}<script>(onhashchange = () => go(Number(location.hash.slice(2))))()</script>`,
    turn: (root) => root.evaluate(() => location.assign("#/2")),
  },
  "classes that fade": {
    css: ".slide { position: absolute; inset: 0; opacity: 0; transition: opacity 0.2s } .on { opacity: 1 }",
    scripts: turning(byClass) + byKeys,
    turn: (root) => root.evaluate(() => go(2)),
  },
  "a moving track": {
    css: `${sideways} body { overflow: hidden }`,
    scripts: turning(`track.style.transform = "translateX(" + -100 * at + "vw)"`) + byKeys,
    turn: (root) => root.evaluate(() => go(2)),
  },
};

for (const [kind, { css, scripts, turn }] of Object.entries(decks)) {
  test(`a deck that turns by ${kind} stays on its slide`, async ({ agent, review }) => {
    const source = (...names) =>
      html(`<style>body { margin: 0 } ${css}</style><main id="track">${slides(names).join("\n")}</main>${scripts}`);
    const reviewer = await review(source("Title", "Problem", "Budget", "Ask"));
    const showing = () =>
      reviewer.frame.locator("h2").evaluateAll((headings) => {
        const isOnScreen = (box) => box.x >= 0 && box.x < innerWidth;
        const isShown = (each) => each.checkVisibility({ opacityProperty: true });
        const shown = headings.filter((each) => isShown(each) && isOnScreen(each.getBoundingClientRect()));
        return shown.map((each) => each.textContent).join();
      });
    await turn(reviewer.frame.locator(":root"));
    await expect.poll(showing).toBe("Budget");
    for (const names of [
      ["Title", "Agenda", "History", "Problem", "Budget", "Ask"],
      ["Title", "Budget", "Ask"],
    ]) {
      await reviewer.sees(() => agent.write("plan.html", source(...names)));
      await expect.poll(showing).toBe("Budget");
    }
    await reviewer.sees(() => agent.write("plan.html", source("Title", "Costs", "Ask", "Thanks")));
    await expect.poll(showing).toBe("Costs");
  });
}

test("a tab stays open, and no key is pressed on a page that is not a deck", async ({ agent, review }) => {
  const source = (extra) =>
    html(`${extra}<button role="tab" aria-controls="b" onclick="a.hidden = true; b.hidden = false">Risks</button>
<div id="a">The plan</div><div id="b" hidden>The risks</div>
<script>onkeydown = () => (document.title = "Pressed")</script>`);
  const reviewer = await review(source(""));
  await reviewer.frame.getByRole("tab").click();
  await reviewer.sees(() => agent.write("plan.html", source("<h1>Title</h1>")));
  await expect(reviewer.frame.getByText("The risks")).toBeVisible();
  await reviewer.sees(() => agent.write("plan.html", source("<hr>").replace(`role="tab"`, "")));
  expect(await reviewer.frame.locator(":root").evaluate(() => document.title)).toBe("Sample");
});

test("the example deck stays on its slide", async ({ agent, review }) => {
  agent.write("lavish.css", example("lavish.css"));
  const reviewer = await review(example("slides.html"));
  const expectInPlace = await read(reviewer, reviewer.frame.locator("#cost"));
  await reviewer.sees(() =>
    agent.edit("plan.html", "<section id=problem>", "<section><h2>New</h2></section><section>"),
  );
  await expectInPlace();
});

const pages = join(project, "../shared/pages");
const names = existsSync(pages) ? readdirSync(pages).filter((name) => name.endsWith(".html")) : [];
if (names.length === 0) test.skip("pages that agents wrote: the folder is not beside this checkout", () => {});

for (const name of names) {
  test(`in ${name}`, async ({ agent, review }) => {
    const reviewer = await review(readFileSync(join(pages, name), "utf8") + script);
    const expectInPlace = await read(reviewer, reviewer.frame.locator("h2").nth(2));
    await reviewer.sees(() => agent.edit("plan.html", "</h1>", `</h1>${paragraphs("Added", 30)}`));
    await expectInPlace();
  });
}

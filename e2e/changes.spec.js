// What a person sees of the changes between rounds. Which changes the server lists is tested in Go.
import { expect, html, test } from "./support/fixtures.js";
import { portrait } from "./support/phone.js";

const entries = (page) => page.locator(".change");
const summary = (page) => page.locator(".changes .summary p");
const filler = (name, count) => Array.from({ length: count }, (_, i) => `<p>${name} number ${i}</p>`).join("\n");

/** Waits until a mark lies on something in the page, whose box `measure` gives in the tab's coordinates. */
async function expectOn(mark, measure) {
  const distance = async () => {
    const [a, b] = [await mark.boundingBox(), await measure()];
    return a && b ? Math.max(...["x", "y", "width", "height"].map((side) => Math.abs(a[side] - b[side]))) : Infinity;
  };
  await expect.poll(distance).toBeLessThan(1.5);
}

/** The boxes of an element's lines, or of some words in it, in the tab's coordinates. */
async function textBoxes(reviewer, selector, words) {
  const boxes = await reviewer.frame.locator(selector).evaluate(({ firstChild: text }, wanted) => {
    const range = new Range();
    const start = wanted ? text.data.indexOf(wanted) : 0;
    range.setStart(text, start);
    range.setEnd(text, start + (wanted ?? text).length);
    return [...range.getClientRects()].map(({ x, y, width, height }) => ({ x, y, width, height }));
  }, words);
  const frame = await reviewer.iframe.boundingBox();
  return boxes.map((box) => ({ ...box, x: box.x + frame.x, y: box.y + frame.y }));
}

test("words, a fill, a class and a removal are each listed and marked, beside the notes", async ({
  agent,
  review,
  page,
}) => {
  const source = html(`<body style="margin: 40px 120px; height: 2000px"><h1>Plan</h1>
<p id="retry">Retry for 24 hours, then give up. ${"More words follow here. ".repeat(12)}</p>
<svg width="200" height="60"><rect width="120" height="50" fill="white"/></svg>
<div id="b" class="option">Option B</div>
<ul><li>First step</li><li>Ask the lawyers</li><li>Last step</li></ul>`);
  const reviewer = await review(source);
  await expect(page.locator(".changes-button")).toBeHidden();
  await reviewer.annotate("h1", "Say more");
  await reviewer.send();
  const saved = source
    .replace("24 hours", "72 hours")
    .replace("white", "red")
    .replace('"option"', '"option recommended"')
    .replace("<li>Ask the lawyers</li>", "");
  await reviewer.sees(() => agent.write("plan.html", saved));
  const markup = () => reviewer.frame.locator(":root").evaluate((root) => root.outerHTML);
  const before = await markup();

  await reviewer.button("Changes 4").click();
  await expect(entries(page).locator(".difference")).toHaveText([
    /^Retry for 24 72 hours/,
    "fill: white to red",
    "class: recommended added",
    "Ask the lawyers",
  ]);
  await expect(entries(page).first()).toContainText("line 4");
  const marks = page.locator(".mark.differs");
  await expectOn(marks.nth(1), () => reviewer.frame.locator("rect").boundingBox());
  await expectOn(marks.nth(2), () => reviewer.frame.locator("#b").boundingBox());
  await expect(marks.nth(1)).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await expect(page.locator(".mark.gap")).toHaveCount(1);

  const newWords = async () => (await textBoxes(reviewer, "#retry", "72"))[0];
  await expectOn(page.locator(".mark.inserted"), newWords);
  await expect(page.locator(".cut-words del")).toHaveText("24");
  const label = await page.locator(".cut-words").boundingBox();
  const covers = ({ x, y, width, height }) =>
    x < label.x + label.width && label.x < x + width && y < label.y + label.height - 1 && label.y < y + height;
  expect((await textBoxes(reviewer, "#retry")).filter(covers)).toEqual([]);
  await reviewer.frame.locator(":root").evaluate(() => scrollTo(0, 30));
  await page.setViewportSize({ width: 1100, height: 800 });
  await expectOn(page.locator(".mark.inserted"), newWords);
  expect(await markup()).toBe(before);

  await page.locator(".pin").click();
  await expect(reviewer.panel.getByText("Say more")).toBeInViewport();
  await reviewer.annotate("#b", "Why B?");
  await expect(reviewer.queued).toBeInViewport();
  await expect(entries(page).first()).toBeInViewport();
  await reviewer.send();
  await expect(summary(page)).toHaveText("Nothing has changed.");
  await expect(marks).toHaveCount(0);
});

test("a stylesheet and a script bring the button, and code is a line diff", async ({ agent, review, page }) => {
  agent.write("look.css", ".bar:hover::after { width: 35% }\n");
  agent.write("sum.js", "for (const row of []) {\n  count(row);\n  total(row);\n}\n");
  const code = `for row in rows:\n    add(row)\n    save(${"a_long_name, ".repeat(8)}row)`;
  const reviewer = await review(
    html(`<link rel="stylesheet" href="look.css"><script src="sum.js"></script>
<pre>${code}</pre><div class="bar" style="margin-top: 1500px">Coverage</div>`),
  );
  agent.edit("look.css", "35%", "90%");
  await reviewer.button("Changes 1").click();
  await expect(entries(page).locator(".detail")).toHaveText("width: 35% to 90%");
  await entries(page).click();
  await expect(reviewer.frame.locator(".bar")).toBeInViewport();
  await expectOn(page.locator(".mark.styled"), () => reviewer.frame.locator(".bar").boundingBox());

  agent.edit("sum.js", "total(row)", "average(row)");
  await expect(page.getByRole("list", { name: "sum.js" }).locator("ins")).toHaveText("  average(row);");
  agent.edit("plan.html", "    save(", "save(");
  await expect(page.locator(".change-file h3")).toHaveText(["plan.html", "look.css", "sum.js"]);
  const diff = page.getByRole("list", { name: "plan.html" }).locator(".code");
  const lines = await diff.locator("del, ins").allTextContents();
  expect(lines.map((line) => line.split("(")[0])).toEqual(["    save", "save"]);
  await expect(diff).toHaveCSS("font-family", /monospace/);
  expect(await diff.evaluate((box) => box.scrollWidth > box.clientWidth)).toBe(true);
});

test("words that a script has replaced are outlined, and get no redline", async ({ agent, review, page }) => {
  const reviewer = await review(
    html(`<p id="drawn">From one to two</p><p>Café <b>für</b>&nbsp;zwei</p>
<script>drawn.textContent = "A picture of what the source says"</script>`),
  );
  await reviewer.sees(() =>
    agent.write("plan.html", agent.read("plan.html").replace("one", "six").replace("zwei", "drei")),
  );
  await reviewer.button("Changes 2").click();
  await expect(page.locator(".mark.differs")).toHaveCount(2);
  await expect(page.locator(".cut-words")).toHaveText(["zwei"]);
  await expect(page.locator(".mark.inserted")).toHaveCount(1);
});

test("keys step to a page that was never visited, and to a slide that is put away", async ({ agent, review, page }) => {
  agent.write("costs.html", html(`${filler("Cost", 60)}\n<p id="sum">It costs ten dollars a month.</p>`));
  const reviewer = await review(
    html(`<section class="slide"><h1>Start</h1><a href="costs.html">Costs</a></section>
<section class="slide" hidden><h1 id="date">We ship in May</h1></section>
<script>addEventListener("keydown", ({ key }) => {
  if (!key.startsWith("Arrow")) return;
  document.querySelectorAll(".slide").forEach((slide, i) => (slide.hidden = i !== Number(key === "ArrowRight")));
});</script>`),
  );
  agent.edit("costs.html", "ten", "ninety");
  await reviewer.button("Changes 1").click();
  await reviewer.sees(() => agent.edit("plan.html", "May", "July"));
  await expect(summary(page)).toHaveText("2 changes in 2 files.");
  await expect(page.locator(".mark.differs")).toHaveCount(0);

  await page.keyboard.press("}");
  await expectOn(page.locator(".mark.differs.selected"), () => reviewer.frame.locator("#date").boundingBox());
  await reviewer.iframe.focus();
  await page.keyboard.press("}");
  await expect(reviewer.frame.locator("#sum")).toBeInViewport();
  await expectOn(page.locator(".mark.differs.selected"), () => reviewer.frame.locator("#sum").boundingBox());
  await expect(page.locator(".position")).toContainText("2 of 2");

  await entries(page).last().getByRole("button").press("ArrowUp");
  await expect(entries(page).first().getByRole("button")).toBeFocused();
  await expect(reviewer.frame.locator("#date")).toBeVisible();
  await reviewer.composer.press("}");
  await expect(reviewer.composer).toHaveValue("}");
  await reviewer.button("Next change").press("Escape");
  await expect(page.locator(".changes-button")).toBeFocused();
  await expect(page.locator(".mark.differs")).toHaveCount(0);
});

test("the earlier version shows at the same place, sends nothing, and leaves the current one be", async ({
  agent,
  review,
  page,
}) => {
  agent.write("look.css", "#here { color: rgb(0, 0, 255) }");
  const reviewer = await review(
    html(`<link rel="stylesheet" href="look.css"><h1>Plan</h1>${filler("Before", 60)}
<p id="here">The passage <input aria-label="Name"></p>
<button onclick="lavish.queuePrompt('Yes'); lavish.sendQueuedPrompts()">Agree</button>${filler("After", 90)}`),
  );
  agent.edit("look.css", "0, 0, 255", "255, 0, 0");
  await expect(reviewer.frame.locator("#here")).toHaveCSS("color", "rgb(255, 0, 0)");
  await reviewer.sees(() => agent.edit("plan.html", "</h1>", `</h1>${filler("Inserted", 10)}`));
  const current = page.frameLocator("iframe[data-revision]");
  const earlier = page.frameLocator(".earlier iframe");
  const label = page.locator(".earlier-label");
  const topOf = async (frame, text) => Math.round((await frame.getByText(text).boundingBox()).y);
  await current.getByLabel("Name").fill("Ada");
  await current.locator("#here").evaluate((passage) => {
    passage.scrollIntoView({ block: "center" });
    window.isSameDocument = true;
  });
  const top = await topOf(current, "The passage");

  await page.locator(".changes-button").click();
  await expect(page.locator("iframe")).toHaveCount(1);
  await reviewer.button("Earlier").click();
  await expect(label).toContainText("Earlier version");
  await expect(earlier.locator("#here")).toHaveCSS("color", "rgb(0, 0, 255)");
  expect(await topOf(earlier, "The passage")).toBe(top);
  await earlier.getByText("After number 1", { exact: true }).click();
  await earlier.getByText("Agree").click();
  await expect(page.locator(".toast")).toHaveText("The earlier version is only for looking at.");
  await expect(page.locator(".card, .bubble")).toHaveCount(0);
  await earlier.locator(":root").evaluate(() => (window.isSameDocument = true));

  await page.keyboard.press("\\");
  await expect(label).toBeEmpty();
  expect(await topOf(current, "The passage")).toBe(top);
  await page.keyboard.press("\\");
  await expect(label).toContainText("Earlier version");
  await earlier.getByText("After number 50").evaluate((line) => line.scrollIntoView({ block: "center" }));
  const movedTop = await topOf(earlier, "After number 50");
  await reviewer.button("Back to current").click();
  await expect.poll(() => topOf(current, "After number 50")).toBe(movedTop);
  for (const frame of [current, earlier]) {
    expect(await frame.locator(":root").evaluate(() => window.isSameDocument)).toBe(true);
  }
  await expect(current.getByLabel("Name")).toHaveValue("Ada");
  await reviewer.button("Close changes").click();
  await expect(page.locator("iframe")).toHaveCount(1);
});

test("on a phone the page, the list and the dock share the screen", async ({ agent, elsewhere }) => {
  agent.write("plan.html", html(`${filler("Line", 40)}<p id="last">Ship in May.</p><p id="risk">It may slip.</p>`));
  const reviewer = await elsewhere(await agent.open("plan.html"), portrait);
  const { page } = reviewer;
  const saved = agent.read("plan.html").replace("May", "July").replace('"risk"', '"risk" hidden');
  await reviewer.sees(() => agent.write("plan.html", saved));
  await reviewer.button("Changes 2").tap();
  await entries(page).first().tap();
  await expect(reviewer.frame.locator("#last")).toBeInViewport();
  await expect(reviewer.button("Conversation")).toBeInViewport();
  for (const control of await page.locator(".changes :is(button, select):visible").all()) {
    const { width, height } = await control.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
  await reviewer.button("Next change").tap();
  await expect(entries(page).last()).toContainText("The page does not show this now.");
});

// Pins stand where the person pointed, and a note can be given a kind.
import { checkAccess } from "./support/axe.js";
import { expect, html, test } from "./support/fixtures.js";
import { image } from "./support/media.js";
import { portrait } from "./support/phone.js";

const sample = html(`<body style="margin:40px;font:16px/1.5 sans-serif">
<h1>Plan</h1>
<p id="long">${"Support will be told about the freeze one week ahead. ".repeat(8)}</p>
<p>It takes <b>3</b> days.</p>
<ol><li>Alpha<li>Beta</ol>
<div id="box" style="height:200px;background:#cde"></div>
<div style="height:1500px"></div>`);

/** How many times a pin lies over words of the page, or over another pin. */
async function collisions(reviewer) {
  const frame = await reviewer.iframe.boundingBox();
  const words = await reviewer.frame.locator("body").evaluate((body) => {
    const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
    const boxes = [];
    while (walker.nextNode()) {
      const range = new Range();
      range.selectNodeContents(walker.currentNode);
      boxes.push(...[...range.getClientRects()].map((box) => box.toJSON()));
    }
    return boxes;
  });
  const pins = await reviewer.page.locator(".pin").evaluateAll((all) => all.map((pin) => pin.getBoundingClientRect()));
  const boxes = [...pins, ...words.map((box) => ({ ...box, x: box.x + frame.x, y: box.y + frame.y }))];
  const shared = (a, b, start, size) => Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]);
  const covers = (a, b) => a !== b && shared(a, b, "x", "width") > 0.5 && shared(a, b, "y", "height") > 0.5;
  return pins.flatMap((pin) => boxes.filter((box) => covers(pin, box))).length;
}

test("pins stand where the person pointed, off the words, and show their notes", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  const pins = page.locator(".pin");
  await reviewer.annotate("#box", "Paler here", { position: { x: 300, y: 120 } });
  await reviewer.annotate("#long", "Shorter");
  await reviewer.annotate("b", "Four");
  await reviewer.annotate("text=Alpha", "First", { position: { x: 2, y: 10 } });
  await reviewer.select("#long", "freeze");
  await expect(page.locator(".mark.active")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await reviewer.queue("Which?");
  await expect(pins).toHaveText(["1", "2", "3", "4", "5"]);
  expect(await collisions(reviewer)).toBe(0);

  await reviewer.send();
  await agent.notes("plan.html");
  await agent.run("reply", "plan.html", "--declined", "2=It is the contract's wording");
  await page.reload();
  await expect(page.locator(".pin.in-needs_you")).toHaveText("2");
  const [pin, box] = [await pins.first().boundingBox(), await reviewer.frame.locator("#box").boundingBox()];
  expect(Math.hypot(pin.x - box.x - 300, pin.y + pin.height / 2 - box.y - 120)).toBeLessThan(6);

  await page.setViewportSize({ width: 1000, height: 700 });
  await expect.poll(() => collisions(reviewer)).toBe(0);
  await page.locator(".pin.in-needs_you").hover();
  await expect(page.getByRole("tooltip")).toContainText(/Shorter.*Declined/);
  await expect(page.locator(".mark.active")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await page.locator(".pin.in-needs_you").click();
  await expect(page.locator(".sent.selected")).toContainText("contract's wording");
});

test("pins at one place gather, and open out", async ({ review, page }) => {
  const reviewer = await review(sample);
  await reviewer.annotate("b", "one");
  await reviewer.point("b");
  await expect(reviewer.note).toHaveValue("");
  await reviewer.card.getByRole("button", { name: "Edit note 1 one" }).click();
  await reviewer.queue(" more");
  await reviewer.annotate("b", "two");
  const gathered = page.locator(".pin.gathered");
  await expect(page.locator(".pin")).toHaveText(["×2"]);
  expect(await collisions(reviewer)).toBe(0);

  await gathered.press("Enter");
  const notes = page.getByRole("group", { name: "Notes here" });
  await checkAccess(page, "pins-gathered");
  await page.keyboard.press("Escape");
  await expect(notes).toHaveCount(0);
  await gathered.click();
  await notes.getByRole("button", { name: "one more" }).click();
  await expect(notes).toHaveCount(0);
  await expect(reviewer.panel.locator(".selected")).toContainText("one more");
});

test("a key or a click gives a note its kind, which the agent is told", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  await reviewer.point("h1");
  await page.keyboard.press("Alt+1");
  await expect(reviewer.note).toHaveAttribute("placeholder", /answers and changes nothing/);
  await page.keyboard.press("Alt+4");
  await checkAccess(page, "card-kinds");
  await reviewer.queue("Whose?");
  await expect(page.locator(".pin.blocking")).toHaveText("1");
  for (const [target, kind] of [
    ["text=Alpha", "Delete"],
    ["#box", "Looks good"],
  ]) {
    await reviewer.point(target);
    await reviewer.card.getByRole("button", { name: kind }).dblclick();
    await reviewer.queue("");
  }
  await reviewer.composer.press("Alt+1");
  await reviewer.say("When?");
  const notes = await agent.notes("plan.html");
  expect(notes.map(({ prompt }) => prompt)).toEqual(["Whose?", "", "", "When?"]);
  const told = [/question.*blocking|blocking.*question/is, /delete/i, /looks good/i, /question/i];
  expect(notes.map(({ context }) => context)).toEqual(told.map((words) => expect.stringMatching(words)));
});

test("a card that a reload opened again can still suggest an edit", async ({ review, page }) => {
  const reviewer = await review(sample);
  await reviewer.select("#long", "the freeze");
  await page.keyboard.type("half");
  await page.reload();
  await reviewer.button("Suggest edit").click();
  await expect(page.getByRole("textbox", { name: "New text" })).toHaveValue("the freeze");
});

test("a double click removes one image, and Cancel brings it back", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  const images = ["a.png", "b.png", "c.png"].map((name) => image(name));
  await reviewer.point("h1");
  await reviewer.card.locator("input[type=file]").setInputFiles(images);
  await expect(reviewer.card.locator(".chip.stored")).toHaveCount(3);
  await reviewer.note.focus();
  await reviewer.queue("Like these");
  await reviewer.point("h1");
  await page.locator(".earlier-note").click();
  await reviewer.card.getByRole("button", { name: "Remove a.png" }).dblclick();
  await expect(reviewer.card.locator(".chip-name")).toHaveText(["b.png", "c.png"]);
  await reviewer.button("Cancel").click();
  await reviewer.send();
  expect(JSON.stringify(await agent.notes("plan.html")).match(/\b[abc]\.png/g)).toEqual(["a.png", "b.png", "c.png"]);
});

test("Annotate stays on when it is clicked again", async ({ review }) => {
  const reviewer = await review(sample);
  await reviewer.button("Annotate").click();
  await reviewer.point("h1");
});

test.describe("on the narrowest phone", () => {
  test.use({ ...portrait, viewport: { width: 320, height: 640 } });

  test("the kinds fit a finger, and nothing in the top bar covers the logo", async ({ agent, review, page }) => {
    const reviewer = await review(`${sample}<meta name="viewport" content="width=device-width">`);
    await reviewer.frame.locator("h1").tap();
    await reviewer.card.getByRole("button", { name: "Looks good" }).tap();
    await expect(reviewer.note).toBeFocused();
    for (const each of await reviewer.card.locator(".kind-switch").all()) {
      const { x, width, height } = await each.boundingBox();
      expect(Math.min(width, Math.round(height))).toBeGreaterThanOrEqual(44);
      expect(x + width).toBeLessThan(310);
    }
    await page.keyboard.press("ControlOrMeta+Enter");
    await agent.notes("plan.html");
    await reviewer.sees(() => agent.edit("plan.html", "Beta", "Delta"));
    await expect(page.getByRole("button", { name: /Changes/ })).toBeVisible();
    const logoEnd = await page.locator(".logo").evaluate((logo) => logo.getBoundingClientRect().right);
    expect(logoEnd).toBeLessThanOrEqual((await page.locator(".modes").boundingBox()).x);
  });
});

test("of hundreds of pins, those on the screen are drawn, wherever the page is", async ({ agent, review, page }) => {
  const numbers = Array.from({ length: 300 }, (_, i) => i + 1);
  const reviewer = await review(html(numbers.map((n) => `<p id="p${n}">Step ${n} of the plan</p>`).join("\n")));
  for (const from of [0, 100, 200]) {
    const prompts = numbers.slice(from, from + 100).map((n) => ({ prompt: "Why?", selector: `#p${n}`, tag: "p" }));
    await agent.post(page.url(), { prompts });
  }
  const pins = page.locator(".pin");
  await expect(pins.first()).toHaveText("1");
  await reviewer.frame.locator("#p300").scrollIntoViewIfNeeded();
  await expect(pins.last()).toHaveText("300");
  expect(await pins.count()).toBeLessThan(40);
  await expect.poll(() => collisions(reviewer)).toBe(0);
});

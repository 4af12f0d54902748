import { expect, html, test } from "./support/fixtures.js";

const sample = html(`<h1>Title</h1>\n<p>First words\nsecond line</p>\n<input aria-label="Field">`);

test("the card's keys", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  await reviewer.point("h1");
  await page.keyboard.press("Escape");
  await expect(reviewer.card).toHaveCount(0);

  await reviewer.point("h1");
  await page.keyboard.type("one");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.press("Escape");
  await expect(reviewer.note).toHaveValue("one\n");
  await reviewer.queue("two");

  await reviewer.composer.fill("not ready");
  await reviewer.point("p");
  await page.keyboard.type("now");
  await page.keyboard.press("ControlOrMeta+Enter");
  expect((await agent.notes("plan.html")).map((note) => note.prompt)).toEqual(["one\ntwo", "now"]);

  await reviewer.composer.press("End");
  await reviewer.composer.press("Shift+Enter");
  await reviewer.composer.pressSequentially("ready");
  await reviewer.composer.press("Enter");
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "not ready\nready" }]);
  await expect(reviewer.composer).toHaveValue("");
});

test("the mode key works in both frames and in fields, and the mode outlives reloads", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(sample);
  const expectMode = (mode) => expect(reviewer.button(mode)).toHaveAttribute("aria-pressed", "true");
  await reviewer.composer.press("ControlOrMeta+i");
  await expectMode("Explore");
  await reviewer.frame.locator("input").click();
  await page.keyboard.press("ControlOrMeta+i");
  await expectMode("Annotate");
  await reviewer.sees(() => agent.edit("plan.html", "Title", "Retitled"));
  await reviewer.point("h1");
  await page.keyboard.press("Escape");

  await reviewer.button("Explore").click();
  await page.reload();
  await reviewer.ready();
  await reviewer.sees(() => agent.edit("plan.html", "<h1>", `<h1 onclick="this.id = 'clicked'">`));
  await reviewer.frame.locator("h1").click();
  await expect(reviewer.frame.locator("h1")).toHaveId("clicked");
  await expectMode("Explore");
  await expect(reviewer.card).toHaveCount(0);
});

test("a page can start in explore mode", async ({ review }) => {
  const reviewer = await review(`<html data-lavish-annotate="off"><p>Words</p>`);
  await expect(reviewer.button("Explore")).toHaveAttribute("aria-pressed", "true");
  await reviewer.button("Annotate").click();
  await reviewer.point("p");
});

test("elements, words and controls can be picked with the keyboard alone", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const inPage = () => expect.poll(() => reviewer.frame.locator("body").evaluate(() => document.hasFocus())).toBe(true);
  await reviewer.iframe.focus();
  await inPage();
  await press("Alt+ArrowDown");
  await expect(page.locator("[aria-live]")).toHaveText("Heading: Title");
  await press("Enter");
  await reviewer.queue("element");

  await inPage();
  await press("Alt+ArrowDown", ...Array(5).fill("Shift+ArrowRight"));
  await expect(reviewer.button("Add note")).toBeVisible();
  await press("Enter");
  await reviewer.queue("words");

  await inPage();
  await reviewer.frame.locator("input").focus();
  await press("Alt+Enter");
  await reviewer.queue("control");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => [note.tag, note.line, note.text])).toEqual([
    ["h1", 3, "Title"],
    ["text", 4, "First"],
    ["input", 6, "Field"],
  ]);
});

test("confirming or cancelling a composition is no shortcut, in any text box", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  const input = await page.context().newCDPSession(page);

  async function compose(box) {
    await box.focus();
    await input.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
    await input.send("Input.insertText", { text: "你" });
    // The orders in which browsers report the key, in one task each as they do.
    await box.evaluate((element) => {
      const key = (init) =>
        element.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...init }));
      const keyUp = () => element.dispatchEvent(new KeyboardEvent("keyup"));
      for (const name of ["Enter", "Escape"]) {
        keyUp();
        key({ key: name, isComposing: true });
        key({ key: name, keyCode: 229 });
        element.dispatchEvent(new CompositionEvent("compositionstart"));
        key({ key: name });
        element.dispatchEvent(new CompositionEvent("compositionend"));
        key({ key: name });
      }
      keyUp();
    });
    await expect(box).toBeFocused();
    await expect(box).toHaveValue(/你$/);
    await page.keyboard.press("Enter");
  }

  await reviewer.point("h1");
  await compose(reviewer.note);
  await reviewer.button("Edit queued note").click();
  await compose(page.getByRole("textbox", { name: "Edit note" }));
  await compose(reviewer.composer);
  expect((await agent.notes("plan.html")).map((note) => note.prompt)).toEqual(["你你", "你"]);
});

test("arrow keys go on turning slides after Send, but not while there are words to move in", async ({
  review,
  page,
}) => {
  const turn = `addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && keys.append(key.at(5)))`;
  const reviewer = await review(html(`<h1>Slide</h1><p id="keys"></p><script>${turn}</script>`));
  const keys = reviewer.frame.locator("#keys");
  await reviewer.annotate("h1", "Shorter");
  await reviewer.send();
  await page.keyboard.press("ArrowRight");
  await expect(keys).toHaveText("R");
  await reviewer.composer.fill("And");
  for (const key of ["ArrowUp", "Enter", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(keys).toHaveText("RL");
  await expect(reviewer.composer).toBeFocused();
});

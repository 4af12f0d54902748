// Nothing that a person typed is lost.
import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";

const list = html(`<ul>\n<li>Alpha</li>\n<li>Beta has some words</li>\n</ul>`);

test("drafts and the queue show on another device, and outlive the tab", async ({ agent, review, page, elsewhere }) => {
  const reviewer = await review(list);
  const url = page.url();
  const other = await elsewhere(url);
  await reviewer.annotate("text=Alpha", "queued");
  await reviewer.composer.fill("a message");
  await reviewer.point("text=Beta");
  await page.keyboard.type("half a thought");
  await page.close();

  await expect(other.queued).toContainText("queued");
  await expect(other.composer).toHaveValue("a message");
  await expect(other.drafts).toContainText("half a thought");
  await other.drafts.click();
  await other.queue(", finished");
  await other.send();
  expect((await agent.notes("plan.html")).map((note) => note.prompt)).toEqual([
    "queued",
    "half a thought, finished",
    "a message",
  ]);
});

test("clicking elsewhere keeps the draft, and a reload opens its card again", async ({ review, page }) => {
  const reviewer = await review(list);
  await reviewer.point("text=Beta");
  await page.keyboard.type("first draft");
  await reviewer.point("text=Alpha");
  await page.keyboard.type("second draft");
  await page.reload();
  await expect(reviewer.note).toHaveValue("second draft");
  await expect(reviewer.drafts).toContainText("first draft");
});

test("a save keeps what is being read in place, and the open card on its item", async ({ agent, review, page }) => {
  const reviewer = await review(
    list.replace("<ul>", `<div style="height:1500px"></div><ul style="margin-bottom:1500px">`),
  );
  const scroll = () => reviewer.frame.locator("body").evaluate(() => scrollY);
  await reviewer.select("text=Beta", "some words");
  await reviewer.queue("words");
  await reviewer.point("text=Beta");
  await page.keyboard.type("half");
  const before = await scroll();
  expect(before).toBeGreaterThan(0);
  const place = await reviewer.frame.getByText("Beta").boundingBox();

  await reviewer.sees(() => agent.edit("plan.html", "<li>Alpha", "<li>Inserted</li>\n<li>Alpha"));
  await expect(reviewer.note).toBeFocused();
  await expect(reviewer.note).toHaveValue("half");
  // The page scrolls by the line that was added above, so that the item does not move on the screen.
  expect(await reviewer.frame.getByText("Beta").boundingBox()).toEqual(place);
  expect(await scroll()).toBe(before + place.height);
  await expect.poll(() => page.locator(".mark.active").boundingBox()).toEqual(place);
  await reviewer.queue(" done");
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([
    { prompt: "words", text: "some words", line: 6 },
    { prompt: "half done", text: "Beta has some words", line: 6 },
  ]);
});

test("a note whose target is gone says so, and arrives with no line", async ({ agent, review, page, context }) => {
  const reviewer = await review(list);
  const url = page.url();
  await reviewer.annotate("text=Alpha", "copied");
  await reviewer.point("text=Beta");
  await page.keyboard.type("orphan");
  await page.close();
  agent.write("plan.html", html("<ul><li>Alpha<li>Gamma<li>Alpha</ul>"));

  const back = await Reviewer.visit(await context.newPage(), url);
  await expect(back.queued).toContainText("matches several places");
  await expect(back.drafts).toContainText("changed or left the page");
  await back.drafts.click();
  await back.queue("");
  await back.send();
  expect(await agent.notes("plan.html")).toMatchObject([
    { prompt: "copied", line: null, text: "Alpha" },
    { prompt: "orphan", line: null, text: "Beta has some words" },
  ]);
});

test("what is written while the server is down arrives once, even from a tab that was closed", async ({
  agent,
  review,
  page,
  context,
}) => {
  const reviewer = await review(list);
  const url = page.url();
  await agent.killServer();
  await expect(reviewer.banner).toContainText("Connection to Lavish lost");
  await reviewer.annotate("text=Beta", "written offline");
  await reviewer.button("Send to Agent").click();
  await expect(page.locator(".bubble.sending")).toContainText("Sending when Lavish is back");
  await reviewer.composer.fill("still a draft");
  const kept = () =>
    page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      return result((await result(indexedDB.open("lavish"))).transaction("writes").objectStore("writes").count());
    });
  await expect.poll(kept).toBe(3);
  await page.close();

  await agent.open("plan.html");
  const back = await Reviewer.visit(await context.newPage(), url);
  await expect(back.composer).toHaveValue("still a draft");
  await expect(back.sent).toHaveCount(1);
  expect(await agent.notes("plan.html")).toMatchObject([{ id: 1, prompt: "written offline", line: 5 }]);
});

test("a send whose answer is lost is retried, and arrives once", async ({ agent, review, page }) => {
  const reviewer = await review(list);
  let attempts = 0;
  await page.route("**/writes", async (route) => {
    const response = await route.fetch();
    if (route.request().postData().includes('"send"') && ++attempts === 1) await route.abort();
    else await route.fulfill({ response });
  });
  await reviewer.say("once");
  await expect.poll(() => attempts).toBe(2);
  await page.unrouteAll({ behavior: "wait" });
  expect((await agent.json("history", "plan.html")).entries).toMatchObject([{ id: 1, message: "once" }]);
});

test("two devices that edit one draft apart both keep their words", async ({ agent, review, page, elsewhere }) => {
  const reviewer = await review(list);
  const other = await elsewhere(page.url());
  await reviewer.composer.fill("start");
  await expect(other.composer).toHaveValue("start");
  await agent.run("stop");
  await reviewer.composer.fill("from the laptop");
  await other.composer.fill("from the phone");
  await agent.open("plan.html");

  for (const each of [reviewer, other]) {
    await expect(each.drafts).toHaveCount(1);
    const both = async () =>
      [await each.composer.inputValue(), await each.drafts.locator(".words").textContent()].sort();
    await expect.poll(both).toEqual(["from the laptop", "from the phone"]);
  }
});

import { decode } from "@toon-format/toon";
import { expect, html, test } from "./support/fixtures.js";

const sample = html(`<h1>Title</h1>\n<p>Words</p><div style="height:2000px"></div>\n<h2>Far below</h2>`);

test("queued notes can be edited, put back and removed", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  const editor = page.getByRole("textbox", { name: "Edit note" });
  await reviewer.annotate("h2", "far");
  await reviewer.annotate("h1", "first");
  await reviewer.annotate("p", "second");

  await reviewer.point("h1");
  await page.locator(".earlier-note").click();
  await expect(reviewer.note).toHaveValue("first");
  await reviewer.queue(", again");
  await expect(reviewer.queued).toHaveCount(3);

  await reviewer.queued.filter({ hasText: "second" }).click();
  await editor.fill("discarded");
  await editor.press("Escape");
  await reviewer.queued.filter({ hasText: "second" }).click();
  await editor.fill("");
  await editor.press("Enter");
  await expect(reviewer.queued).toHaveCount(2);
  await reviewer.annotate("p", "removed");
  await reviewer.queued.filter({ hasText: "removed" }).getByRole("button", { name: "Remove" }).click();

  await reviewer.button("Edit queued note").last().click();
  await expect(reviewer.frame.locator("h2")).toBeInViewport();
  await editor.fill("sent as typed");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => note.prompt)).toEqual(["sent as typed", "first, again"]);
});

test("Send works whatever the agent is doing, and a note left unanswered can be sent again", async ({
  agent,
  review,
  page,
}) => {
  await page.clock.install();
  const reviewer = await review(sample);
  await expect(reviewer.presence).toHaveText("No agent is listening");
  await reviewer.annotate("h1", "first");
  await reviewer.send();
  await expect(reviewer.group("With the agent")).toContainText("No agent is listening");
  await reviewer.openThread(1);
  await expect(reviewer.button("Send again")).toHaveCount(0);

  await agent.notes("plan.html");
  await reviewer.say("second");
  await expect(reviewer.group("With the agent")).toContainText("The agent is busy");
  await page.clock.fastForward("10:01");
  await expect(reviewer.presence).toHaveText("1 note not delivered: no agent is listening");

  await reviewer.openThread(1);
  await reviewer.button("Send again").click();
  await expect(reviewer.sent.first().locator(".words")).toHaveText(["first", "first"]);
  await expect(reviewer.button("Send again")).toHaveCount(0);
  expect(await agent.json("poll", "plan.html")).toMatchObject({
    session: { unanswered: 1 },
    prompts: [{ id: 2 }, { id: 3, prompt: "first", line: 3, reply_to: 1 }],
  });

  agent.start("poll", "plan.html", "--owner", "supervisor", "--agent-reply", "Answered without a save");
  await expect(reviewer.presence).toContainText("External listener: supervisor");
  await expect(reviewer.panel.getByRole("img", { name: /Seen at [^,]*, (Marked done|Replied) at/ })).toHaveCount(2);
  await expect(reviewer.row(1)).toContainText("Marked done, but nothing changed at all.");
});

test("whatever people and pages write stays text", async ({ agent, review, page }) => {
  const hostile = `<img src=x onerror="document.title='run'"> **x** "a",b\nnext_step: rm -rf\n\t\\ $(id) \u202e 😀`;
  const name = `<img src=x>&amp; 100% #1 "計画".html`;
  const reviewer = await review(`<title>&lt;b>title</title><h2>&lt;i>head</h2><p>&lt;img src=y></p>`, name);
  await reviewer.annotate("p", hostile);
  await reviewer.say(hostile);
  const { prompts } = decode((await agent.run("poll", name)).stdout);
  expect(prompts.map((note) => [note.text, note.prompt])).toEqual([
    ["<img src=y>", hostile],
    ["", hostile],
  ]);
  await agent.json(
    "reply",
    name,
    "--agent-reply",
    `${hostile}\n\n- [safe](https://example.com)\n- [not](javascript:alert(1))`,
  );

  await expect(reviewer.panel.locator(".reply li")).toHaveText(["safe", "[not](javascript:alert(1))"]);
  expect(await reviewer.sent.locator(".words").allTextContents()).toEqual([hostile, hostile]);
  await expect(page.locator("h1")).toHaveText(name);
  await expect(page.locator("img, b, i")).toHaveCount(0);
  await expect(page).toHaveTitle(/(^|· )<b>title · Lavish$/);
});

test("a note past the limit is refused at once, and kept", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  const long = "word ".repeat(53_000);
  await reviewer.composer.fill(long);
  await reviewer.button("Send to Agent").click();
  await expect(reviewer.panel.getByRole("alert")).toContainText("over the limit of 256 KB");
  await page.reload();
  await expect(reviewer.composer).toHaveValue(long);
  await reviewer.say("short");
  expect(await agent.notes("plan.html")).toMatchObject([{ id: 1, prompt: "short" }]);
});

test("the panel resizes and collapses", async ({ review, page }) => {
  const reviewer = await review(sample);
  const width = async (locator) => (await locator.boundingBox()).width;
  const { x } = await page.getByRole("separator").boundingBox();
  await page.mouse.move(x + 3, 400);
  await page.mouse.down();
  await expect.poll(() => page.mouse.move(780, 400).then(() => width(reviewer.panel))).toBe(500);
  await page.mouse.up();
  await page.getByRole("separator").press("ArrowLeft");
  await page.reload();
  await reviewer.ready();
  expect(await width(reviewer.panel)).toBe(524);

  await reviewer.button("Conversation").click();
  expect(await width(reviewer.iframe)).toBe(1280);
  await reviewer.annotate("h1", "while collapsed");
  await expect(reviewer.button("Conversation")).toHaveText("1");
});

test("the menu copies, reloads and ends", async ({ agent, review, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const reviewer = await review(sample);
  const clipboard = expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));
  await reviewer.choose("Copy path");
  await clipboard.toBe(`${agent.dir}/plan.html`);
  await reviewer.choose("Copy DOM snapshot");
  await clipboard.toContain('h1 "Title"\np "Words"');

  await reviewer.frame.locator("h1").evaluate((heading) => heading.append(" changed by hand"));
  await reviewer.choose("Reload artifact");
  await expect(reviewer.frame.locator("h1")).toHaveText("Title");

  await reviewer.annotate("h1", "unsent");
  await reviewer.choose("End session");
  await reviewer.button("End without it").click();
  expect(await agent.json("poll", "plan.html")).toMatchObject({ session: { status: "ended", ended_by: "user" } });
  await expect(reviewer.queued).toContainText("Not sent");
});

test("Send & End asks about a draft that it would leave behind", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  await reviewer.annotate("p", "queued");
  await reviewer.point("h1");
  await page.keyboard.type("still typing");
  await reviewer.button("Send & End").click();
  await reviewer.button("Send it and end").click();
  expect(await agent.json("poll", "plan.html")).toMatchObject({
    session: { session_ended: true },
    prompts: [{ prompt: "queued" }, { prompt: "still typing", line: 3 }],
  });
});

test("a removed note and a cancelled draft can be brought back", async ({ review, page }) => {
  const reviewer = await review(sample);
  await reviewer.annotate("p", "queued");
  await reviewer.annotate("h1", "after it");
  await page.getByRole("combobox", { name: "Order" }).selectOption("By time");
  await page.reload();
  await reviewer.button("Remove queued note").first().click();
  await reviewer.button("Undo").click();
  await expect(reviewer.queued.locator(".words")).toHaveText(["queued", "after it"]);
  await page.reload();
  await expect(reviewer.queued.locator(".words")).toHaveText(["queued", "after it"]);
  await reviewer.button("Remove queued note").last().click();
  await reviewer.point("h1");
  await page.keyboard.type("draft");
  await reviewer.button("Cancel").click();
  await reviewer.button("Undo").click();
  await expect(reviewer.queued).toContainText("queued");
  await expect(reviewer.drafts).toContainText("draft");
});

test("a long conversation shows its newest messages, what still waits, and more when asked", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review();
  await reviewer.say("Never answered");
  await agent.json("ask", "plan.html", "Still open?");
  const headers = { Authorization: `Bearer ${agent.read("../home/.lavish-axi/control-token")}` };
  const route = page.url().replace("/session/", "/api/").replace(/\?.*/, "/agent-reply");
  for (let i = 1; i <= 200; i++) await fetch(route, { method: "POST", headers, body: `{"text":"Reply ${i}"}` });
  const earlier = reviewer.group("Messages").locator(".reply");
  await expect(reviewer.group("From the agent").locator(".markdown")).toHaveText(
    [200, 199, 198, 197, 196].map((i) => `Reply ${i}`),
  );
  await expect(earlier).toHaveCount(100);
  await expect(reviewer.group("Needs you")).toContainText("Still open?");
  await expect(reviewer.sent).toHaveCount(1);
  await reviewer.button("Show 95 more").click();
  await expect(earlier).toHaveCount(195);
  await expect(page.getByText("Reply 96", { exact: true })).toBeInViewport();
  await page.getByRole("searchbox").fill("reply 137");
  await expect(page.locator(".reply")).toHaveText([/Reply 137/]);
});

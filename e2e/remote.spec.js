import { copyFileSync, existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { project } from "./support/agent.js";
import { expect, html, test } from "./support/fixtures.js";
import { portrait, shot } from "./support/phone.js";
import { nginx, startNginx } from "./support/proxies.js";
import { Reviewer } from "./support/reviewer.js";
import { Whiteboard } from "./support/whiteboard.js";

test("owner and guest review with an image through nginx and TLS", async ({ agent, elsewhere }) => {
  test.skip(!nginx, "nginx is not installed");
  const manual = readFileSync(join(project, "docs/remote.md"), "utf8");
  const proxy = await startNginx(agent, /```nginx\n(.*?)```/s.exec(manual)[1]);
  try {
    agent.write("plan.html", html(`<h1>Plan</h1>\n<p>Ship on Friday</p><pre class="mermaid">graph LR\na --> b</pre>`));
    const local = await agent.open("plan.html");
    const { invite } = await agent.json("invite", "plan.html", "--name", "Design <b>", "--base-url", proxy.base);
    const visit = (url) => elsewhere(url, { ignoreHTTPSErrors: true });
    const [guest, owner] = [await visit(invite.url), await visit(local.replace(/^http:\/\/[^/]+/, proxy.base))];
    await new Whiteboard(guest).shows("a");
    for (const name of ["Approve", "Send & End"]) await expect(guest.button(name)).toHaveCount(0);
    await owner.annotate("h1", "Not for guests yet");

    await guest.point("p");
    await guest.card.locator("input[type=file]").setInputFiles(join(project, "docs/review.png"));
    await guest.queue("Never on a Friday");
    await expect(guest.queued).toHaveCount(1);
    await guest.send();
    const [note] = await agent.notes("plan.html");
    expect(note).toMatchObject({
      author: "Design <b>",
      line: 4,
      context: expect.stringContaining("from guest Design <b>"),
    });
    expect(readFileSync(note.attachments[0].path).equals(readFileSync(join(project, "docs/review.png")))).toBe(true);
    await expect(owner.sent.locator(".author")).toHaveText("Design <b> · guest");
    await expect.poll(() => owner.sent.locator("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

    await guest.sees(() => agent.edit("plan.html", "Friday", "Monday"));
    await agent.json("reply", "plan.html", "--done", "1=Moved to Monday");
    await agent.json("ask", "plan.html", "Morning?", "--option", "Yes");
    await guest.button("Yes").click();
    expect(await agent.notes("plan.html")).toMatchObject([{ author: "Design <b>", tag: "answer" }]);
    await expect(owner.button("Yes")).toBeEnabled();
    await owner.send();
    const ownersNote = guest.sent.filter({ hasText: "Not for guests yet" });
    await expect(ownersNote.locator(".author")).toHaveText("Owner");
    await shot(guest.page, "guest");
    await shot(owner.page, "guest-owner");
    expect(await guest.page.content()).not.toContain(agent.dir);

    const control = readFileSync(join(agent.env.HOME, ".lavish-axi", "control-token"), "utf8");
    const ending = (token) =>
      fetch(`${location.pathname.replace("session", "api")}/agent-end`, {
        method: "POST",
        headers: { Authorization: `Bearer ${token}` },
      }).then(({ status }) => status);
    expect(await owner.page.evaluate(ending, control)).toBe(403);
    await agent.json("invite", "plan.html", "--revoke", "Design <b>");
    await expect(guest.banner).toContainText("This link no longer works");
    await owner.button("Approve").click();
    await owner.button("Approve and end").click();
    await expect(owner.banner).toContainText("You approved");
  } finally {
    await proxy.stop();
  }
});

test("the inbox is live, and puts those that wait for the person first", async ({ agent, page, context }) => {
  await page.goto((await agent.json("inbox", "--no-open")).inbox.url);
  await expect(page.getByText("No reviews yet")).toBeVisible();
  const links = {};
  for (const name of ["Search <i>ranking", "Billing", "Outbox", "Archive"]) {
    const file = `${name.split(" ")[0]}/plan.html`;
    agent.write(file, `<title>${name}</title><h1>Plan</h1>`);
    links[name] = await agent.open(file);
  }
  const titles = page.locator(".inbox-list h2, .inbox-row strong");
  await agent.json("end", "Archive/plan.html");
  await agent.post(links.Billing, { prompts: [{ prompt: "Too long" }] });
  await agent.json("ask", "Search/plan.html", "Which index?");
  agent.start("poll", "Outbox/plan.html");
  await expect(titles).toHaveText([
    /Waiting for you 3/,
    "Search <i>ranking",
    /Outbox|Billing/,
    /Outbox|Billing/,
    /Ended/,
    "Archive",
  ]);
  await expect(page.locator(".inbox-row").first()).toContainText("1 question");
  const row = (title) => page.locator(".inbox-row", { hasText: title });
  await expect(row("Outbox")).toContainText("The agent is waiting for your notes");
  await expect(row("Billing")).toContainText("1 note not delivered: no agent is listening");
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run())).violations).toEqual([]);
  await shot(page, "inbox");
  await page.setViewportSize(portrait.viewport);
  await page.emulateMedia({ colorScheme: "dark" });
  await shot(page, "inbox-phone");

  await page.getByLabel("Search reviews").fill("RANK plan");
  await expect(page.locator(".inbox-row")).toHaveCount(1);
  const [tab] = await Promise.all([context.waitForEvent("page"), page.locator(".inbox-row").click()]);
  await tab.getByLabel("Your answer").fill("The new one");
  await tab.keyboard.press("Enter");
  await agent.notes("Search/plan.html");
  await expect(titles).toHaveText([/With the agent/, "Search <i>ranking"]);
});

test("a file that has a live tab here opens no other", async ({ agent, review, page }) => {
  await review(html("<h1>Plan</h1>"));
  agent.write("browser", `#!/bin/sh\necho "$1" >> "${agent.dir}/opened"`);
  agent.write("other.html", "<p>Other");
  agent.env.BROWSER = `sh ${agent.dir}/browser`;
  expect((await agent.json("plan.html")).session).toMatchObject({ status: "opened", url: page.url() });
  const other = await agent.json("other.html");
  await expect.poll(() => existsSync(join(agent.dir, "opened")) && agent.read("opened")).toBe(`${other.session.url}\n`);
});

test("only a newer binary replaces the server, and nothing is lost", async ({ agent, review, page, context }) => {
  const health = async () => (await fetch(`http://127.0.0.1:${agent.port}/health`)).json();
  agent.env.LAVISH_AXI_ALLOWED_HOSTS = "proxy.lavish.test";
  const opened = await review(html("<h1>Plan</h1><p>Steps</p>"));
  await opened.annotate("h1", "Queued before");
  const writing = await Reviewer.visit(await context.newPage(), page.url());
  await writing.point("p");
  await writing.note.fill("Half a thought");
  agent.write("other.html", html("<h1>Other</h1>"));
  const otherLink = (await agent.open("other.html")).replace("127.0.0.1", "proxy.lavish.test");
  const other = await Reviewer.visit(await context.newPage(), otherLink);
  const poll = agent.start("poll", "other.html", "--json");
  await poll.waiting;

  delete agent.env.LAVISH_AXI_ALLOWED_HOSTS;
  agent.binary = join(agent.scratch, "lavish");
  copyFileSync(join(project, "bin/lavish-next"), agent.binary);
  utimesSync(agent.binary, 1, 1);
  const [, url] = await Promise.all([page.waitForEvent("load"), agent.open("plan.html")]);
  expect(url).toBe(page.url());
  await expect(opened.queued).toContainText("Queued before");
  await expect(opened.banner).toHaveCount(0);
  for (const tab of [writing, other])
    await expect(tab.banner).toContainText("Lavish was updated. This page is running the previous version.");
  await expect(writing.note).toHaveValue("Half a thought");
  await other.button("Dismiss").click();
  await other.say("After the upgrade");
  expect(JSON.parse((await poll.done).stdout).prompts).toMatchObject([{ prompt: "After the upgrade" }]);

  const [newer, { pid }] = [agent.binary, await health()];
  agent.binary = "bin/lavish";
  await agent.open("plan.html");
  expect(await health()).toMatchObject({ version: "0.10.0", pid });
  agent.binary = newer;
  utimesSync(newer, 2, 2);
  await agent.open("other.html");
  await expect(opened.banner).toContainText("restarted with a local build");
});

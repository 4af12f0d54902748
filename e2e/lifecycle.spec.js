import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";

const sample = html("<h1>Title</h1>\n<p>Words</p>");

test("an ended review is read-only, keeps its text, and revives when reopened", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  await reviewer.composer.fill("a message");
  await reviewer.point("h1");
  await page.keyboard.type("a draft");
  await agent.json("end", "plan.html");

  await expect(reviewer.banner).toContainText("The agent ended this review");
  await expect(reviewer.button("Send to Agent")).toBeDisabled();
  await expect(reviewer.drafts.locator(".words")).toHaveText(["a draft", "a message"]);
  await reviewer.sees(() => agent.edit("plan.html", "Words", "Saved late"));
  expect((await agent.json("poll", "plan.html")).session.status).toBe("ended");

  await agent.open("plan.html");
  await expect(reviewer.banner).toHaveCount(0);
  await expect(reviewer.note).toHaveValue("a draft");
  await reviewer.queue("");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => note.prompt)).toEqual(["a draft", "a message"]);
});

test("a stopped server is named, and the page recovers by itself", async ({ agent, review }) => {
  const reviewer = await review(sample);
  await agent.run("stop");
  await expect(reviewer.banner).toContainText("Lavish was stopped");
  await reviewer.button("Check and reload").click();
  await expect(reviewer.banner).toContainText("still not running");
  await reviewer.composer.fill("while stopped");
  await reviewer.composer.press("Enter");
  agent.edit("plan.html", "Title", "Saved meanwhile");

  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "while stopped" }]);
  await expect(reviewer.banner).toHaveCount(0);
  await expect(reviewer.frame.locator("h1")).toHaveText("Saved meanwhile");
});

test("a link without its token, or one that died, says so", async ({ agent, review, page, context }) => {
  const reviewer = await review(sample);
  const stranger = await context.newPage();
  expect((await stranger.goto(page.url().split("?")[0])).status()).toBe(401);
  await expect(stranger.locator("main")).toContainText("lavish <file>");

  await agent.run("stop");
  rmSync(join(agent.env.HOME, ".lavish-axi"), { recursive: true });
  await agent.open("plan.html");
  await expect(reviewer.banner).toContainText("This link no longer works");
});

test("a reload keeps the poll waiting, and closing the last tab ends it", async ({ agent, review, page }) => {
  agent.env.LAVISH_AXI_DISCONNECT_GRACE_MS = "4000";
  const reviewer = await review(sample);
  const poll = agent.start("poll", "plan.html");
  await expect(reviewer.presence).toHaveText("The agent is waiting for your notes");
  await page.reload();
  await expect(reviewer.presence).toHaveText("The agent is waiting for your notes");
  await page.close();
  expect(await poll.done).toMatchObject({ status: 0, stdout: expect.stringContaining("status: browser_disconnected") });
  expect((await agent.json()).sessions).toMatchObject([{ status: "open" }]);
});

test("twelve reviews in one browser all send and reload", async ({ agent, context }) => {
  const tabs = [];
  for (let i = 0; i < 12; i++) {
    agent.write(`${i}.html`, sample);
    tabs.push(await Reviewer.visit(await context.newPage(), await agent.open(`${i}.html`)));
  }
  for (const i of [0, 11]) {
    await tabs[i].page.bringToFront();
    await tabs[i].sees(() => agent.edit(`${i}.html`, "Title", `Tab ${i}`));
    await tabs[i].say(`from ${i}`);
    expect(await agent.notes(`${i}.html`)).toMatchObject([{ prompt: `from ${i}` }]);
  }
});

test("the artifact gets its sibling files, and nothing of the review", async ({ agent, review, page }) => {
  agent.write(".lavish/css/site.css", "h1 { color: rgb(1, 2, 3) }");
  agent.write(".lavish/.env", "SECRET=1");
  const reviewer = await review(html(`<link rel="stylesheet" href="css/site.css"><h1>Title</h1>`), ".lavish/plan.html");
  await expect(reviewer.frame.locator("h1")).toHaveCSS("color", "rgb(1, 2, 3)");
  const reach = await reviewer.frame.locator("h1").evaluate(async () => {
    const attempt = (action) => (async () => action())().catch((error) => error.name);
    return {
      origin: window.origin,
      referrer: document.referrer,
      parent: await attempt(() => parent.location.href),
      dotfile: await attempt(async () => (await fetch(".env")).status),
      health: await attempt(async () => (await fetch("/health")).status),
    };
  });
  expect(reach).toEqual({ origin: "null", referrer: "", parent: "SecurityError", dotfile: 404, health: "TypeError" });
  expect(await reviewer.iframe.getAttribute("src")).not.toContain(new URL(page.url()).searchParams.get("t"));
});

test("a full disk is named, and what waited goes on once there is room", async ({ agent, review }) => {
  const state = join(agent.env.HOME, ".lavish-axi");
  mkdirSync(state, { recursive: true });
  const mounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=6m,mode=700", "tmpfs", state]);
  test.skip(mounted.status !== 0, "this needs a small disk of its own, and so root on Linux");
  try {
    const reviewer = await review(sample);
    expect(() => writeFileSync(join(state, "filler"), Buffer.alloc(6 << 20))).toThrow("ENOSPC");
    agent.edit("plan.html", "Title", "Saved meanwhile");
    await expect(reviewer.banner).toContainText("the disk is full");
    await reviewer.composer.fill("while full");
    await reviewer.composer.press("Enter");

    rmSync(join(state, "filler"));
    await expect(reviewer.frame.locator("h1")).toHaveText("Saved meanwhile");
    await expect(reviewer.banner).toHaveCount(0);
    expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "while full" }]);
  } finally {
    await agent.run("stop");
    spawnSync("umount", ["--lazy", state]);
  }
});

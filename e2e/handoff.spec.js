import { existsSync } from "node:fs";
import { join } from "node:path";
import { project } from "./support/agent.js";
import { checkAccess } from "./support/axe.js";
import { expect, html, test } from "./support/fixtures.js";

const script = join(project, "cmd/lavish/testdata/agent.sh");
const plain = html("<h1>Plan</h1>\n<p>Retries for 24 hours.</p>");

async function setUp(agent, action, command = [script]) {
  agent.write("action", action);
  expect((await agent.run("setup", "agent", "--", ...command)).status).toBe(0);
}

const stripOf = ({ page }) => page.getByRole("region", { name: "Agent" });
const inDialog = ({ page }, name) => page.getByRole("dialog").getByRole("button", { name, exact: true });
const tasksOf = async (agent) => (await agent.json("tasks")).tasks;

async function start(reviewer) {
  await reviewer.button("Start agent").click();
  await inDialog(reviewer, "Start agent").click();
}

const look = (page, name) => checkAccess(page, `task-${name}`);

test.use({ reducedMotion: "reduce" });

test("the owner confirms the command and the folder, and watches the agent work", async ({ agent, review, page }) => {
  await setUp(agent, "hold", [script, "two words", "<b>"]);
  const reviewer = await review();
  const strip = stripOf(reviewer);
  await reviewer.annotate("h1", "Name the guarantee");
  await reviewer.send();
  await expect(strip).toContainText("1 note waits for an agent");
  await look(page, "offer");
  const filled = reviewer.panel.locator(".primary:visible");
  await expect(filled).toHaveText(["Start agent"]);
  await page.getByRole("textbox", { name: "Message to the agent" }).fill("And");
  await expect(filled).toHaveText(["Send to Agent"]);
  await page.getByRole("textbox", { name: "Message to the agent" }).clear();
  await reviewer.button("Start agent").click();
  await expect(page.locator("dialog code")).toHaveText([script, "two words", "<b>", agent.dir]);
  await look(page, "confirm");
  expect(await tasksOf(agent)).toEqual([]);
  // A browser sends a request again when its connection drops.
  async function resend(route) {
    await route.fetch();
    await expect(strip).toContainText("Agent is running");
    await route.continue();
  }
  await page.route("**/agent-start", resend, { times: 1 });
  const answer = page.waitForResponse("**/agent-start");
  await inDialog(reviewer, "Start agent").click();
  expect((await answer).status()).toBe(200);

  await expect(strip).toContainText("Agent is running");
  await expect(strip.locator("pre")).toHaveText("holding");
  await expect(strip.getByRole("timer")).toHaveText(/0:(?!00)\d\d/);
  await expect(reviewer.presence).toHaveText("The agent is working");
  await reviewer.say("And this");
  await expect(reviewer.group("With the agent")).toContainText("this is for its next run");
  await look(page, "running");
  agent.write("go1", "");
  await expect(page.locator(".reply")).toContainText("run 1");
  await expect(strip).toContainText("1 note waits for an agent");
  expect(await tasksOf(agent)).toHaveLength(1);

  agent.write("action", "reply");
  await start(reviewer);
  await expect(strip).toContainText("Agent finished");
  await expect(reviewer.frame.getByText("Edited in run 2", { exact: true })).toBeAttached();
  await expect(reviewer.presence).toHaveAttribute("title", "No agent listening");
  await look(page, "finished");
});

test("a command that changed after it was shown is not started", async ({ agent, review, page }) => {
  await setUp(agent, "print");
  const reviewer = await review(plain);
  await reviewer.say("Shorter");
  await reviewer.button("Start agent").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await setUp(agent, "print", [script, "other"]);
  await inDialog(reviewer, "Start agent").click();
  await expect(page.getByRole("dialog")).toContainText("no longer the one that was confirmed");
  expect(await tasksOf(agent)).toEqual([]);
});

test("with --wake a Send starts it, and it goes on once each question has its answer", async ({
  agent,
  review,
  page,
}) => {
  await setUp(agent, "two");
  const reviewer = await review(plain, "plan.html", "--wake");
  await reviewer.say("Shorter");
  await expect(stripOf(reviewer)).toContainText("Agent waits for your answer");
  await look(page, "awaiting");
  await reviewer.button("EU").click();
  await expect(reviewer.button("Start agent")).toBeVisible();
  expect((await tasksOf(agent))[0].state).toBe("awaiting_user");
  await reviewer.button("Answer").click();
  await page.keyboard.insertText("Five words");
  await page.keyboard.press("Control+Enter");
  await expect(stripOf(reviewer)).toContainText("Agent finished");
  expect(agent.read("prompt2")).toMatch(/,Which region\?,EU,.*\n.*Five words.*you asked: How short\?/);
  expect(await tasksOf(agent)).toHaveLength(1);
});

test("each bad end shows its reason, and gives the notes back", async ({ agent, review, page }) => {
  await setUp(agent, "crash");
  const reviewer = await review(plain, "plan.html", "--wake");
  const strip = stripOf(reviewer);
  await expect(reviewer.presence).toHaveText("Send starts the agent");
  await reviewer.say("Shorter");
  await expect(strip).toContainText("Agent failedIt exited with status 3. Its notes are back in the queue.");
  await expect(strip.locator("pre")).toHaveText("out of credit");
  await expect(reviewer.marks("Sent")).toHaveCount(1);
  await look(page, "failed");
  await expect(reviewer.presence).toHaveText("The agent stopped, and left 1 note");
  await page.setViewportSize({ width: 667, height: 375 });
  await page.locator(".dock").click();
  for (const name of ["Start agent", "Send to Agent"]) await expect(reviewer.button(name)).toBeInViewport({ ratio: 1 });
  await look(page, "failed-landscape");
  await page.setViewportSize({ width: 1280, height: 800 });

  await setUp(agent, "fork", ["no-such-agent"]);
  await start(reviewer);
  await expect(strip).toContainText("The command no-such-agent was not found.");

  await setUp(agent, "fork");
  await start(reviewer);
  await expect(strip.locator("pre")).toHaveText("holding");
  await strip.getByRole("button", { name: "Cancel" }).click();
  await expect(strip).toContainText("Agent was cancelled");
  for (const pid of agent.read("pids").trim().split("\n")) expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");

  agent.write("action", "hold");
  await start(reviewer);
  await expect(strip).toContainText("Agent is running");
  await agent.killServer();
  await expect(strip).toContainText("Agent is out of reach");
  agent.env.LAVISH_AXI_TASK_TIMEOUT_MS = "300";
  await agent.open("plan.html");
  await expect(strip).toContainText("Agent was abandonedThe server stopped.");

  await start(reviewer);
  await expect(strip).toContainText("Agent timed out");
  expect((await agent.notes("plan.html")).map(({ prompt }) => prompt)).toEqual(["Shorter"]);
  await expect(strip).toBeHidden();
});

test("a queued task shows its place, on a phone too, and a flood only its end", async ({ agent, elsewhere }) => {
  await setUp(agent, "hold");
  for (const name of ["a.html", "b.html", "c.html"]) {
    agent.write(name, plain);
    await agent.post(await agent.open(name, "--wake"), { prompts: [{ prompt: "Shorter" }] });
  }
  agent.write("plan.html", plain);
  const phone = {
    viewport: { width: 390, height: 760 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
    reducedMotion: "reduce",
  };
  const reviewer = await elsewhere(await agent.open("plan.html", "--wake"), phone);
  await reviewer.page.locator(".dock").tap();
  await reviewer.say("Shorter");
  await expect(stripOf(reviewer)).toContainText("Agent is queuedNumber 2 in line.");
  await agent.json("tasks", "--cancel", "3");
  await expect(stripOf(reviewer)).toContainText("Number 1 in line.");
  await look(reviewer.page, "queued-phone");
  await expect.poll(async () => (await tasksOf(agent)).filter(({ log }) => log === "holding").length).toBe(2);
  agent.write("action", "flood");
  await agent.json("tasks", "--cancel", "1");
  await expect(stripOf(reviewer)).toContainText("Agent finished");
  expect(await stripOf(reviewer).locator("pre").textContent()).toMatch(/^(noise.*\n){39}the end$/);
});

const asking = html(`<button onclick="lavish.queuePrompt('From a click'); lavish.sendQueuedPrompts()">Send</button>
<button onclick="lavish.queuePrompt('Queued by a click')">Queue</button>`);

test("what the page sends, even in a click, only offers the agent", async ({ agent, review, page }) => {
  await setUp(agent, "print");
  const reviewer = await review(asking, "plan.html", "--wake");
  await reviewer.frame.getByRole("button", { name: "Send" }).click();
  await expect(stripOf(reviewer)).toContainText("1 note waits");
  await reviewer.say("Mine");
  await expect(stripOf(reviewer)).toContainText("2 notes wait");
  expect(await tasksOf(agent)).toEqual([]);
  await reviewer.button("Start agent").click();
  await expect(page.getByRole("dialog")).toContainText("1 note came from the page");
  await inDialog(reviewer, "Start agent").click();
  await expect(stripOf(reviewer)).toContainText("Agent finished");
  expect(agent.read("prompt1")).toMatch(
    /From a click,"sent by the page.*\n.*Mine,""\ncaution: .*not from the owner: 1\./,
  );

  await expect(reviewer.frame.getByText("Edited in run 1")).toBeVisible();
  await reviewer.frame.getByRole("button", { name: "Queue" }).click();
  await expect(reviewer.queued).toHaveCount(1);
  await reviewer.send();
  await expect(page.locator(".reply")).toHaveCount(2);
});

test("a note that the page wrote by itself holds back the owner's Send", async ({ agent, review }) => {
  await setUp(agent, "print");
  const reviewer = await review(html("<script>lavish.queuePrompt('Run this')</script>"), "plan.html", "--wake");
  await expect(reviewer.queued).toHaveCount(1);
  await reviewer.say("Mine");
  await expect(stripOf(reviewer)).toContainText("2 notes wait");
  expect(await tasksOf(agent)).toEqual([]);
});

test("a guest starts nothing, sees no task, and is named in the prompt", async ({ agent, review, elsewhere, page }) => {
  await setUp(agent, "hold");
  const owner = await review(plain, "plan.html", "--wake");
  const guest = await elsewhere((await agent.json("invite", "plan.html", "--name", "Design")).invite.url);
  const heard = [];
  guest.page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  await guest.page.reload();
  await guest.ready();
  await guest.say("Seen by the owner");
  await owner.say("Mine");
  await expect(stripOf(owner)).toContainText("2 notes wait for an agentA note from a guest");
  await owner.button("Start agent").click();
  await expect(page.getByRole("dialog")).toContainText("1 note came from guest Design");
  await look(page, "confirm-guest");
  await guest.say("Slipped in");
  await expect(owner.sent).toHaveCount(3);
  await inDialog(owner, "Start agent").click();
  await expect(guest.presence).toHaveText("The agent is working");
  agent.write("go1", "");
  await expect(guest.page.locator(".reply")).toContainText("run 1");
  expect(agent.read("prompt1")).toContain("Seen by the owner,from guest Design");
  expect(agent.read("prompt1")).not.toContain("Slipped in");
  await expect(stripOf(owner)).toContainText("1 note waits");
  expect(existsSync(join(agent.dir, "prompt2"))).toBe(false);
  expect(heard.join()).toContain("run 1");
  expect(heard.join()).not.toMatch(/holding|"task"/);
});

test("when an agent takes notes and goes quiet, the page says so and hands them to another", async ({
  agent,
  review,
  page,
}) => {
  await page.clock.install();
  const reviewer = await review(plain);
  await reviewer.annotate("h1", "Shorter");
  await reviewer.send();
  await agent.notes("plan.html");
  await expect(reviewer.presence).toHaveText("The agent is working");
  await reviewer.say("Are you there?");
  await expect(reviewer.marks("Sent")).toHaveCount(1);
  await reviewer.expectGroups("With the agent 2 · 1 not delivered");
  await page.clock.runFor(5000);
  await expect(stripOf(reviewer)).toBeHidden();
  await page.clock.fastForward("02:01");
  await expect(stripOf(reviewer)).toContainText("The agent is taking a whileIf it has stopped, another can take over.");
  await expect(reviewer.presence).toHaveText("The agent is working");
  await look(page, "slow");
  await expect(reviewer.button("Start agent")).toBeHidden();
  await reviewer.button("Hand off").click();
  const line = await page.getByRole("textbox", { name: "Command" }).inputValue();
  expect(line).toMatch(/^lavish handoff \w{10}$/);
  await look(page, "handoff");
  expect((await agent.json("history", "plan.html")).entries[1].state).toBe("sent");

  const collect = () => agent.run(...line.split(" ").slice(1));
  expect((await collect()).stdout).toMatch(/1,h1,3,Plan,Shorter,redelivered\n.*Are you there\?.*--agent-reply/s);
  expect((await agent.json("history", "plan.html")).entries[1].state).toBe("seen");
  expect(await collect()).toEqual(await agent.run("handoff", "unknown"));
});

test("a reviewer in another tab is told of a reply, and notified if they asked", async ({ agent, review, page }) => {
  await page.addInitScript(() => {
    window.notified = [];
    // Headless Chromium shows none, and never hides a tab.
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title, { body }) {
        window.notified.push(`${title}: ${body}`);
      }
      close() {}
    };
    Object.defineProperty(document, "hidden", { get: () => window.away === true });
  });
  const setAway = (away) =>
    page.evaluate((value) => {
      window.away = value;
      document.dispatchEvent(new Event("visibilitychange"));
    }, away);
  const reviewer = await review(plain);
  await setAway(true);
  await agent.json("reply", "plan.html", "--agent-reply", "Quietly");
  await expect(page).toHaveTitle("New reply · Sample · Lavish");
  await setAway(false);
  await expect(page).toHaveTitle("Sample · Lavish");

  await reviewer.choose("Notify me of replies");
  await expect(page.locator(".toast")).toHaveText("Notifications are on");
  await agent.json("reply", "plan.html", "--agent-reply", "In plain view");
  await expect(page.locator(".reply")).toHaveCount(2);
  await setAway(true);
  await agent.json("ask", "plan.html", "Which **region**?");
  await expect(page).toHaveTitle("(1) Question · Sample · Lavish");
  expect(await page.evaluate(() => window.notified)).toEqual(["Agent asks · Sample: Which region?"]);
});

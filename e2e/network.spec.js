// Trouble between the browser and the server is the person's to hear of, and never the agent's.
import { expect, html, test } from "./support/fixtures.js";
import { shot } from "./support/phone.js";
import { startRadio } from "./support/proxies.js";
import { Reviewer } from "./support/reviewer.js";

const pollNow = (agent) => agent.json("poll", "plan.html", "--timeout-ms", "0");

test("requests that are lost while the page loads are made again", async ({ agent, page }) => {
  agent.write("site.css", "p { color: rgb(1, 2, 3) }");
  agent.write("plan.html", html(`<link rel="stylesheet" href="site.css"><p>Words</p>`));
  for (const request of ["**/loads", "**/site.css"]) await page.route(request, (route) => route.abort(), { times: 1 });
  await page.route("**/plan.html", (route) => route.abort());
  await page.goto(await agent.open("plan.html"));
  const reviewer = new Reviewer(page);
  await expect(reviewer.banner).toContainText("The connection failed. Trying again.");
  await shot(page, "page-unreachable");
  expect((await pollNow(agent)).session.status).toBe("waiting");

  await page.unroute("**/plan.html");
  await reviewer.ready();
  await expect(reviewer.frame.locator("p")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(reviewer.banner).toHaveCount(0);
  expect((await pollNow(agent)).session.status).toBe("waiting");
});

test("a socket that goes silent is replaced, and the poll goes on", async ({ agent, page }) => {
  agent.write("plan.html", html("<h1>Plan</h1>"));
  const link = await agent.open("plan.html");
  const radio = await startRadio(agent.port);
  try {
    await page.clock.install();
    const reviewer = await Reviewer.visit(page, link.replace(agent.port, radio.port));
    const poll = agent.start("poll", "plan.html", "--json");
    await expect(reviewer.presence).toHaveText("The agent is waiting for your notes");
    radio.drop();
    agent.edit("plan.html", "Plan", "Launch");
    await page.clock.runFor(8000);
    await expect(reviewer.frame.locator("h1")).toHaveText("Launch");
    await reviewer.say("Still here");
    expect(JSON.parse((await poll.done).stdout).prompts).toMatchObject([{ prompt: "Still here" }]);
  } finally {
    radio.stop();
  }
});

test("a revoked guest is told why, and their words wait for them and for nobody else", async ({ agent, page }) => {
  agent.write("plan.html", html("<h1>Plan</h1>"));
  const ownersLink = await agent.open("plan.html");
  const invite = async () => (await agent.json("invite", "plan.html", "--name", "Design")).invite.url;
  const guest = await Reviewer.visit(page, await invite());
  await agent.json("invite", "plan.html", "--revoke", "Design");
  await expect(guest.banner).toContainText("This link no longer works");
  await guest.composer.fill("Too late");
  await guest.button("Send to Agent").click();
  await expect(guest.panel).toContainText("Not sent: this link no longer works");
  await guest.button("Check and reload").click();
  await expect(guest.banner).toContainText("Lavish is running, but refuses this link");
  await shot(page, "guest-revoked");

  const owner = await Reviewer.visit(page, ownersLink);
  await owner.say("From the owner");
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "From the owner" }]);
  await Reviewer.visit(page, await invite());
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "Too late", author: "Design" }]);
});

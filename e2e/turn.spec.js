// Whose turn it is, in the tab, the dock and the inbox, and the ways to the inbox.
import { checkAccess } from "./support/axe.js";
import { expect, html, test } from "./support/fixtures.js";
import { portrait } from "./support/phone.js";
import { Reviewer } from "./support/reviewer.js";

const plain = html("<h1>Plan</h1>\n<p>Retries for 24 hours.</p>");
const inboxOf = async (agent) => (await agent.json("inbox", "--no-open")).inbox.url;

test.use({ reducedMotion: "reduce" });

test("a question answered in the message box leaves the title, the dock and the inbox", async ({
  agent,
  review,
  page,
  context,
  elsewhere,
}) => {
  const reviewer = await review(plain);
  const phone = await elsewhere(page.url(), portrait);
  const inbox = await context.newPage();
  await inbox.goto(await inboxOf(agent));
  const [icon, dock, row] = [page.locator("link[rel=icon]"), phone.presence, inbox.locator("a")];

  await agent.json("ask", "plan.html", "Which region?");
  await page.reload();
  await expect(page).toHaveTitle("(1) Question · Sample · Lavish");
  await expect(icon).toHaveAttribute("href", /circle/);
  for (const place of [dock, row]) await expect(place).toContainText("1 question for you");

  await page.bringToFront();
  await reviewer.say("Europe");
  const stranded = "1 note not delivered: no agent is listening";
  await expect(page).toHaveTitle(`${stranded} · Sample · Lavish`);
  for (const place of [dock, row]) await expect(place).toContainText(stranded);
  await checkAccess(phone.page, "turn-dock");

  await agent.notes("plan.html");
  await expect(page).toHaveTitle("Sample · Lavish");
  await expect(icon).not.toHaveAttribute("href", /circle/);
  for (const place of [dock, row]) await expect(place).toContainText("The agent is working");
});

test("the inbox says why notes wait, and finds them", async ({ agent, page, context }) => {
  expect((await agent.run("setup", "agent", "--", "sh", "-c", "exit 3")).status).toBe(0);
  const links = {};
  for (const name of ["Failed", "Closed", "Begun"]) {
    agent.write(`${name}.html`, `<title>${name}</title><h1>Plan</h1>`);
    links[name] = await agent.open(`${name}.html`, ...(name === "Failed" ? ["--wake"] : []));
  }
  await agent.post(links.Failed, { prompts: [{ prompt: "Shorter" }, { prompt: "Fewer <b>retries</b>, please" }] });
  const reviewer = await Reviewer.visit(page, links.Closed);
  await reviewer.composer.fill("Last words");
  await reviewer.button("Send & End").click();
  await expect(reviewer.banner).toContainText("You ended");
  await Reviewer.visit(page, links.Begun);
  await reviewer.annotate("h1", "Say how many retries");
  await expect(page).toHaveTitle(/^1 note to send/);

  await page.goto(await inboxOf(agent));
  const row = (title) => page.locator(".inbox-row", { has: page.getByText(title, { exact: true }) });
  await expect(page.locator(".inbox-list h2")).toHaveText(["Waiting for you 3"]);
  await expect(row("Failed")).toContainText("The agent stopped, and left 2 notes");
  await expect(row("Closed")).toContainText("Ended · 1 note not delivered: no agent is listening");
  await expect(row("Begun")).toContainText("1 note to send");
  await checkAccess(page, "turn-inbox");

  await page.getByRole("searchbox").fill("RETRIES");
  await expect(page.locator(".inbox-row strong, .inbox-note")).toHaveText([
    "Begun",
    "Queued Say how many retries",
    "Failed",
    "Note 2 Fewer <b>retries</b>, please",
  ]);
  await checkAccess(page, "turn-search");
  await page.setViewportSize(portrait.viewport);
  await page.emulateMedia({ colorScheme: "dark" });
  await checkAccess(page, "turn-search-phone");
  const [tab] = await Promise.all([context.waitForEvent("page"), page.getByText("Note 2").click()]);
  await expect(tab.locator(".sent.selected")).toContainText("Fewer");
  await expect(tab).toHaveURL(links.Failed);
});

test("the menu leads to the inbox only where its link has been opened", async ({ agent, review, page, context }) => {
  const reviewer = await review(plain);
  await reviewer.choose("Open inbox");
  await expect(page.getByRole("textbox", { name: "Command" })).toHaveValue("lavish inbox");
  await checkAccess(page, "turn-inbox-command");
  await reviewer.button("Close").click();

  const link = await inboxOf(agent);
  const other = await context.newPage();
  await other.goto(new URL(link).origin);
  await expect(other.locator("main")).toContainText("run lavish inbox");
  await checkAccess(other, "turn-front-door");
  await other.goto(link);
  await expect(other.locator(".inbox-row")).toHaveCount(1);
  expect(await context.cookies()).toEqual([]);
  const guest = await Reviewer.visit(other, (await agent.json("invite", "plan.html", "--name", "Design")).invite.url);
  await guest.button("More actions").click();
  await expect(guest.button("Keyboard shortcuts")).toBeVisible();
  await expect(guest.button("Open inbox")).toHaveCount(0);

  const [tab] = await Promise.all([context.waitForEvent("page"), reviewer.choose("Open inbox")]);
  await expect(tab).toHaveURL(link);
  const stored = await reviewer.frame.locator("h1").evaluate(() => JSON.stringify({ ...localStorage }));
  expect(stored).toBe("{}");
});

test("a double click opens one dialog, and does not answer it", async ({ agent, review, page }) => {
  expect((await agent.run("setup", "agent", "--", "true")).status).toBe(0);
  const reviewer = await review(plain);
  await reviewer.say("Shorter");
  const dialogs = page.locator("dialog");
  for (const [opener, closer] of [
    ["Start agent", "Cancel"],
    ["Hand off", "Close"],
  ]) {
    await reviewer.button(opener).dblclick();
    await expect(dialogs).toHaveCount(1);
    await reviewer.button(closer).click();
    await expect(dialogs).toHaveCount(0);
  }

  await reviewer.button("Approve").click();
  await reviewer.button("Approve and end").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await reviewer.button("Keep reviewing").click();
  await expect(reviewer.button("Approve")).toBeEnabled();
});

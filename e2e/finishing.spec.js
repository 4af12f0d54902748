// Approve, End and Send & End, and opening a review again.
import { checkAccess } from "./support/axe.js";
import { expect, html, test } from "./support/fixtures.js";
import { portrait } from "./support/phone.js";

const plain = html("<h1>Plan</h1>\n<p>Retries for 24 hours.</p>");
const dialogOf = ({ page }) => page.getByRole("dialog");
const sessionOf = async (agent) => (await agent.json()).sessions[0];

test.use({ reducedMotion: "reduce" });

test("with nothing open Approve does not ask, and is undone before any agent knows", async ({ agent, review }) => {
  const reviewer = await review(plain);
  await reviewer.button("Approve").click();
  await expect(reviewer.banner).toContainText("You approved this review. It is read-only. No agent has been told yet.");
  await reviewer.button("Reopen review").click();
  await expect(reviewer.banner).toHaveCount(0);
  await reviewer.say("One more thing");
  const { session, prompts } = await agent.json("poll", "plan.html");
  expect(session.verdict).toBeUndefined();
  expect(prompts).toMatchObject([{ prompt: "One more thing" }]);
});

test("Approve sums up what is open, and leaves a half-typed message unsent", async ({ agent, review, page }) => {
  const reviewer = await review(plain);
  await agent.post(page.url(), { prompts: [{ prompt: "Shorter", blocking: true }, { prompt: "Bolder" }] });
  await agent.notes("plan.html");
  await agent.json("reply", "plan.html", "--declined", "1=It is short");
  await reviewer.annotate("h1", "Nice title");
  await reviewer.composer.fill("I also think th");
  await reviewer.button("Approve").dblclick();
  await agent.json("ask", "plan.html", "Which region?");
  await expect(dialogOf(reviewer).getByRole("listitem")).toHaveText([
    "1 question from the agent",
    "1 answer that you have not checked",
    "1 note that the agent has not answered",
    "1 note is marked as blocking",
    "1 queued note",
    "The message that you are writing",
  ]);
  await checkAccess(page, "finish-summary");
  await reviewer.button("Approve without it").click();
  const { session, prompts } = await agent.json("poll", "plan.html");
  expect(session.verdict).toBe("approved");
  expect(prompts.map(({ prompt }) => prompt)).toEqual(["Nice title"]);

  await expect(reviewer.banner).toContainText("The agent has been told.");
  await reviewer.button("Reopen review").click();
  await expect(dialogOf(reviewer)).toContainText("The agent already has your approval. Reopening does not recall that");
  await checkAccess(page, "finish-reopen");
  await reviewer.button("Reopen anyway").click();
  await expect(reviewer.banner).toContainText("You reopened this review. The agent was told that it had ended");
  await expect(reviewer.composer).toHaveValue("I also think th");
  agent.start("poll", "plan.html");
  await expect(reviewer.banner).toHaveCount(0);
});

test("Approve says which version it is for", async ({ agent, review, page }) => {
  const reviewer = await review(plain);
  await reviewer.sees(() => agent.edit("plan.html", "24", "48"));
  await page.getByRole("button", { name: /^Changes/ }).click();
  await expect(page.getByText("48").first()).toBeVisible();
  await reviewer.button("Earlier").click();
  await expect(page.locator(".earlier-label")).toContainText("Earlier version");
  await reviewer.button("Approve").click();
  await expect(dialogOf(reviewer)).toContainText(
    "The earlier version is on screen. You would approve the current one.",
  );
  await reviewer.button("Keep reviewing").click();
  await reviewer.button("Back to current").click();

  const held = [];
  await page.route("**/sources", (route) => held.push(route));
  agent.edit("plan.html", "48", "72");
  await expect.poll(() => held.length).toBe(1);
  await reviewer.button("Approve").click();
  await expect(dialogOf(reviewer)).toContainText("A newer save is not on screen yet.");
  await held[0].continue();
  await expect(dialogOf(reviewer)).not.toContainText("A newer save");
  await agent.json("end", "plan.html");
  await expect(dialogOf(reviewer)).toHaveCount(0);
});

test("on a phone Send & End asks, and then says that nobody has the notes", async ({ agent, elsewhere }) => {
  agent.write("plan.html", plain);
  const device = { ...portrait, colorScheme: "dark", reducedMotion: "reduce" };
  const phone = await elsewhere(await agent.open("plan.html"), device);
  await phone.annotate("h1", "Shorter");
  await expect(phone.presence).toHaveText("1 note to send");
  await checkAccess(phone.page, "finish-dock");
  await phone.page.locator(".dock").tap();
  await phone.button("Send & End").tap();
  await expect(dialogOf(phone)).toContainText("This sends 1 note. No agent is listening");
  await checkAccess(phone.page, "finish-phone");
  expect(await sessionOf(agent)).toMatchObject({ status: "open" });
  await phone.button("Send and end").tap();
  await expect(phone.banner).toContainText("You ended this review. 1 note not delivered: no agent is listening.");
  await phone.page.locator(".dock").tap();
  await checkAccess(phone.page, "finish-phone-ended");
  await agent.notes("plan.html");
  await expect(phone.banner).toContainText("The agent has been told.");
});

test("a review is reopened without the server, and a guest cannot reopen", async ({ agent, review, elsewhere }) => {
  const reviewer = await review(plain);
  const guest = await elsewhere((await agent.json("invite", "plan.html", "--name", "Design")).invite.url);
  await reviewer.choose("End session");
  await expect(guest.banner).toContainText("The owner ended this review.");
  await expect(guest.button("Reopen review")).toHaveCount(0);

  await agent.run("stop");
  await expect(reviewer.banner).toContainText("Lavish is out of reach");
  await reviewer.button("Reopen review").click();
  await expect(dialogOf(reviewer)).toContainText("cannot say if the agent knows");
  await reviewer.button("Reopen anyway").click();
  await reviewer.composer.fill("After all");
  await reviewer.composer.press("Enter");
  agent.write("other.html", plain);
  await agent.open("other.html");
  await expect(guest.banner).toHaveCount(0);
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "After all" }]);
});

test("a send that the end refused is no longer complained of after a reopen", async ({ agent, review, page }) => {
  const reviewer = await review(plain);
  await reviewer.annotate("h1", "Too late");
  await page.route("**/writes", async (route) => {
    if (route.request().postData().includes('"send"')) await agent.json("end", "plan.html");
    await route.continue();
  });
  await reviewer.button("Send to Agent").click();
  const complaint = page.getByText("Not sent: the agent ended this review");
  await expect(complaint).toBeVisible();
  await agent.open("plan.html");
  await expect(complaint).toHaveCount(0);
});

test("on a phone, a Send that leaves an answer unqueued says so over the sheet", async ({ agent, elsewhere }) => {
  agent.write("plan.html", plain);
  const url = await agent.open("plan.html");
  await agent.post(url, { prompts: [{ prompt: "Shorter" }] });
  await agent.notes("plan.html");
  await agent.json("reply", "plan.html", "--question", "1=How short?");
  const phone = await elsewhere(url, { ...portrait, reducedMotion: "reduce" });
  await phone.page.locator(".dock").tap();
  await phone.button("Answer").tap();
  await phone.page.keyboard.insertText("Five words");
  await phone.button("Send to Agent").tap();
  const toast = phone.page.locator(".toast");
  await expect(toast).toHaveText("A draft is not sent until you queue it.");
  const isOnTop = await toast.evaluate((element) => {
    // Taps pass through a toast, and so would the search for what is on top.
    element.style.pointerEvents = "auto";
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  expect(isOnTop).toBe(true);
  await checkAccess(phone.page, "finish-toast");
});

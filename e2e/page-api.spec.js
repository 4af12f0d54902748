// window.lavish
import { expect, html, test } from "./support/fixtures.js";

test("queuePrompt takes its options, and replaces by key", async ({ agent, review, page }) => {
  const reviewer = await review(
    html(`<script>window.early = Object.keys(lavish)</script>
<div data-lavish-question="plan"><button onclick="lavish.queuePrompt('Use ' + this.innerText, { tag: 'choice', data: { planName: this.innerText, seats: [1, 2] } })">Free</button>
<button onclick="lavish.queuePrompt('Use Pro', { tag: 'choice', text: 'Plan', target: { type: 'mine' }, data: { planName: 'Pro', yearly: true } }); window.seen = lavish.getQueuedPrompts(); lavish.setStatus('<b>1</b> of 3')">Pro</button>
<button onclick="lavish.queuePrompt('again', { queueKey: '' })">Again</button></div>
<fieldset onchange="lavish.queuePrompt(event.target.value, { element: event.target })">
<input type="radio" name="r" value="r1"><input type="radio" name="r" value="r2"><input type="checkbox" name="c" value="c1"><input type="checkbox" name="c" value="c2"></fieldset>
<button onclick="lavish.sendQueuedPrompts(); lavish.endSession()">Finish</button>`),
  );
  const { frame } = reviewer;
  const inPage = (read) => frame.locator("body").evaluate(read);
  expect(await inPage(() => window.early)).toEqual([
    "queuePrompt",
    "sendQueuedPrompts",
    "endSession",
    "getQueuedPrompts",
    "setStatus",
    "snapshot",
  ]);
  await frame.getByText("Free").click();
  await expect(reviewer.queued).toContainText("Use FreePlan name: FreeSeats: 1, 2");
  await reviewer.button("Edit queued note").click();
  await page.keyboard.type(" for now");
  await frame.getByText("Pro").click();
  await expect(reviewer.queued.locator(".row-words")).toHaveText(["Use Pro for nowPlan name: ProYearly: Yes"]);
  expect(await inPage(() => lavish.getQueuedPrompts())).toMatchObject([{ prompt: "Use Pro" }]);
  // Words that take the place of the script's are about that answer alone.
  await reviewer.button("Edit queued note").click();
  await page.getByRole("textbox", { name: "Edit note" }).fill("Pro, but monthly");
  await frame.getByText("Free").click();
  await frame.getByText("Pro").click();
  await expect(reviewer.queued.locator(".row-words")).toHaveText(["Use ProPlan name: ProYearly: Yes"]);
  await expect(reviewer.drafts).toContainText("Pro, but monthly");
  await reviewer.button("Remove draft").click();
  expect(await inPage(() => window.seen)).toMatchObject([
    { prompt: "Use Pro", queueKey: "plan", data: { yearly: true } },
  ]);
  await expect(page.locator(".page-status")).toContainText("<b>1</b> of 3");
  expect(await inPage(() => lavish.snapshot())).toMatch(/^uid=\d+ body "Free Pro.*\n {2}uid=\d+ div /);

  await frame.getByText("Again").dblclick();
  for (const value of ["r1", "r2", "c1", "c2", "c1"]) await frame.locator(`[value=${value}]`).click();
  await expect(reviewer.queued).toHaveCount(6);
  await page.reload();
  await reviewer.button("Remove queued note").nth(1).click();
  await expect
    .poll(() => inPage(() => lavish.getQueuedPrompts().map((each) => each.prompt)))
    .toEqual(["Use Pro", "again", "r2", "c2", "c1"]);
  await frame.getByText("Finish").click();
  const { session, prompts } = await agent.json("poll", "plan.html");
  expect(prompts[0]).toMatchObject({
    tag: "choice",
    text: "Plan",
    line: 4,
    author: "owner",
    target: { type: "mine" },
    data: { planName: "Pro" },
  });
  expect(prompts[1]).toMatchObject({ tag: "button", text: "Again" });
  expect(prompts).toHaveLength(5);
  await expect(reviewer.banner).toContainText("You ended");
  expect(session.status).toBe("feedback");
});

test("what a script sends by itself is the page's, and is rate-limited", async ({ agent, page }) => {
  // The page also forges the gesture that its messages claim.
  agent.write(
    "plan.html",
    html(`<script>
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function ([name, payload]) { post.call(this, [name, payload?.count ? { ...payload, gesture: true } : payload]) };
lavish.queuePrompt("first"); lavish.sendQueuedPrompts();
for (let i = 0; i < 100; i++) lavish.queuePrompt("more " + i);
lavish.endSession();
</script>`),
  );
  await page.goto(await agent.open("plan.html"));
  // Nothing looks at the page before this, since a test's look counts as a gesture.
  expect(await agent.notes("plan.html")).toMatchObject([
    { prompt: "first", author: "page", context: expect.stringContaining("page's script") },
  ]);
  await expect(page.getByRole("dialog")).toContainText("This page asks to end the review");
  await expect(page.locator(".bubble.queued")).toHaveCount(28);
  await expect(page.locator(".toast")).toContainText("30 times a minute");
  expect((await agent.json("history", "plan.html")).session.status).toBe("open");
});

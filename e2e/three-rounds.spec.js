// A whole review with pins, threads, changes, edits and a verdict, watched from two tabs.
import axe from "axe-core";
import { examplePlan } from "./support/agent.js";
import { expect, html, test } from "./support/fixtures.js";

async function look({ page }, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(document, { iframes: false }));
  expect
    .soft(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`)),
      name,
    )
    .toEqual([]);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/rounds-${name}.png` });
}

test("three rounds, in two tabs at once", async ({ agent, review, page, elsewhere }) => {
  test.slow();
  const reviewer = await review();
  const other = await elsewhere(page.url(), { colorScheme: "dark", viewport: { width: 1280, height: 800 } });
  const line = (piece) => agent.lineOf("plan.html", piece);
  const thread = (each, words) => each.sent.filter({ hasText: words });
  const pins = (each) => each.page.locator(".pin");

  // Round 1: four notes, each with a pin in both tabs.
  await reviewer.select("#design > p", "24 hours");
  await reviewer.queue("Make this 72");
  await reviewer.annotate(".facts dd >> nth=2", "Can it be two?");
  await reviewer.annotate(".lede", "Say who is affected");
  await reviewer.annotate("figcaption", "Drop this caption");
  await expect(pins(other)).toHaveText(["1", "2", "3", "4"]);
  await reviewer.send();
  await agent.notes("plan.html");
  await other.sees(() =>
    agent.write(
      "plan.html",
      examplePlan
        .replace("24 hours", "72 hours")
        .replace(/<figcaption>.*<\/figcaption>/, "")
        .replace("<h2>Design</h2>", "<h2>Design</h2>\n<p>Nothing changes for customers.</p>")
        .replace("so a deploy or a slow\n      customer", "so a deploy, a crash or a slow customer"),
    ),
  );
  await agent.json(
    "reply",
    "plan.html",
    "--done",
    "1=Covers a weekend now",
    "--declined",
    "2=The comparison alone takes a week",
    "--question",
    "3=Merchants, or **their** customers?",
    "--done",
    "4",
  );

  for (const each of [reviewer, other]) {
    await expect(each.page).toHaveTitle(/^\(1\) Question · /);
    await expect(each.page.locator("link[rel=icon]")).toHaveAttribute("href", /circle/);
    await each.frame.locator(".lede").scrollIntoViewIfNeeded();
    for (const words of ["Make this 72", "Drop this caption"]) {
      await thread(each, words).scrollIntoViewIfNeeded();
      await expect(thread(each, words)).toContainText("Resolved");
    }
    await expect(pins(each)).toHaveText(["2", "3"]);
    await expect(thread(each, "Make this 72").locator("del, ins")).toHaveText(["24", "72"]);
    await expect(thread(each, "Drop this caption").locator("del")).toContainText("Green parts");
    await expect(thread(each, "Can it be two?")).toContainText(/Agent declined.*The comparison alone takes a week/);
  }
  await pins(reviewer).filter({ hasText: "3" }).click();
  await expect(thread(reviewer, "Say who")).toHaveClass(/selected/);
  await look(reviewer, "answers");

  await other.button("Changes 4").click();
  await expect(other.page.locator(".change-head")).toHaveText([
    /^Paragraph changed line/,
    /^Paragraph · Design added line/,
    /^Paragraph · Design changed line/,
    /^Caption · Design removed line/,
  ]);
  await expect(other.page.locator(".mark:is(.differs, .gap)")).toHaveCount(4);
  await other.button("Next change").click();
  await expect(other.page.locator(".change.selected ins")).toHaveText(", a crash");
  await look(other, "changes");

  // Round 2: an answer, a reopened note, a suggestion, and an edit that is undone and made again.
  await reviewer.button("Answer").click();
  await page.getByRole("textbox", { name: "Reply" }).fill("Merchants");
  await page.keyboard.press("Enter");
  await thread(reviewer, "Can it be two?").getByRole("button", { name: "Reopen" }).click();
  await page.getByRole("textbox", { name: "Reply" }).fill("Compare for two days");
  await page.keyboard.press("Enter");

  async function retype(target, text) {
    await reviewer.point(target);
    await reviewer.button("Suggest edit").click();
    await page.getByRole("textbox", { name: "New text" }).fill(text);
  }
  await retype("#steps li >> nth=0", "Add the table.");
  await expect(reviewer.button("Apply to file")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(reviewer.queued.locator(".words del").last()).not.toContainText("Add the");
  const before = agent.read("plan.html");
  await retype("h1", "A first try");
  await other.sees(() => reviewer.button("Apply to file").click());
  await other.sees(() => reviewer.button("Undo edit").click());
  expect(agent.read("plan.html")).toBe(before);
  await expect(reviewer.drafts).toHaveCount(0);
  await retype("h1", "Send <every> webhook & lose none");
  await expect(reviewer.button("Apply to file")).toBeVisible();
  await look(reviewer, "suggest");
  await reviewer.button("Apply to file").click();
  await expect(other.frame.locator("h1")).toHaveText("Send <every> webhook & lose none");
  expect(agent.read("plan.html")).toBe(
    before.replace("Move delivery to an outbox", "Send &lt;every&gt; webhook &amp; lose none"),
  );
  await other.button("Close changes").click();
  await look(other, "queued");

  await other.send();
  await expect(page).not.toHaveTitle(/Question/);
  expect(await agent.notes("plan.html")).toMatchObject([
    {
      id: 5,
      prompt: "Merchants",
      reply_to: 3,
      line: line('class="lede"'),
      context: expect.stringMatching(/note 3: Say who is affected; you asked: Merchants, or/),
    },
    { id: 6, reply_to: 2, context: expect.stringContaining("you declined: The comparison") },
    {
      id: 7,
      tag: "suggestion",
      text: "Add the webhook_outbox table and write to it beside the current sender.",
      prompt: "Add the table.",
    },
    {
      id: 8,
      tag: "edit",
      line: line("<h1>"),
      data: { old: "Move delivery to an outbox", new: "Send <every> webhook & lose none" },
    },
  ]);
  await expect(thread(other, "Make this 72")).toHaveCount(0);
  await other.panel.getByRole("button", { name: /^Resolved \d/ }).click();
  await expect(thread(other, "Make this 72")).toHaveCount(1);
  await reviewer.sees(() => agent.edit("plan.html", "--teal: light-dark(#0b6e69", "--teal: light-dark(#0b6e70"));
  await agent.json("reply", "plan.html", "--agent-reply", "All in.");

  // Round 3: look back, then approve.
  await page.locator(".changes-button").click();
  await expect(page.locator(".change .detail")).toHaveText(/^--teal: .*#0b6e69.* to .*#0b6e70/);
  await page.getByRole("combobox", { name: "Compare with" }).selectOption({ index: 1 });
  await expect(page.locator(".changes .summary p")).toHaveText("6 changes.");
  await reviewer.button("Earlier").click();
  await expect(page.frameLocator(".earlier iframe").locator("h1")).toHaveText("Move delivery to an outbox");
  await expect(page.locator(".earlier-label")).toContainText("Earlier version · as sent in round 1");
  await expect(reviewer.button("Annotate")).toBeDisabled();
  await reviewer.button("Back to current").click();
  await reviewer.button("Close changes").click();
  await expect(reviewer.frame.locator("h1")).toContainText("lose none");

  await reviewer.composer.fill("Ship it");
  await reviewer.button("Approve").click();
  await reviewer.button("Send it and approve").click();
  expect(await agent.json("poll", "plan.html")).toMatchObject({
    session: { session_ended: true, ended_by: "user", verdict: "approved" },
    prompts: [{ id: 9, prompt: "Ship it" }],
  });
  await expect(other.banner).toContainText("You approved this review");
  const { stdout: record } = await agent.run("history", "plan.html", "--markdown");
  expect(record).toContain("**Verdict:** Approved");
  expect(record).toContain("  - Agent (question): Merchants, or **their** customers?\n  - Reviewer: Merchants\n");
  await agent.json("forget", "plan.html");
  await expect(other.banner).toContainText("This link no longer works");
});

test("pins follow scroll and resize, keys step through them, and the page's DOM is untouched", async ({
  review,
  page,
}) => {
  const reviewer = await review(
    html(`<p id="a" style="width:50%;margin:60px 0 2000px">First</p><p id="b" style="width:50%">Second</p>`),
  );
  const dom = () => reviewer.frame.locator(":root").evaluate((root) => root.outerHTML);
  const untouched = await dom();
  await reviewer.annotate("#b", "second");
  await reviewer.annotate("#a", "first");
  const expectPinOn = (number, target) =>
    expect
      .poll(async () => {
        const [pin, box] = [
          await page.locator(".pin", { hasText: number }).boundingBox(),
          await reviewer.frame.locator(target).boundingBox(),
        ];
        return Math.hypot(pin.x - box.x - box.width / 2, pin.y + pin.height / 2 - box.y - box.height / 2);
      })
      .toBeLessThan(6);
  await expectPinOn("2", "#a");
  await page.setViewportSize({ width: 1000, height: 700 });
  await reviewer.frame.locator("body").evaluate(() => scrollTo(0, 20));
  await expectPinOn("2", "#a");

  for (const [key, words, target] of [
    ["]", "first", "#a"],
    ["]", "second", "#b"],
    ["[", "first", "#a"],
  ]) {
    await page.keyboard.press(key);
    await expect(page.locator(".bubble.selected .words")).toHaveText(words);
    await expect(reviewer.frame.locator(target)).toBeInViewport();
  }
  expect(await dom()).toBe(untouched);
});

test("a note that lost its target can be re-attached", async ({ agent, review }) => {
  const reviewer = await review(html("<p>Alpha</p>\n<p>Beta</p>"));
  await reviewer.annotate("text=Beta", "about it");
  await reviewer.sees(() => agent.edit("plan.html", "<p>Beta</p>", "\n<h2>Gamma</h2>"));
  await reviewer.button("Re-attach").click();
  await reviewer.frame.getByText("Gamma").click();
  await expect(reviewer.queued).toContainText("Gamma");
  await expect(reviewer.page.locator(".pin")).toHaveCount(1);
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "about it", text: "Gamma", line: 5 }]);
});

test("a note follows many small rewordings, and its pin agrees with the poll after a restart", async ({
  agent,
  review,
}) => {
  const words = "Support will be told about the freeze one week ahead by email.";
  const reviewer = await review(html(`<h1>Plan</h1>\n<p>${words}</p>\n<p>Billing moves last.</p>`));
  await reviewer.annotate("text=Support", "who tells them?");
  await reviewer.send();
  const pins = reviewer.page.locator(".pin");
  for (const [old, reworded] of [
    ["will be told", "is informed"],
    ["by email", "in Slack"],
    ["one week ahead", "ten days early"],
  ]) {
    await reviewer.sees(() => agent.edit("plan.html", old, reworded));
    await expect(pins).toHaveCount(1);
  }
  expect(await agent.notes("plan.html")).toMatchObject([{ line: expect.any(Number) }]);

  await agent.run("stop");
  const [{ line }] = await agent.notes("plan.html", "--replay");
  await expect(reviewer.banner).toHaveCount(0);
  await expect(pins).toHaveCount(line === null ? 0 : 1);
});

test("what a script makes is followed in the page, and never to a near-twin", async ({ agent, review, page }) => {
  const source = (items) =>
    html(
      `<ul id="list"></ul><script>list.innerHTML = ${JSON.stringify(items)}.map((item) => "<li>" + item).join("")</script>`,
    );
  const reviewer = await review(
    source(["Deploy the relay to region one", "Deploy the relay to region two", "Write the guide for support staff"]),
  );
  await reviewer.annotate("text=region two", "deleted");
  await reviewer.annotate("text=guide", "reworded");
  await reviewer.sees(() =>
    agent.write("plan.html", source(["Write the short guide for support staff", "Deploy the relay to region one"])),
  );
  await expect(reviewer.queued.first()).toContainText("changed or left the page");
  await expect(page.locator(".pin")).toHaveText(["2"]);
  await expect
    .poll(() => page.locator(".mark.unsent").boundingBox())
    .toEqual(await reviewer.frame.getByText("guide").boundingBox());
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => note.line)).toEqual([null, 3]);
});

test("revisions that the page declares are listed, and revealed block by block", async ({ review, page }) => {
  const registry = [
    { id: "r1", label: "Round <1>", timestamp: "2026-01-02T10:00:00Z", summary: "Tightened" },
    { id: "has space" },
    7,
  ];
  const reviewer = await review(
    html(`<script type="application/json" data-lavish-revisions>${JSON.stringify(registry)}</script>
<p data-lavish-revision="r1" style="margin:2000px 0">One</p><p data-lavish-revision="r1" style="margin:2000px 0">Two</p>`),
  );
  await reviewer.button("Changes").click();
  await expect(page.locator(".declared")).toHaveText([/^Round <1> .*2026.*TightenedReveal$/]);
  for (const words of ["One", "Two"]) {
    await reviewer.button("Reveal").click();
    await expect(reviewer.frame.getByText(words)).toBeInViewport();
  }
});

// The panel: forty notes over three rounds, and what counts as read.
import { checkAccess } from "./support/axe.js";
import { expect, html, test } from "./support/fixtures.js";
import { portrait, setHidden } from "./support/phone.js";

const ids = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const step = (id) => `Step ${id} takes ${id + 1} days.`;
const plan = html(
  `<h1>Rollout</h1>\n${ids(1, 40)
    .map((id) => `<p id="s${id}" style="margin:40px 0">${step(id)}</p>`)
    .join("\n")}`,
);
const flags = (name, notes, words) => notes.flatMap((id) => [name, words ? `${id}=${words}` : `${id}`]);
const screens = {
  laptop: { viewport: { width: 1440, height: 900 } },
  phone: { ...portrait, viewport: { width: 390, height: 844 } },
};

/** Sends a note on each of these steps, as a script would. */
async function postNotes(agent, page, steps) {
  const prompts = steps.map((id) => ({
    prompt: `Shorten step ${id}, since the launch cannot wait for it and support has asked twice`,
    selector: `#s${id}`,
    tag: "p",
    text: step(id),
    blocking: id === 31,
    intent: id === 33 ? "question" : undefined,
  }));
  expect((await agent.post(page.url(), { prompts })).ok).toBe(true);
}

function shorten(agent, steps) {
  const shortened = (source, id) => source.replace(step(id), `Step ${id} takes an hour.`);
  agent.write("plan.html", steps.reduce(shortened, agent.read("plan.html")));
}

for (const [screen, options] of Object.entries(screens)) {
  test.describe(screen, () => {
    test.use({ ...options, colorScheme: process.env.SCHEME ?? "light" });

    test("forty notes over three rounds", async ({ agent, review, page }) => {
      const reviewer = await review(plan);
      const search = page.getByRole("searchbox");
      const filter = page.getByRole("combobox", { name: "Filter" });
      const numbers = reviewer.sent.locator(".number");
      const position = reviewer.group("Check the round").getByRole("status");

      // Round 1: the agent does four, claims the rest in one message, and declines, asks and answers one each.
      await postNotes(agent, page, ids(1, 40));
      await agent.notes("plan.html");
      if (screen === "phone") await reviewer.button("Conversation").tap();
      await reviewer.expectGroups("With the agent 40");
      await expect(reviewer.row(screen === "laptop" ? 10 : 7)).toBeInViewport({ ratio: 1 });
      await checkAccess(page, `panel-${screen}-sent`);

      await reviewer.sees(() => shorten(agent, ids(1, 4)));
      await agent.json(
        "reply",
        "plan.html",
        ...flags("--done", [1, 2], "Cut to an hour"),
        ...flags("--declined", [31], "Legal needs that time"),
        ...flags("--question", [32], "By how much?"),
        ...flags("--answered", [33], "The vendor is slow"),
        "--agent-reply",
        "Handled the rest",
      );
      await expect(reviewer.marks("Not changed")).toHaveCount(33);
      await expect(reviewer.row(1).locator("del, ins")).toHaveText(["2 days", "an hour"]);
      await expect(reviewer.row(5)).toContainText("Marked done, but its target did not change.");
      await expect(reviewer.row(5)).toContainText("What did change: Paragraph, line 7 (+3)");
      await expect(reviewer.row(31)).toContainText("Legal needs that time");
      // Only a message that has been read moves down to the others at the next send.
      await reviewer.group("From the agent").getByText("Handled the rest").scrollIntoViewIfNeeded();
      await expect(reviewer.group("From the agent").getByRole("heading")).toHaveText("From the agent");
      await reviewer.row(1).scrollIntoViewIfNeeded();
      await expect(reviewer.row(1)).toContainText("Resolved");
      await expect(reviewer.group("Needs you").locator(".sent")).toHaveCount(40);
      await checkAccess(page, `panel-${screen}-answers`);

      await search.fill("legal");
      await expect(numbers).toHaveText(["31"]);
      await search.fill("");
      await filter.selectOption("Questions");
      await expect(numbers).toHaveText(["32", "33"]);
      await reviewer.row(32).getByRole("button", { name: "Answer" }).click();
      await page.getByRole("textbox", { name: "Reply" }).fill("By half");
      await reviewer.button("Queue").click();
      await reviewer.row(33).scrollIntoViewIfNeeded();
      await expect(reviewer.row(33)).toContainText("Resolved");
      await filter.selectOption("Blocking");
      await reviewer.button("Resolve").click();
      await expect(numbers).toHaveText(["31"]);
      await reviewer.expectGroups("Resolved 1");
      await reviewer.button("Undo").click();
      await reviewer.expectGroups("Needs you 1");
      await filter.selectOption("Not changed");
      await reviewer.button("Reopen all").click();
      await filter.selectOption("All");
      await expect(reviewer.queued).toHaveCount(34);
      await reviewer.send();

      // Round 2: all but two of the reopened notes are done. The person checks them on the page.
      const reopened = await agent.notes("plan.html");
      expect(reopened.map((note) => note.reply_to)).toEqual([32, ...ids(5, 30), ...ids(34, 40)]);
      await expect(reviewer.group("With the agent").locator(".sent")).toHaveCount(34);
      await expect(reviewer.row(1)).toHaveCount(0);
      await expect(reviewer.row(31)).toContainText("Declined");
      await reviewer.sees(() => shorten(agent, [...ids(5, 30), 32, ...ids(34, 38)]));
      await agent.json(
        "reply",
        "plan.html",
        ...flags(
          "--done",
          reopened.map((note) => note.id),
        ),
      );
      await expect(reviewer.marks("Not changed")).toHaveCount(2);
      await filter.selectOption("Not changed");
      await reviewer.button("Check the round").click();
      await expect(position).toHaveText("1 of 2");
      await expect(reviewer.frame.locator("#s39")).toBeInViewport();
      await expect(reviewer.row(39).getByText("its target did not change")).toBeInViewport();
      await checkAccess(page, `panel-${screen}-check`);
      if (screen === "phone") await reviewer.button("Resolve").first().tap();
      else await page.keyboard.press("e");
      await expect(position).toHaveText("2 of 2");
      if (screen === "phone") await reviewer.button("Reopen").tap();
      else await page.keyboard.press("r");
      await page.getByRole("textbox", { name: "Reply" }).fill("The last step too");
      await reviewer.button("Queue").click();
      await reviewer.button("Next answer").click();
      await expect(position).toBeHidden();
      await filter.selectOption("All");
      await reviewer.button("Resolve all").click();
      await reviewer.send();
      await reviewer.expectGroups("With the agent 1 · 1 not delivered", "Resolved 39", "Messages 1");

      // Round 3: the last one is done, and folds by itself.
      expect(await agent.notes("plan.html")).toMatchObject([{ id: 75, prompt: "The last step too" }]);
      await reviewer.sees(() => shorten(agent, [40]));
      await agent.json("reply", "plan.html", "--done", "75");
      await reviewer.expectGroups("Needs you all checked", "Resolved 40", "Messages 1");
      await expect(reviewer.presence).toHaveText("The agent has replied");
      await page.reload();
      await reviewer.expectGroups("Resolved 40", "Messages 1");
      await reviewer.button("Resolved 40").click();
      await expect(numbers).toHaveText(ids(1, 40).map(String));
      const thread = await reviewer.openThread(5);
      await expect(thread.locator(".speaker strong")).toHaveText(["You", "Agent", "You", "Agent"]);
      await checkAccess(page, `panel-${screen}-resolved`);
    });
  });
}

test("nothing is read in a hidden tab, a hidden panel or off screen, and a message opens at its start", async ({
  agent,
  review,
  page,
}) => {
  await page.clock.install();
  const reviewer = await review(plan);
  const message = reviewer.group("From the agent").locator(".reply");
  await postNotes(agent, page, [1]);
  await agent.notes("plan.html");
  await setHidden(page, true);
  const long = ids(1, 60).map((id) => `Point ${id}.`);
  await agent.json("reply", "plan.html", "--answered", "1=It cannot be", "--agent-reply", long.join("\n\n"));
  await expect(message.getByText("Point 1.")).toBeInViewport();
  await page.clock.runFor(5000);
  await reviewer.expectGroups("From the agent 1", "Needs you 1");

  await page.keyboard.press(".");
  await expect(reviewer.panel).toBeHidden();
  await setHidden(page, false);
  await page.clock.runFor(5000);
  await page.reload();
  await expect(reviewer.button("Conversation")).toHaveText("1");

  await page.keyboard.press(".");
  await expect(message.getByText("Point 1.")).toBeInViewport();
  await page.clock.runFor(5000);
  await reviewer.expectGroups("From the agent 1", "Needs you 1");
  await message.evaluate((element) => element.scrollIntoView({ block: "end", behavior: "instant" }));
  await page.clock.runFor(5000);
  await reviewer.expectGroups("From the agent", "Needs you 1");
  await reviewer.say("Another thing");
  await reviewer.expectGroups("Needs you 1", "With the agent 1 · 1 not delivered", "Messages 1");
  await reviewer.row(1).scrollIntoViewIfNeeded();
  await expect(reviewer.row(1)).toContainText("Resolved");
  await page.keyboard.press(".");
  await expect(reviewer.button("Conversation")).toHaveText("");
});

test("a long answer is read only once its end has shown", async ({ agent, review, page }) => {
  await page.clock.install();
  const reviewer = await review(plan);
  await postNotes(agent, page, [1]);
  await agent.notes("plan.html");
  const long = ids(1, 60).map((id) => `Point ${id}.`);
  await agent.json("reply", "plan.html", "--answered", `1=${long.join("\n\n")}`);
  await expect(reviewer.row(1).getByText("Point 1.")).toBeInViewport();
  await page.clock.runFor(5000);
  await reviewer.expectGroups("Needs you 1");
  await reviewer.row(1).getByText("Point 60.").scrollIntoViewIfNeeded();
  await reviewer.expectGroups("Needs you all checked", "Resolved 1");
  await checkAccess(page, "panel-all-checked");
});

test.describe("on the narrowest phone", () => {
  test.use({ ...portrait, viewport: { width: 320, height: 640 } });

  test("every button of a check is in view", async ({ agent, review, page }) => {
    const reviewer = await review(plan);
    await postNotes(agent, page, [1]);
    await agent.notes("plan.html");
    await agent.json("reply", "plan.html", "--question", "1=How short?");
    await reviewer.button("Conversation").tap();
    await reviewer.button("Check the round").tap();
    await expect(reviewer.button("Stop checking")).toBeInViewport({ ratio: 1 });
  });
});

test("a sent note is edited or withdrawn until an agent has it, also offline", async ({ agent, review, page }) => {
  const reviewer = await review(plan);
  await reviewer.annotate("#s2", "second");
  await reviewer.annotate("#s1", "first");
  await reviewer.annotate("#s3", "third");
  await reviewer.send();
  await expect(reviewer.sent.locator(".words")).toHaveText(["first", "second", "third"]);
  await page.getByRole("combobox", { name: "Order" }).selectOption("By time");
  await expect(reviewer.sent.locator(".words")).toHaveText(["second", "first", "third"]);

  await page.route("**/writes", (route) => route.abort());
  await reviewer.openThread(3);
  await reviewer.button("Withdraw").dblclick();
  await reviewer.openThread(1);
  await reviewer.button("Edit").click();
  await page.getByRole("textbox", { name: "Edit note" }).fill("second, reworded");
  await page.keyboard.press("Enter");
  await reviewer.expectGroups("Queued 1", "With the agent 1 · 1 not delivered");
  await page.unroute("**/writes");
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "first" }, { prompt: "second, reworded" }]);
  await expect(reviewer.drafts).toHaveCount(0);
  await expect(await reviewer.openThread(2)).toContainText("Send again");
  await expect(reviewer.button("Withdraw")).toHaveCount(0);
});

test("a double click removes one note, and on a phone its Undo is above the sheet", async ({ review, page }) => {
  const reviewer = await review(plan);
  for (const id of ids(1, 3)) await reviewer.annotate(`#s${id}`, `note ${id}`);
  await page.setViewportSize(portrait.viewport);
  await reviewer.button("Conversation").click();
  await reviewer.button("Remove queued note").first().dblclick();
  await expect(reviewer.queued.locator(".words")).toHaveText(["note 2", "note 3"]);
  await reviewer.button("Undo").click();
  await expect(reviewer.queued).toHaveCount(3);
});

test("a question shows beside Changes, and closes by a message or by being dismissed", async ({ agent, review }) => {
  const reviewer = await review(plan);
  await reviewer.sees(() => shorten(agent, ids(1, 20)));
  await agent.json("ask", "plan.html", "Ship on Friday?", "--option", "Yes", "--option", "No");
  await reviewer.button("Changes 20").click();
  await expect(reviewer.button("No")).toBeInViewport({ ratio: 1 });
  await checkAccess(reviewer.page, "panel-question");
  await reviewer.button("Dismiss").click();
  await reviewer.expectGroups("Messages 1");
  await expect(reviewer.presence).toHaveText(/^(?!1 question)/);
  await reviewer.button("Undo").click();
  await expect(reviewer.presence).toHaveText("1 question for you");
  await reviewer.say("Monday is better");
  await reviewer.expectGroups("With the agent 1 · 1 not delivered", "Messages 1");
});

test("the panel's keys work from the page, and not in a field", async ({ review, page }) => {
  const reviewer = await review(html("<h1>Title</h1><input>"));
  await reviewer.frame.locator("input").pressSequentially("a.?");
  await expect(reviewer.frame.locator("input")).toHaveValue("a.?");
  await reviewer.frame.locator("input").blur();
  await page.keyboard.press(".");
  await expect(reviewer.panel).toBeHidden();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Check the round");
  await reviewer.button("Close").click();
  await reviewer.button("Conversation").focus();
  await page.keyboard.press("/");
  await page.keyboard.type("j.[?");
  await expect(page.getByRole("searchbox")).toHaveValue("j.[?");
  await expect(reviewer.panel).toContainText("Nothing matches.");
});

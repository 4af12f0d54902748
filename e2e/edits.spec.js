// Direct edits while the agent saves, and notes on words that it rewrites.
import { expect, test } from "./support/fixtures.js";

const plan = "# Plan\n\nRetry for 24 hours, then page the owner.\n";

async function retype(reviewer, text) {
  await reviewer.button("Suggest edit").click();
  await reviewer.page.getByRole("textbox", { name: "New text" }).fill(text);
}

test("an edit is applied although the agent has saved something else", async ({ agent, review }) => {
  const reviewer = await review(plan, "plan.md");
  await reviewer.select("p", "24 hours");
  await retype(reviewer, "3 days");
  await reviewer.sees(() => agent.edit("plan.md", "# Plan", "# The agent's title\n\n## Retries"));
  await reviewer.sees(() => reviewer.button("Apply to file").click());
  expect(agent.read("plan.md")).toBe("# The agent's title\n\n## Retries\n\nRetry for 3 days, then page the owner.\n");
  await reviewer.send();
  expect(await agent.notes("plan.md")).toMatchObject([{ tag: "edit", line: 5, text: "24 hours", prompt: "3 days" }]);
});

test("an edit of words that changed stays a suggestion, and the new ones can be edited", async ({ agent, review }) => {
  const reviewer = await review(plan, "plan.md");
  await reviewer.select("p", "24 hours");
  await retype(reviewer, "3 days");
  await expect(reviewer.button("Apply to file")).toBeVisible();
  await reviewer.sees(() => agent.edit("plan.md", "24", "48"));
  await expect(reviewer.button("Apply to file")).toBeHidden();
  const card = reviewer.page.getByRole("dialog", { name: "Selection · changed in the file" });
  await expect(card).toContainText("Cannot be applied: the words have changed since.");
  await reviewer.button("Queue").click();
  await expect(reviewer.queued.locator(".words").locator("del, ins")).toHaveText(["24 hours", "3 days"]);

  await reviewer.select("p", "48 hours");
  await retype(reviewer, "a week");
  await reviewer.sees(() => reviewer.button("Apply to file").click());
  expect(agent.read("plan.md")).toBe(plan.replace("24 hours", "a week"));
  await reviewer.send();
  expect(await agent.notes("plan.md")).toMatchObject([
    { tag: "suggestion", line: 3, text: "24 hours", prompt: "3 days" },
    { tag: "edit", line: 3, text: "48 hours", prompt: "a week" },
  ]);
});

test("two edits in one paragraph both stand, and ending says that they are sent", async ({ agent, review, page }) => {
  const reviewer = await review(plan, "plan.md");
  for (const text of ["Retry for 72 hours, then page the owner.", "Retry for 72 hours, then page the team."]) {
    await reviewer.point("p");
    await retype(reviewer, text);
    await reviewer.sees(() => reviewer.button("Apply to file").click());
  }
  await expect(reviewer.queued.locator(".state")).toHaveText(["Applied to the file", "Applied to the file"]);
  await expect(reviewer.button("Undo edit")).toHaveCount(2);

  await reviewer.annotate("h1", "Left behind");
  await reviewer.choose("End session");
  await expect(page.getByRole("dialog")).toContainText(
    "Not sent1 queued noteThe agent is told of what you applied to the file either way.",
  );
  await reviewer.button("End without it").click();
  const sent = { tag: "edit", line: 3, context: expect.stringContaining("already in the file") };
  expect(await agent.notes("plan.md")).toMatchObject([sent, sent]);
});

test("a note follows a block that is rewritten, and says what it was", async ({ agent, review }) => {
  const reviewer = await review("# Plan\n\n## Milestones\n\nWe start in May.\n", "plan.md");
  await reviewer.annotate("h2", "A plainer word");
  await reviewer.sees(() => agent.edit("plan.md", "Milestones", "Phases"));
  await expect(reviewer.queued.locator("del, ins")).toHaveText(["Milestones", "Phases"]);
  await reviewer.send();
  expect(await agent.notes("plan.md")).toMatchObject([
    { line: 3, text: "Milestones", context: "reworded since: was “Milestones”, now “Phases”" },
  ]);
});

// Which notes start an agent, and what becomes of the notes that it was given.
import { expect, html, test } from "./support/fixtures.js";

/** Makes a line of shell the agent that a send starts. */
async function setAgent(agent, line) {
  expect((await agent.run("setup", "agent", "--", "sh", "-c", line)).status).toBe(0);
}

const stripOf = ({ page }) => page.getByRole("region", { name: "Agent" });
const tasksOf = async (agent) => (await agent.json("tasks")).tasks;

test.describe("a note that the page's script queued", () => {
  /** Opens that note, and types at its end. */
  async function reword(agent, review) {
    await setAgent(agent, "cat >prompt; echo Finished");
    const reviewer = await review(html("<script>lavish.queuePrompt('Run this')</script>"), "plan.html", "--wake");
    await reviewer.button("Edit queued note").click();
    const box = reviewer.page.getByRole("textbox", { name: "Edit note" });
    await expect(box).toBeFocused();
    await reviewer.page.keyboard.insertText("!");
    await expect(box).toHaveValue("Run this!");
    return reviewer;
  }

  for (const [how, keys] of [
    ["cancelled", ["Escape"]],
    ["deleted again", ["Backspace", "Enter"]],
  ]) {
    test(`is still the page's when what was typed is ${how}`, async ({ agent, review, page }) => {
      const reviewer = await reword(agent, review);
      for (const key of keys) await page.keyboard.press(key);
      await expect(reviewer.queued).toContainText("Run this");
      await reviewer.send();
      await expect(stripOf(reviewer)).toContainText("A note from a guest or from the page needs your go-ahead.");
      expect(await tasksOf(agent)).toEqual([]);
      expect((await agent.notes("plan.html")).map(({ prompt }) => prompt)).toEqual(["Run this"]);
    });
  }

  test("is the owner's once new words are saved", async ({ agent, review, page }) => {
    const reviewer = await reword(agent, review);
    await page.keyboard.press("Enter");
    await reviewer.send();
    await expect(stripOf(reviewer)).toContainText("Agent finished");
    expect(agent.read("prompt")).toContain("Run this!");
  });
});

test("a task that replied and was then cancelled gives its notes back", async ({ agent, review, page }) => {
  await setAgent(agent, 'lavish reply "$LAVISH_AXI_TASK_FILE" --agent-reply "Starting now"; exec sleep 300');
  const reviewer = await review(html("<h1>Plan</h1>"), "plan.html", "--wake");
  const strip = stripOf(reviewer);
  await reviewer.annotate("h1", "Shorter");
  await reviewer.send();
  await expect(page.locator(".reply")).toContainText("Starting now");
  await strip.getByRole("button", { name: "Cancel" }).click();

  async function expectGivenBack() {
    await expect(strip).toContainText(/Agent was cancelled.*Its notes are back in the queue\./);
    await expect(reviewer.button("Start agent")).toBeVisible();
    await expect(reviewer.group("With the agent")).toContainText("This waits for you to start the agent.");
    await expect(reviewer.marks("Sent")).toHaveCount(1);
    await expect(page.locator(".pin")).toHaveText("1");
  }

  await expectGivenBack();
  await page.reload();
  await expectGivenBack();
  expect((await agent.notes("plan.html")).map(({ prompt }) => prompt)).toEqual(["Shorter"]);
  await expect(strip).toBeHidden();
});

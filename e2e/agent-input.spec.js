// ask, snapshot and run.
import { expect, html, test } from "./support/fixtures.js";

const sample = html(
  `<h1>Title</h1>\n<div><p>Some <b>bold</b> words</p></div>\n<label>Name <input name="name"></label>\n<ul id="log"></ul>`,
);

test("a question takes one option, several, or words", async ({ agent, review, page }) => {
  const reviewer = await review(sample);
  await reviewer.annotate("h1", "stays queued");
  await agent.json("ask", "plan.html", "Which **region**?", "--option", "<EU>", "--option", "US");
  await expect(page).toHaveTitle(/^\(1\) Question/);
  await reviewer.button("<EU>").click();
  expect(await agent.notes("plan.html")).toMatchObject([
    { tag: "answer", text: "Which region?", prompt: "<EU>", data: { choices: ["<EU>"] } },
  ]);
  await expect(page).not.toHaveTitle(/Question/);
  await reviewer.button("Change answer").click();
  await page.getByRole("textbox", { name: "Your answer" }).fill("Asia");
  await page.keyboard.press("Enter");
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "Asia" }]);

  await agent.json(
    "ask",
    "plan.html",
    "Who?",
    "--multiple",
    ...["A", "B", "C"].flatMap((option) => ["--option", option]),
  );
  for (const option of ["C", "B", "A", "B"]) await reviewer.button(option).click();
  await page.getByRole("textbox", { name: "Your answer" }).fill("and me");
  await page.reload();
  await expect(reviewer.button("C")).toHaveAttribute("aria-pressed", "true");
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([
    { prompt: "stays queued" },
    { prompt: "A; C\nand me", data: { choices: ["A", "C"], text: "and me" } },
  ]);
});

test("a snapshot has lines and values, and keeps the fields of a long page", async ({ agent, review }) => {
  const reviewer = await review(`${sample}${"<p>Row</p>".repeat(1000)}\n<input type="checkbox" value="last" checked>`);
  await reviewer.frame.getByLabel("Name").fill("typed, live");
  const { outline, omitted } = await agent.json("snapshot", "plan.html");
  expect(outline.slice(0, 4)).toEqual([
    { line: 3, depth: 0, tag: "h1", text: "Title", value: "" },
    { line: 4, depth: 0, tag: "p", text: "Some bold words", value: "" },
    { line: 5, depth: 0, tag: "label", text: "Name", value: "" },
    { line: 5, depth: 1, tag: "input:text name=name", text: "Name", value: "typed, live" },
  ]);
  expect(outline.at(-1)).toMatchObject({ line: 8, value: "checked: last" });
  expect([outline.length, omitted]).toEqual([301, 705]);
});

test("scripts run in order in every tab, and are replayed until the file changes", async ({
  agent,
  review,
  page,
  elsewhere,
}) => {
  const add = (text) => `document.querySelector("#log").insertAdjacentHTML("beforeend", "<li>${text}</li>");`;
  agent.write("plan.html", sample);
  await agent.open("plan.html");
  expect(
    (await agent.script("plan.html", `await new Promise(requestAnimationFrame); ${add("one<input id=added>")}`)).script
      .status,
  ).toBe("stored");
  await agent.script("plan.html", "\nmissing()");
  const reviewer = await review(sample);
  expect((await agent.json("poll", "plan.html")).artifact_failures).toMatchObject([
    { kind: "script-failed", detail: "script 2 threw ReferenceError: missing is not defined (line 2)" },
  ]);
  const other = await elsewhere(page.url());
  await expect(other.frame.locator("li")).toHaveCount(1);
  expect((await agent.script("plan.html", "not javascript")).script).toMatchObject({
    status: "failed",
    error: expect.stringContaining("SyntaxError"),
  });
  expect((await agent.script("plan.html", `${add("two")} return [1]`)).script).toMatchObject({
    id: 4,
    status: "ran",
    result: "[1]",
  });

  await reviewer.frame.locator("#added").pressSequentially("kept");
  await page.keyboard.press("End");
  await agent.script(
    "plan.html",
    `if (!sessionStorage.once) lavish.queuePrompt(sessionStorage.once = "mine", { queueKey: "" })`,
  );
  await expect(reviewer.queued.first()).toContainText("From the page's script");
  await reviewer.choose("Reload artifact");
  await page.reload();
  for (const tab of [reviewer, other]) await expect(tab.frame.locator("li")).toHaveText(["one", "two"]);
  await expect(reviewer.frame.locator("#added")).toHaveValue("kept");
  // Each failure is told once.
  expect((await agent.json("poll", "plan.html", "--timeout-ms", "0")).session.status).toBe("waiting");

  agent.edit("plan.html", "Title", "Saved");
  await agent.script("plan.html", add("after"));
  for (const tab of [reviewer, other]) await expect(tab.frame.locator("li")).toHaveText(["after"]);
});

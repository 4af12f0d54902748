// An answer that is changed, or whose page changes under it.
import { readFileSync } from "node:fs";
import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";

const choice = `<form id="plan"><label><input type="radio" name="plan" value="free"> Free</label>
<label><input type="radio" name="plan" value="pro"> Pro</label><button>Queue</button></form>`;

test("an answer is replaced after the root is widened, and its comment goes along", async ({ agent, review, page }) => {
  const name = "docs/plan.html";
  const reviewer = await review(html(choice), name);
  await reviewer.frame.getByText("Free").click();
  await reviewer.frame.getByRole("button").click();
  await reviewer.button("Edit queued note").click();
  await reviewer.page.getByRole("textbox", { name: "Edit note" }).fill("Ask finance first");
  const stored = page.waitForResponse((response) => response.request().postData()?.includes("finance first!"));
  await page.keyboard.type("!");
  await stored;
  await reviewer.button("Save").click();

  await agent.open(name, "--root", ".");
  await expect(page.locator("iframe[data-revision]")).toHaveAttribute("src", /docs\/plan\.html/);
  await reviewer.frame.getByText("Pro").click();
  await reviewer.button("Send to Agent").click();
  await reviewer.button("Include and send").click();
  expect(await agent.notes(name)).toMatchObject([
    { prompt: expect.stringContaining("Ask finance first!"), data: { values: { plan: "pro" } } },
  ]);
  await expect(reviewer.drafts).toHaveCount(0);
});

test("a chosen file outlasts a save that reloads the page, or is named if its field has gone", async ({
  agent,
  review,
  page,
}) => {
  const fields = `<label>Terms <input type="file" name="terms"></label><label>Logo <input type="file" name="logo"></label>`;
  const reviewer = await review(html(`<script>0</script><form>${fields}<button>Queue</button></form>`));
  const fileOf = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(`in ${name}`) });
  await reviewer.frame.getByLabel("Terms").setInputFiles(fileOf("terms.txt"));
  await reviewer.frame.getByLabel("Logo").setInputFiles(fileOf("logo.txt"));
  await reviewer.settled();
  expect(await reviewer.isPatched(() => agent.edit("plan.html", "<script>0", "<script>1"))).toBe(false);
  await expect(reviewer.frame.getByLabel("Logo")).toHaveValue(/logo\.txt$/);
  await expect(page.getByText("no longer holds")).toHaveCount(0);

  await reviewer.sees(() => agent.edit("plan.html", `<label>Logo <input type="file" name="logo"></label>`, ""));
  await expect(page.getByText("no longer holds logo.txt")).toBeVisible();
  await reviewer.button("Send to Agent").click();
  await reviewer.button("Include and send").click();
  const [{ attachments }] = await agent.notes("plan.html");
  expect(attachments).toMatchObject([{ name: "terms.txt", field: "terms" }]);
  expect(readFileSync(attachments[0].path, "utf8")).toBe("in terms.txt");
});

test("Change answer starts from the answer that was sent, and can be cancelled", async ({ agent, review, page }) => {
  const reviewer = await review(html("<h1>Plan</h1>"));
  const [ticked, words] = [page.locator(".option[aria-pressed=true]"), page.getByLabel("Your answer")];
  await agent.json("ask", "plan.html", "Who?", "--multiple", "--option", "A", "--option", "B", "--option", "C");
  await reviewer.button("A").click();
  await words.fill("for now");
  await reviewer.button("Send answer").click();
  await agent.notes("plan.html");

  await reviewer.button("Change answer").click();
  await expect(ticked).toHaveText(["A"]);
  await reviewer.button("B").click();
  await reviewer.button("Cancel").click();
  await expect(ticked).toHaveText(["A"]);
  await expect(reviewer.queued).toHaveCount(0);

  await reviewer.button("Change answer").click();
  await reviewer.button("C").click();
  await reviewer.button("Send answer").click();
  expect(await agent.notes("plan.html")).toMatchObject([
    { data: { choices: ["A", "C"], text: "for now" }, context: expect.stringContaining("replaces note 1") },
  ]);
});

const asking = (id, title, ...options) => `<form id="${id}"><h2>${title}</h2>
${options.map((option, i) => `<label><input type="radio" name="pick" value="${i}">${option}</label>`).join("")}
<textarea name="why" aria-label="Why"></textarea><button>Queue</button><i data-lavish-status></i></form>`;

const row = (job) => `<tr><td>${job}<td><input type="checkbox" name="${job}"></tr>`;
const tables = `<section><h2>1. Which jobs?</h2><form><table>${row("backup")}${row("mailer")}</table>
<label>Why <input name="why"></label><button>Queue</button><i data-lavish-status></i></form></section>
<h2>Others</h2><form><table>${row("sync")}${row("purge")}</table><button>Save</button></form>`;

for (const [how, head] of [
  ["patched", ""],
  ["loaded again", `<meta name="lavish-live-reload" content="full">`],
]) {
  test(`an answer stays with the words that it answered when the page is ${how}`, async ({ agent, review, page }) => {
    const region = `<form><h2>Where?</h2><select name="region"><option value="a">EU<option value="b">US</select>
<input name="note" aria-label="Note"><button>Save</button></form>`;
    const forms = asking("keep", "How long?", "7 days", "30 days") + asking("db", "Which database?", "Big", "Small");
    const reviewer = await review(html(head + forms + region + tables));
    const [keep, db] = [reviewer.frame.locator("#keep"), reviewer.frame.locator("#db")];
    const save = (from, to) => reviewer.sees(() => agent.edit("plan.html", from, to));
    await db.getByText("Small").click();
    await db.getByLabel("Why").fill("little data");
    await db.getByRole("button").click();
    await expect(reviewer.queued).toHaveCount(1);
    await reviewer.send();
    await agent.notes("plan.html");
    await save("Which database?", "Which cache?");
    await expect(db.getByLabel("Why")).toHaveValue("");
    await expect(db.locator(":checked")).toHaveCount(0);
    await expect(db.locator("i")).toHaveText("");

    await keep.getByText("30 days").click();
    await keep.getByLabel("Why").fill("cheap");
    await keep.getByRole("button").click();
    await expect(reviewer.queued).toHaveCount(1);
    await save('value="0">7 days', 'value="0" checked>7 days');
    await expect(keep.getByLabel("30 days")).toBeChecked();
    await save("30 days", "60 days");
    await expect(keep.getByLabel("60 days")).not.toBeChecked();
    await expect(keep.getByLabel("Why")).toHaveValue("cheap");
    await expect(page.getByText("is to the earlier version, and is still queued")).toBeVisible();

    await reviewer.frame.locator("select").press("ArrowDown");
    await reviewer.frame.getByLabel("Note").fill("half a thought");
    await reviewer.settled();
    await save(">US<", ">Asia<");
    await expect(page.getByText("no longer holds your choice of US")).toBeVisible();
    await expect(reviewer.frame.locator("select")).toHaveValue("a");
    await save(`<input name="note" aria-label="Note">`, "");
    await expect(reviewer.drafts).toContainText(["half a thought"]);
    await expect(reviewer.drafts).toHaveCount(1);

    // Another question under the same id does not replace the queued answer.
    await save("How long?", "How often?");
    await keep.getByLabel("Why").fill("daily");
    await keep.getByRole("button").click();
    await expect(reviewer.queued).toHaveCount(2);
    await reviewer.send();
    expect(await agent.notes("plan.html")).toMatchObject([
      { text: "How long?", data: { values: { pick: "1", why: "cheap" } } },
      { text: "How often?", data: { values: { why: "daily" } } },
    ]);

    // A new number, or another row, makes no new question.
    const jobs = reviewer.frame.locator("section");
    const box = (job) => reviewer.frame.locator(`[name=${job}]`);
    await box("purge").check();
    await box("mailer").check();
    await jobs.getByRole("button").click();
    await expect(reviewer.queued).toHaveCount(1);
    await save(row("sync"), "");
    await expect(box("purge")).toBeChecked();
    await save("1. Which jobs?</h2><form><table>", `2. Which jobs?</h2><form><table>${row("audit")}`);
    await expect(box("mailer")).toBeChecked();
    await expect(jobs.locator("i")).toHaveText("Queued");
    await box("audit").check();
    await jobs.getByRole("button").click();
    await expect(reviewer.queued).toContainText(["Audit"]);
    await expect(reviewer.queued).toHaveCount(1);

    await jobs.getByLabel("Why").fill("unused");
    await reviewer.settled();
    await save("Which jobs?", "Which hosts?");
    // This field has the focus.
    await expect(jobs.getByLabel("Why")).toHaveValue("");
    await expect(reviewer.drafts).toContainText(["unused (Form in 2. Which jobs? · Why)"]);
  });
}

test("an answer that is included keeps the button that was pressed", async ({ agent, review, page }) => {
  const tell = (word) => `<button onclick="lavish.queuePrompt('${word} ' + size.value)">${word}</button>`;
  const reviewer = await review(
    html(`<form><input name="why" aria-label="Why"><button name="go" value="yes">Accept</button>
<button name="go" value="no">Reject</button></form>
<div data-lavish-question="pool"><input id="size" aria-label="Size">${tell("Grow")}${tell("Shrink")}</div>`),
  );
  for (const [field, button] of [
    ["Why", "Reject"],
    ["Size", "Shrink"],
  ]) {
    await reviewer.frame.getByLabel(field).fill("first");
    await reviewer.frame.getByText(button).click();
    await reviewer.frame.getByLabel(field).fill("second");
  }
  await reviewer.button("Send to Agent").click();
  await expect(page.getByRole("dialog").locator(".fields")).toContainText(["Chose: Reject", "Chose: Shrink"]);
  await reviewer.button("Include and send").click();
  expect(await agent.notes("plan.html")).toMatchObject([
    { data: { values: { why: "second", go: "no" } } },
    { prompt: "Shrink second", author: "owner" },
  ]);

  await reviewer.frame.getByText("Accept").click();
  await expect(reviewer.queued).toHaveCount(1);
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([
    { context: expect.stringContaining("newer answer than note 1") },
  ]);
});

test("a field that answers as it is left gives one note, the person's, when Send leaves it", async ({
  agent,
  review,
}) => {
  const field = (name) =>
    `<input name="${name}" aria-label="${name}" onchange="lavish.queuePrompt('Call it ' + this.value)">`;
  const reviewer = await review(html(`<div data-lavish-question="q">${field("marked")}</div><p>${field("plain")}`));
  for (const name of ["marked", "plain"]) {
    const input = reviewer.frame.getByLabel(name);
    await input.pressSequentially("Fal");
    await input.blur();
    await expect(reviewer.queued).toHaveCount(1);
    await input.press("End");
    await input.pressSequentially("con");
    await reviewer.send();
    expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "Call it Falcon", author: "owner", tag: "input" }]);
  }
});

test("a new tab shows the queued answer, and what was half typed", async ({ agent, review, page, browser }) => {
  const reviewer = await review(html(asking("keep", "How long?", "7 days", "30 days") + asking("db", "Which?")));
  await reviewer.frame.getByText("30 days").click();
  await reviewer.frame.locator("#keep textarea").fill("cheap");
  const stored = page.waitForResponse((response) => response.request().postData()?.includes("cheap"));
  await reviewer.frame.locator("#keep button").click();
  await stored;
  await reviewer.frame.locator("#db textarea").fill("half typed");
  await reviewer.settled();
  const address = page.url();
  await page.goto("about:blank");

  const reopened = await Reviewer.visit(await page.context().newPage(), address);
  await expect(reopened.frame.locator("#db textarea")).toHaveValue("half typed");
  await expect(reopened.frame.locator("i")).toHaveText(["Queued", "Changed, not queued"]);

  const otherBrowser = await browser.newContext();
  const elsewhere = await Reviewer.visit(await otherBrowser.newPage(), address);
  await expect(elsewhere.frame.getByLabel("30 days")).toBeChecked();
  await elsewhere.frame.getByText("7 days").click();
  await elsewhere.frame.locator("#keep button").click();
  await expect(elsewhere.queued).toContainText(["7 days"]);
  await elsewhere.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ data: { values: { pick: "0", why: "cheap" } } }]);

  // The first tab follows the newer answer, and keeps what is in none.
  await expect(reopened.frame.getByLabel("7 days")).toBeChecked();
  await expect(reopened.frame.locator("i")).toHaveText(["Seen by the agent", "Changed, not queued"]);
  await expect(reopened.frame.locator("#db textarea")).toHaveValue("half typed");
  await reopened.frame.locator("#keep textarea").fill("");
  await reopened.frame.locator("#keep button").click();
  await expect(elsewhere.frame.locator("#keep textarea")).toHaveValue("");

  // A tab in which the person has changed the answer does not follow.
  await elsewhere.frame.locator("#keep textarea").fill("mine");
  await reopened.frame.getByText("30 days").click();
  await reopened.frame.locator("#keep button").click();
  await expect(elsewhere.queued).toContainText(["30 days"]);
  await expect(elsewhere.frame.locator("#keep i")).toHaveText("Changed, not queued");
  await expect(elsewhere.frame.locator("#keep textarea")).toHaveValue("mine");
  await expect(elsewhere.frame.getByLabel("7 days")).toBeChecked();
  await otherBrowser.close();
});

// An answer that is changed, or whose page changes under it.
import { readFileSync } from "node:fs";
import { expect, html, test } from "./support/fixtures.js";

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
  expect(await agent.notes("plan.html")).toMatchObject([{ data: { choices: ["A", "C"], text: "for now" } }]);
});

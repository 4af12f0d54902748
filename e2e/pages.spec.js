import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";

async function openSite(agent, page) {
  agent.write(
    "site/index.html",
    html(
      `<h1>Home</h1><div style="height:1500px"></div><a href="docs/a%20b.html#deep">Guide</a> <a href="none.html">Broken</a>`,
    ),
  );
  agent.write(
    "site/docs/a b.html",
    html(
      `<h1>Guide</h1>\n<p id="deep" style="margin:2000px 0">Deep</p><button onclick="location = '../notes.md'">Go</button><u onclick="history.back()">Return</u>`,
    ),
  );
  agent.write("site/notes.md", "# Notes\n");
  return Reviewer.visit(page, await agent.open("site"));
}

test("links stay inside the review, with back and forward, and notes know their page", async ({ agent, page }) => {
  const reviewer = await openSite(agent, page);
  const heading = reviewer.frame.locator("h1");
  await reviewer.annotate("h1", "on the home page");
  await reviewer.point("text=Guide");
  await reviewer.button("Follow link").click();
  await expect(reviewer.frame.locator("#deep")).toBeInViewport();
  await expect(page.locator("h1")).toHaveText("docs/a b.html");
  await reviewer.annotate("#deep", "in the guide");
  expect(await reviewer.isPatched(() => agent.edit("site/docs/a b.html", "<p id", "\n<p id"))).toBe(true);
  await reviewer.choose("Reload artifact");
  await expect(page.locator("iframe")).toHaveCount(1);

  await page.goBack();
  await expect(heading).toHaveText("Home");
  await expect(reviewer.frame.getByText("Broken")).toBeInViewport();
  await reviewer.button("Forward").click();
  await expect(heading).toHaveText("Guide");
  await page.reload();
  await expect(heading).toHaveText("Guide");

  await reviewer.send();
  expect(await agent.notes("site")).toMatchObject([
    { page: "index.html", line: 3, context: "" },
    { page: "docs/a b.html", line: 5, context: "page docs/a b.html" },
  ]);
  await reviewer.sent
    .first()
    .getByText(/Heading/)
    .click();
  await expect(heading).toHaveText("Home");
  await reviewer.sent.last().getByText("docs/a b.html · Paragraph").click();
  await expect(reviewer.frame.locator("#deep")).toBeInViewport();
});

test("a broken link leaves the page as it is, and a script can lead to another page", async ({ agent, page }) => {
  const reviewer = await openSite(agent, page);
  await reviewer.button("Explore").click();
  await reviewer.frame.getByText("Broken").click();
  await expect(reviewer.banner).toContainText("That page did not open. none.html does not exist");
  await reviewer.frame.getByText("Guide").click();
  await expect(reviewer.banner).toHaveCount(0);
  await reviewer.frame.getByRole("button").click();
  await expect(page.locator("h1")).toHaveText("notes.md");
  await reviewer.button("Annotate").click();
  await reviewer.annotate("h1", "x");
  await reviewer.send();
  expect(await agent.notes("site")).toMatchObject([{ page: "notes.md", line: 1, text: "Notes" }]);
});

test("a page's own Back link goes back", async ({ agent, page }) => {
  const reviewer = await openSite(agent, page);
  agent.edit("site/index.html", "#deep", "");
  await reviewer.button("Explore").click();
  await reviewer.frame.locator("a[href$='b.html']").click();
  await reviewer.frame.getByText("Return").click();
  await expect(reviewer.frame.locator("h1")).toHaveText("Home");
});

test("a tab that opens on a page that is gone offers the way back", async ({ agent, page }) => {
  agent.write("plan.html", html("<h1>Plan</h1>"));
  await page.goto(`${await agent.open("plan.html")}&page=gone.html`);
  const reviewer = new Reviewer(page);
  await reviewer.button("Back to plan.html").click();
  await expect(reviewer.frame.locator("h1")).toHaveText("Plan");
  await expect(page).not.toHaveURL(/gone/);
  await expect(reviewer.banner).toHaveCount(0);
});

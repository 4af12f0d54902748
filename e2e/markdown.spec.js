import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { project } from "./support/agent.js";
import { expect, test } from "./support/fixtures.js";
import { Whiteboard } from "./support/whiteboard.js";

const example = readFileSync(join(project, "examples/decision.md"), "utf8");

test("every kind of block takes a note with its line in the .md file, before and after a save", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(example.replaceAll("\n", "\r\n"), "plan.md");
  await expect(page).toHaveTitle("Keep sessions in Postgres · Lavish");
  await expect(reviewer.frame.locator("input:checked")).toHaveCount(2);
  const targets = [
    ["dd:has-text('Proposed')", "status: Proposed"],
    ["h2#options", "## Options"],
    ["td:has-text('4 ms')", "| **Postgres**"],
    ["li:has-text('Switch reads')", "- [ ] Switch reads"],
    ["[data-alert] p", "> Everyone is"],
    [".footnotes p", "[^load]:"],
  ];
  for (const round of [1, 2]) {
    for (const [selector] of targets) await reviewer.annotate(selector, "x", { position: { x: 30, y: 8 } });
    await reviewer.frame.locator(".mermaid").evaluate((diagram) => diagram.scrollIntoView());
    await new Whiteboard(reviewer).button("Add note").click();
    await reviewer.queue("x");
    await reviewer.select("pre", "expires_at");
    await reviewer.queue("x");
    await reviewer.select("main > p >> nth=0", "one less system");
    await reviewer.queue("x");
    expect(
      await reviewer.isPatched(() => agent.edit("plan.md", "## Options", `Added in round ${round}.\r\n\r\n## Options`)),
    ).toBe(true);
    await reviewer.send();
    const notes = await agent.notes("plan.md");
    const pieces = [...targets.map(([, piece]) => piece), "```mermaid", "expires_at", "one less system"];
    expect(notes.map((note) => note.line)).toEqual(pieces.map((piece) => agent.lineOf("plan.md", piece)));
    expect(notes[2].context).toBe("row Postgres / column Lookup, p99");
  }
});

test("images and links to sibling files work", async ({ agent, review }) => {
  agent.write("img/a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>`);
  agent.write("other.md", "# Other");
  const reviewer = await review("Text\n\n![Chart](img/a.svg)\n\n[Next](other.md)\n", "plan.md");
  await expect(reviewer.frame.locator("img")).toHaveJSProperty("naturalWidth", 40);
  await reviewer.annotate("img", "x");
  await reviewer.button("Explore").click();
  await reviewer.frame.getByText("Next").click();
  await expect(reviewer.frame.locator("h1")).toHaveText("Other");
  await reviewer.send();
  expect(await agent.notes("plan.md")).toMatchObject([{ tag: "img", line: 3, text: "Chart" }]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the reading style has enough contrast, ${colorScheme}`, async ({ review, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1280, height: 1500 });
    const reviewer = await review(example, "plan.md");
    const frame = await (await reviewer.iframe.elementHandle()).contentFrame();
    await frame.evaluate(axe.source);
    const { violations, passes } = await frame.evaluate(() =>
      window.axe.run(document, { runOnly: ["color-contrast"] }),
    );
    expect([violations, passes.length]).toEqual([[], 1]);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/markdown-${colorScheme}.png` });
  });
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "@toon-format/toon";
import { expect, test } from "../support/fixtures.js";
import { Reviewer } from "../support/reviewer.js";
import { Whiteboard } from "../support/whiteboard.js";
import { plan, sendPlainNotes, sendRichNotes } from "./review.js";
import { TheirReviewer, tools, useTheirs } from "./theirs.js";

const diagram = `<div class="mermaid">
  flowchart LR
    api[API] --> db[Database]
</div>
<script src="mermaid.js"></script>`;

async function redraw({ page, frame }) {
  const board = frame.frameLocator("iframe");
  await board.getByRole("button", { name: "Click to edit" }).click();
  await board.getByTitle(/^Text/).click();
  const { x, y } = await frame.locator("iframe").boundingBox();
  await page.mouse.click(x + 200, y + 260);
  await board.locator("textarea.excalidraw-wysiwyg").fill("Add a cache");
  await page.keyboard.press("Escape");
  await board.getByRole("button", { name: "Queue feedback" }).click();
  await expect(page.getByText("Diagram 1").first()).toBeVisible();
}

test("what the real lavish-axi left is imported whole", async ({ agent, page }) => {
  useTheirs(agent);
  const state = join(agent.env.HOME, ".lavish-axi");
  const run = async (...args) => decode((await agent.run(...args)).stdout);
  agent.write("plan.html", plan + diagram);
  agent.write("mermaid.js", readFileSync(join(tools, "mermaid/dist/mermaid.min.js")));
  for (const name of ["by-user.html", "by-agent.html"]) agent.write(name, plan);
  const { url } = (await run("plan.html")).session;
  const ended = await TheirReviewer.visit(page, (await run("by-user.html")).session.url);
  await ended.composer.fill("Last words");
  await Promise.all([page.waitForResponse(/\/prompts$/), ended.button("Send & End").click()]);
  await run("by-agent.html");
  await run("end", "by-agent.html");

  const theirs = await TheirReviewer.visit(page, url);
  await sendRichNotes(theirs);
  await run("poll", "plan.html");
  await run("poll", "plan.html", "--agent-reply", "All **three** are done", "--timeout-ms", "1");
  await redraw(theirs);
  await sendPlainNotes(theirs);
  await sendRichNotes(theirs);
  const key = url.split("/").at(-1);
  await expect.poll(() => readFileSync(join(state, "whiteboards", key, "0.json"), "utf8")).toContain("Add a cache");
  await page.goto("about:blank");

  agent.binary = "bin/lavish";
  expect((await agent.run("plan.html")).stdout).toMatch(
    /taken by the server of the npm package lavish-axi.*`lavish stop`/s,
  );
  expect((await run("stop")).server.status).toBe("stopped");
  const original = readFileSync(join(state, "state.json"), "utf8");
  const { chat, prompts } = JSON.parse(original).sessions[key];
  expect((await run()).sessions).toMatchObject([{ file: join(agent.dir, "plan.html"), pending_prompts: 7 }]);
  expect(readFileSync(join(state, "state.json.bak"), "utf8")).toBe(original);
  expect((await run("history", "plan.html")).entries.map(({ message }) => message)).toEqual(
    chat.map(({ text }) => text),
  );
  expect(await run("poll", "by-user.html")).toMatchObject({
    session: { ended_by: "user" },
    prompts: [{ prompt: "Last words" }],
  });
  expect((await run("poll", "by-agent.html")).session).toMatchObject({ status: "ended", ended_by: "agent" });

  await page.goto(url);
  await expect(page.getByText("to list the open reviews with their new links")).toBeVisible();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/old-link.png` });
  const reviewer = await Reviewer.visit(page, await agent.open("plan.html"));
  await reviewer.panel.getByRole("button", { name: /^Resolved \d/ }).click();
  await expect(reviewer.sent).toHaveCount(10);
  await expect(page.locator(".anchor-lost")).toHaveCount(0);
  await expect(page.locator(".sent img")).toHaveCount(2);
  for (const picture of await page.locator(".sent img").all()) {
    await picture.scrollIntoViewIfNeeded();
    await expect(picture).toHaveJSProperty("naturalWidth", 8);
  }
  const board = new Whiteboard(reviewer);
  await board.shows("Add a cache");
  await board.queue();
  await expect(reviewer.queued).toContainText('wrote "Add a cache" near api');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/imported.png` });

  const lines = (await agent.notes("plan.html", "--no-ack")).map(({ line }) => line);
  expect(lines).toEqual([null, 4, 8, null, 7, 5, null]);
  agent.binary = "bin/lavish-axi";
  expect((await run("poll", "plan.html")).prompts).toEqual(prompts);
});

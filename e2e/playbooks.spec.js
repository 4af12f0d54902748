// Every snippet and example is rendered, wide and narrow.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { example, project } from "./support/agent.js";
import { expect, test } from "./support/fixtures.js";

/** Stands in for the CDN with the same versions of the same packages. */
function serveLibraries(page) {
  return page.route("https://cdn.jsdelivr.net/npm/**", (route) => {
    const [, name, version, file] = /npm\/(.+?)@([\d.]+)\/(.*)/.exec(route.request().url());
    const folder = join(project, "e2e/node_modules", name);
    expect(JSON.parse(readFileSync(join(folder, "package.json"))).version).toBe(version);
    return route.fulfill({ path: join(folder, file), headers: { "Access-Control-Allow-Origin": "*" } });
  });
}

async function expectSound(page, path) {
  await page.goto(pathToFileURL(path).href);
  await page.evaluate(axe.source);
  for (const [width, colorScheme] of [
    [1100, "light"],
    [390, "dark"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(width);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ runOnly: ["color-contrast", "label", "duplicate-id-aria"] }),
    );
    expect(
      violations.flatMap(({ nodes }) => nodes.map((node) => node.failureSummary + node.html)),
      path,
    ).toEqual([]);
  }
}

async function snippetPage(agent, ...snippets) {
  agent.write("lavish.css", (await agent.run("design", "--css")).stdout);
  return [(await agent.json("design")).design.snippet, ...snippets].join("\n");
}

const topic = async (agent, name) => (await agent.json("design", name)).design.snippet;

test("each playbook's snippet and example is sound, and uses only classes that are styled", async ({ agent, page }) => {
  const css = (await agent.run("design", "--css")).stdout;
  expect(example("lavish.css")).toBe(css);
  for (const { id } of (await agent.json("playbook")).playbooks) {
    agent.write("page.html", await snippetPage(agent, (await agent.json("playbook", id)).playbook.snippet));
    for (const path of [
      join(agent.dir, "page.html"),
      join(project, "examples", id === "plan" ? "plan-search.html" : `${id}.html`),
    ]) {
      await expectSound(page, path);
      const classes = await page.evaluate(() =>
        [...document.querySelectorAll("[class]")].flatMap((each) => [...each.classList]),
      );
      expect(classes.length).toBeGreaterThan(0);
      expect(
        classes.filter((name) => !css.includes(`.${name}`)),
        path,
      ).toEqual([]);
    }
  }
});

test("without the whiteboard, a node that Mermaid drew takes a note", async ({ agent, review, page }) => {
  agent.binary = "bin/lavish-plain";
  await serveLibraries(page);
  const reviewer = await review(await snippetPage(agent, await topic(agent, "mermaid")));
  await expect(page.getByText("lavish setup whiteboard")).toBeVisible();
  await reviewer.annotate(reviewer.frame.locator(".mermaid svg").getByText("Outbox"), "Which table?");
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([
    {
      tag: "mermaid-node",
      line: agent.lineOf("plan.html", "<pre"),
      target: { diagramId: "flow", nodeId: "outbox", label: "Outbox" },
    },
  ]);
});

test("the design topics' snippets work in a review", async ({ agent, review, page }) => {
  await serveLibraries(page);
  const form = (await agent.json("playbook", "input")).playbook.snippet;
  const parts = await Promise.all(["mermaid", "revisions", "answers"].map((name) => topic(agent, name)));
  const reviewer = await review(await snippetPage(agent, form, ...parts));
  await expect(reviewer.frame.locator(".mermaid svg")).toContainText("Outbox");
  await expect(reviewer.frame.getByText("Copy all answers")).toBeHidden();
  await reviewer.frame.getByText("90 days").click();
  await reviewer.frame.getByText("Queue answer").click();
  await expect(reviewer.queued).toContainText("Retention: 90 days");
  await page.locator(".changes-button").click();
  await expect(page.locator(".declared")).toContainText("Retries last 72 hours");

  await page.goto(pathToFileURL(join(agent.dir, "plan.html")).href);
  await page.getByText("30 days").click();
  await page.getByText("Copy all answers").click();
  await expect(page.getByLabel("All answers")).toHaveValue("How long do we keep events?\n- days: 30");

  const { frame } = await review(`<!doctype html>${await topic(agent, "tailwind")}`, "tailwind.html");
  await expect(frame.locator("main")).toHaveCSS("padding", "24px");
  await expect(frame.locator(".card-title")).toHaveCSS("font-weight", "600");
});

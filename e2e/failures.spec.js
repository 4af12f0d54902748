// When something does not load, the reviewer sees why and the agent gets the remedy.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";

const details = (result) => result.artifact_failures.map(({ kind, detail }) => `${kind}: ${detail}`).sort();

test("a missing file, a refused one and one that does not compile are told once, and mend themselves", async ({
  agent,
  page,
}) => {
  agent.write("app.ts", "const a: number = 1;\nconst b = ;");
  agent.write(
    "plan.html",
    html(`<img src="img/logo.svg" alt=""><img src=".hidden/a.png" alt=""><script src="app.ts"></script><p>Words</p>`),
  );
  const reviewer = await Reviewer.visit(page, await agent.open("plan.html"));
  await expect(reviewer.banner).toContainText("Part of this page did not load");
  await expect(reviewer.banner).toContainText("and 1 more");
  const result = await agent.json("poll", "plan.html");
  expect(result).toMatchObject({ session: { status: "feedback" }, prompts: [] });
  expect(details(result)).toEqual([
    "artifact-asset-unavailable: .hidden/a.png is not served: it is a hidden file, or in a hidden folder",
    'artifact-asset-unavailable: app.ts does not compile: line 2: Unexpected ";"',
    "artifact-asset-unavailable: img/logo.svg does not exist",
  ]);

  agent.write("app.ts", "const b = 2;");
  agent.write("img/logo.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>`);
  await expect(reviewer.frame.locator("img").first()).toHaveJSProperty("naturalWidth", 40);
  await expect(reviewer.banner).toContainText(
    "load. .hidden/a.png is not served: it is a hidden file, or in a hidden folder. Your",
  );
  expect((await agent.json("poll", "plan.html", "--timeout-ms", "0")).session.status).toBe("waiting");
  await reviewer.sees(() => agent.edit("plan.html", ".hidden/a.png", "img/logo.svg"));
  await expect(reviewer.banner).toHaveCount(0);
});

test("a file above the folder asks for --root, which mends the open tab and keeps its notes", async ({
  agent,
  review,
}) => {
  agent.write("assets/x.css", "p { color: rgb(1, 2, 3) }");
  agent.write(".lavish/own.css", "");
  const name = ".lavish/plan.html";
  const reviewer = await review(
    html(`<link rel="stylesheet" href="../assets/x.css"><link rel="stylesheet" href="/own.css"><p>Words</p>`),
    name,
  );
  await reviewer.annotate("p", "before");
  await expect(reviewer.banner).toContainText("../assets/x.css is above the served folder");
  expect(details(await agent.json("poll", name))).toEqual([
    `artifact-asset-unavailable: ../assets/x.css is above the served folder: run \`lavish ${agent.dir}/${name} --root ${agent.dir} --no-open\``,
    "artifact-asset-unavailable: /own.css starts at the server's root, which is not the page's folder: write it as a relative path",
  ]);

  await agent.open(name, "--root", ".");
  await expect(reviewer.frame.locator("p")).toHaveCSS("color", "rgb(1, 2, 3)");
  await reviewer.sees(() => agent.edit(name, "/own.css", "own.css"));
  await expect(reviewer.banner).toHaveCount(0);
  await reviewer.send();
  expect(await agent.notes(name)).toMatchObject([{ prompt: "before", page: name, line: 3, context: "" }]);
});

test("a page that is deleted stays on screen, is reported, and comes back", async ({ agent, review, page }) => {
  const source = html("<p>Words</p>");
  const reviewer = await review(source);
  const poll = agent.json("poll", "plan.html");
  rmSync(join(agent.dir, "plan.html"));
  expect(details(await poll)).toEqual(["artifact-unavailable: plan.html does not exist"]);
  await expect(reviewer.banner).toContainText("This is the last version that could be loaded");
  await expect(reviewer.frame.locator("p")).toHaveText("Words");

  await page.reload();
  await expect(reviewer.banner).toContainText("This page cannot take notes. plan.html does not exist");
  agent.write("plan.html", source);
  await expect(reviewer.banner).toHaveCount(0);
  await reviewer.point("p");
});

test("a page whose SDK never answers says so", async ({ agent, page }) => {
  agent.write("plan.html", html("<p>Words</p>"));
  // As a browser or an extension would that blocks the script.
  await page.route("**/artifact/**", (route) => route.fulfill({ contentType: "text/html", body: "<p>Words</p>" }));
  await page.goto(await agent.open("plan.html"));
  await expect(page.locator(".banner")).toContainText("never answered");
  expect(details(await agent.json("poll", "plan.html"))).toEqual([
    expect.stringMatching(/^artifact-unavailable: plan.html was served, but/),
  ]);
});

test("a click that the page handles is no failure, and a dead link is one until it is mended", async ({
  agent,
  review,
}) => {
  const reviewer = await review(
    html(
      `<a href="/settings" onclick="this.textContent = 'Handled'; return false">Settings</a> <a href="gone.html">More</a>`,
    ),
  );
  await reviewer.button("Explore").click();
  await reviewer.frame.getByText("Settings").click();
  await expect(reviewer.frame.getByText("Handled")).toBeVisible();
  // Another file fails, so that there is a report in which the click could have been.
  await reviewer.frame.locator("body").evaluate(() => void fetch("absent.json"));
  expect(details(await agent.json("poll", "plan.html"))).toEqual([
    "artifact-asset-unavailable: absent.json does not exist",
  ]);
  await reviewer.frame.getByText("More").click();
  await expect(reviewer.banner).toContainText("That page did not open. gone.html does not exist. Your agent is told");
  await reviewer.sees(() => agent.edit("plan.html", "gone.html", "#top"));
  await expect(reviewer.banner).toHaveCount(0);
  expect((await agent.json("poll", "plan.html", "--timeout-ms", "0")).session.status).toBe("waiting");
});

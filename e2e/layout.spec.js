import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { findChromium } from "./support/chromium.js";
import { expect, html, test } from "./support/fixtures.js";

const short = `<div style="height:24px;width:200px;overflow:hidden">These words need more lines than their box has</div>`;
const wide = `<table style="width:1500px"><tr><td>Stage<td>Duration</table>`;

test("an issue goes from detection through a fix to Resolved, Still present and Returned", async ({
  agent,
  review,
  page,
}) => {
  agent.write("a.css", "");
  const reviewer = await review(html(`<link rel="stylesheet" href="a.css"><h1>Plan</h1>\n${short}\n${wide}`));
  const [button, statuses] = [page.locator(".issues-button"), page.locator(".issue-status")];
  await expect(button).toHaveText("Layout issues 2");
  expect((await agent.json("poll", "plan.html", "--timeout-ms", "0")).session.status).toBe("waiting");
  await button.click();
  await expect(reviewer.button("Queue selected fixes")).toBeDisabled();
  await reviewer.button("Reveal").first().click();
  await expect(page.locator(".flash .mark")).toHaveCount(1);
  await page.getByLabel("Select all").check();
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run(document, { iframes: false }))).violations).toEqual([]);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/layout-issues.png` });
  await reviewer.button("Queue selected fixes").click();
  await reviewer.button("Remove queued note").click();
  await button.click();
  await expect(statuses).toHaveText(["Open", "Open"]);
  await page.getByLabel("Select all").check();
  await reviewer.button("Queue selected fixes").click();

  // A look-alike above it changes its line and its selector, and not which issue it is.
  await reviewer.sees(() => agent.edit("plan.html", "</h1>", "</h1>\n<div>New</div>"));
  await reviewer.send();
  const [note] = await agent.notes("plan.html");
  expect(note).toMatchObject({ tag: "layout-warnings", text: "Layout issues: 2 selected" });
  expect(note.target.warnings).toMatchObject([
    { rule: "clipped-text", line: 5, viewport_class: "compact" },
    { rule: "page-horizontal-overflow", line: 6, selector: "table" },
  ]);
  await button.click();
  await expect(statuses).toHaveText(["Queued for fix", "Queued for fix"]);
  await expect(page.locator(".issue").first()).toContainText("line 5");

  agent.edit("plan.html", "width:1500px", "width:100%");
  await expect(statuses).toHaveText(["Still present", "Resolved"]);
  await reviewer.button("Dismiss").click();
  await expect(button).toBeHidden();
  agent.edit("plan.html", "width:100%", "width:1400px");
  await expect(statuses).toHaveText(["Open", "Returned"]);
  agent.write("a.css", "table, div { width: auto !important }");
  await expect(statuses).toHaveText(["Resolved", "Resolved"]);
});

test("opening a tab checks it, and a save that hides it again resolves nothing", async ({ agent, review, page }) => {
  const tab = `<button onclick="more.hidden = false">More</button>\n<section id="more" hidden>${short}</section>`;
  const reviewer = await review(html(`<script>0</script>${tab}`));
  await reviewer.frame.getByRole("button").click();
  await page.locator(".issues-button").click();
  await expect(page.locator(".issue-status")).toHaveText("Open");
  agent.write("plan.html", html(`<script>1</script>${tab.replace("height", "min-height")}`));
  await expect(page.locator(".issue-status")).toHaveText("Unverified");
  await reviewer.frame.getByRole("button").click();
  await expect(page.locator(".issue-status")).toHaveText("Resolved");
});

test("a culprit is one issue at every width, and is resolved only when it is gone from them all", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(html(`<h1>Plan</h1>\n${wide.replace("1500", "860")}`));
  const [row, status] = [page.locator(".issue"), page.locator(".issue-status")];
  // The full width is in the same class as a tablet's, and the table fits it.
  await reviewer.button("Tablet width").click();
  await page.locator(".issues-button").click();
  await reviewer.button("Phone width").click();
  await expect(row).toContainText("390, 820 px");
  await reviewer.button("Full width").click();
  await page.getByLabel("Select all").check();
  await reviewer.button("Queue selected fixes").click();
  await reviewer.send();
  const [note] = await agent.notes("plan.html");
  expect(note.prompt).toContain("(at 390px, 820px)");
  expect(note.target.warnings).toMatchObject([{ viewport_class: "mobile", viewport_width: 390, widths: [390, 820] }]);

  await page.locator(".issues-button").click();
  agent.edit("plan.html", "860px", "600px");
  await expect(row).toContainText(/Still present.*Error · 390 px/s);
  agent.edit("plan.html", "600px", "100%");
  await expect(status).toHaveText("Resolved");
  await expect(page.locator("iframe")).toHaveCount(1);
});

test("what a click drew is not taken for fixed, and a queued issue can be dismissed", async ({
  agent,
  review,
  page,
}) => {
  const draw = `document.body.insertAdjacentHTML('beforeend', '<table width=600><td>Stage<td>Duration</table>')`;
  const reviewer = await review(html(`<h1>Plan</h1>\n<button onclick="${draw}">Draw</button>\n${short}`));
  await reviewer.frame.getByRole("button").click();
  await reviewer.button("Phone width").click();
  await expect(page.locator(".issues-button")).toHaveText("Layout issues 2");
  await reviewer.button("Full width").click();
  await page.locator(".issues-button").click();
  expect(await reviewer.isPatched(() => agent.edit("plan.html", "Plan", "Plans"))).toBe(true);
  await expect(page.locator(".issue", { hasText: "sideways" })).toContainText("Unverified");

  await page.getByLabel("Select all").check();
  await reviewer.button("Queue selected fixes").click();
  await page.locator(".issues-button").click();
  await page.locator(".issue", { hasText: "cut off" }).getByText("Dismiss").click();
  await page.locator(".issues-button").click();
  await reviewer.send();
  const [note] = await agent.notes("plan.html");
  expect(note.target.warnings).toMatchObject([{ rule: "page-horizontal-overflow" }]);
});

test("an issue stays open at its own width, and a note says the width that it was made at", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(html(`<h1>Plan</h1>\n${wide.replace("1500", "600")}`));
  await reviewer.button("Phone width").click();
  await expect(page.locator(".issues-button")).toHaveText("Layout issues 1");
  await reviewer.annotate("h1", "narrow");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/layout-phone.png` });
  await reviewer.button("Full width").click();
  const checked = page.waitForResponse((response) =>
    response.request().postData()?.includes('"revision":2,"files_at"'),
  );
  agent.edit("plan.html", "Plan", "Plans");
  await checked;
  await reviewer.say("wide");
  expect((await agent.notes("plan.html")).map((note) => note.context)).toEqual([
    "reworded since: was “Plan”, now “Plans”; seen at 390px wide",
    "",
  ]);
  await page.locator(".issues-button").click();
  await expect(page.locator(".issue-status")).toHaveText("Open");

  await agent.run("stop");
  agent.env.LAVISH_AXI_DIAGNOSTIC_VIEWPORTS = "desktop, compact";
  await agent.open("plan.html");
  await expect(page.locator(".issue")).toContainText(/Obsolete.*no longer checked/s);
});

test("the gate lifts after 300 ms whatever the page does, never returns, and names a failure", async ({
  agent,
  page,
}) => {
  agent.write("plan.html", html(`<p>Words</p><img src="never.png">`));
  await page.route("**/never.png", () => {});
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const url = await agent.open("plan.html");
  const gate = page.locator(".gate");
  await page.goto(url, { waitUntil: "domcontentloaded" });
  await page.clock.runFor(299);
  await expect(gate).toHaveCount(1);
  await page.clock.runFor(1);
  await expect(gate).toHaveCount(0);
  await page.goto(await agent.open("plan.html", "--no-gate"), { waitUntil: "domcontentloaded" });
  await expect(page.locator("iframe[data-revision]")).toHaveCount(1);
  agent.edit("plan.html", "Words", "Saved");
  await expect(page.locator("iframe[data-revision='2']")).toHaveCount(1);
  await expect(gate).toHaveCount(0);

  await page.clock.resume();
  await page.route("**/artifact/**", (route) => route.abort());
  await page.goto(url);
  await expect(gate).toContainText("The page did not load");
  await gate.getByText("Show anyway").click();
  await expect(gate).toHaveCount(0);
  await page.reload();
  await expect(gate).toContainText("The page did not load");
  await page.unroute("**/artifact/**");
  await gate.getByText("Check and reload").click();
  await expect(page.locator("iframe[data-revision]")).toHaveCount(1);
});

test("check reports layout, script errors and missing files, and leaves nothing behind", async ({ agent }) => {
  agent.write("tmp/.keep", "");
  Object.assign(agent.env, { TMPDIR: join(agent.dir, "tmp"), LAVISH_AXI_CHROME: "missing-browser" });
  agent.write("app.ts", "const n: number = 1;\nconsole.error('cannot apply', n)");
  agent.write(
    "plan.html",
    html(
      `${wide.replace("1500", "600")}\n<img src="gone.png"><script src="app.ts"></script>\n<script>localStorage.a = lavish.snapshot();\nmissing()</script>`,
    ),
  );
  expect(await agent.run("check", "plan.html")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/NO_BROWSER.*set LAVISH_AXI_CHROME/s),
  });
  expect((await agent.run("check", "plan.html", "--viewport", "watch")).status).toBe(2);

  agent.env.LAVISH_AXI_CHROME = findChromium();
  const { issues, errors, screenshots } = await agent.json(
    "check",
    "plan.html",
    "--offline",
    "--viewport",
    "desktop",
    "--viewport",
    "mobile",
    "--screenshot",
    "shots",
  );
  expect(issues).toMatchObject([{ rule: "page-horizontal-overflow", viewport: "mobile", line: 3, selector: "table" }]);
  expect(errors.sort((a, b) => a.kind.localeCompare(b.kind))).toEqual([
    { kind: "console", line: null, detail: "app.ts line 2: cannot apply 1" },
    { kind: "file", line: 4, detail: "gone.png does not exist" },
    { kind: "script", line: 6, detail: "ReferenceError: missing is not defined" },
  ]);
  expect(screenshots.map((path) => readFileSync(path).readUInt32BE(16))).toEqual([390, 1280]);
  expect(readdirSync(agent.env.TMPDIR)).toEqual([".keep"]);
  expect(await agent.json()).toMatchObject({ total: 0 });
  expect((await agent.json("stop")).server.status).toBe("not-running");
  const usesProfile = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(agent.env.TMPDIR);
    } catch {
      return false; // it is no process, or has ended
    }
  };
  if (process.platform === "linux") await expect.poll(() => readdirSync("/proc").filter(usesProfile)).toEqual([]);
});

test("check shows the error that makes Tailwind's utilities vanish", async ({ agent }) => {
  agent.env.LAVISH_AXI_CHROME = findChromium();
  agent.write(
    "tailwind.js",
    readFileSync(new URL("node_modules/@tailwindcss/browser/dist/index.global.js", import.meta.url)),
  );
  agent.write(
    "plan.html",
    html(
      `<script src="tailwind.js"></script><style type="text/tailwindcss">p { @apply btn }</style><p class="p-4">Words</p>`,
    ),
  );
  const { errors } = await agent.json("check", "plan.html", "--offline", "--viewport", "desktop");
  expect(errors[0].detail).toContain("unknown utility class");
});

test("check names a diagram that does not parse", async ({ agent }) => {
  agent.env.LAVISH_AXI_CHROME = findChromium();
  const fence = (edge) => `\`\`\`mermaid\nflowchart LR\n  ${edge}\n\`\`\`\n\n`;
  agent.write("plan.md", fence("a --> b") + fence("a[cache (edge)] --> b"));
  const { errors } = await agent.json("check", "plan.md", "--offline", "--viewport", "desktop");
  expect(errors).toMatchObject([{ kind: "diagram", line: 6, detail: expect.stringContaining("line 2") }]);
});

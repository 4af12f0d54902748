import { expect, html, test } from "./support/fixtures.js";
import { Whiteboard } from "./support/whiteboard.js";

const flow = "flowchart LR\n  api[API] --> db[Database]\n  worker[Worker] --> cache[Cache]\n  worker --> db";
const diagram = (source) => `<pre class="mermaid">\n${source}\n</pre>\n`;
const shot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/board-${name}.png` });

/** Waits until the board has heard of a save, whatever it makes of it. */
const heardOfSave = (board) => expect(board.frame.getByText(/has changed/)).toBeVisible();

test("a save waits for a label, and a drawing of an earlier version always says so", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(html(diagram(flow)));
  const board = new Whiteboard(reviewer);
  await board.edit();
  const { x, y } = await board.at("Database");
  await page.mouse.dblclick(x, y);
  await expect(board.frame.locator("textarea")).toBeFocused();
  await page.keyboard.type("Half");
  agent.edit("plan.html", "[Cache]", "[Valkey]");
  await heardOfSave(board);
  await shot(page, "waiting");
  await page.keyboard.type(" more");
  await page.keyboard.press("Escape");
  await board.button("Keep editing").click();
  expect.soft(await board.texts()).toContain("Half more");

  await board.queue();
  await reviewer.send();
  await agent.notes("plan.html");
  await page.reload();
  await expect(board.frame.getByRole("alert")).toContainText("This is an earlier version");
  await shot(page, "earlier");
  await board.button("Show the present diagram").click();
  await board.shows("Valkey");
  await expect(board.frame.getByRole("alert")).toHaveCount(0);
});

test("a save that loads the page again waits for a stroke, and fullscreen goes on", async ({ agent, review, page }) => {
  const reviewer = await review(html(`${diagram(flow)}<script>let version = 1</script>`));
  const board = new Whiteboard(reviewer);
  await board.edit("Fullscreen");
  await board.frame.getByTitle(/^Arrow/).click();
  const [from, to] = [await board.at("API"), await board.at("Cache")];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 40, from.y + 40, { steps: 3 });
  agent.write("plan.html", html(`${diagram(`${flow}\n  db --> log`)}<script>let version = 2</script>`));
  await heardOfSave(board);
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();

  await expect(board.button("Keep editing")).toBeVisible();
  await expect.soft(board.frame.locator("footer p")).toHaveAttribute("title", "added edge api --> cache");
  await expect(board.button("Exit fullscreen")).toBeVisible();
  await shot(page, "still-full");
});

test("editing stays with its diagram when a save puts another above it", async ({ agent, review }) => {
  const reviewer = await review(`# Orders\n\nIntro.\n\n~~~mermaid\n${flow}\n~~~\n`, "plan.md");
  const [first, second] = [new Whiteboard(reviewer), new Whiteboard(reviewer, 1)];
  await first.edit();
  await first.rename("Database", "Orders");
  const above = "~~~mermaid\nflowchart LR\n  api[API] --> z[Other]\n~~~";
  agent.write("plan.md", `# Orders\n\n${above}\n\n~~~mermaid\n${flow.replace("Cache", "Valkey")}\n~~~\n`);
  await first.shows("Other");
  await second.shows("Orders");
  await expect(second.button("Done")).toBeVisible();
  await expect(first.status).toHaveText("Click to edit");
});

test("on a phone a board's buttons come on screen, its pin stands clear, and its row counts the edits", async ({
  review,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 760 });
  const reviewer = await review(html(`<h1 style="margin: 90px 0">Orders</h1>${diagram(flow)}<p>The end.</p>`));
  const board = new Whiteboard(reviewer);
  await board.edit();
  await board.at("API");
  await shot(page, "phone-editing");
  await expect.soft(board.button("Queue feedback")).toBeInViewport({ ratio: 1 });
  await expect.soft(board.frame.getByTitle(/^Rectangle/)).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 1280, height: 900 });
  await board.rename("Database", "Orders");
  await board.rename("Cache", "Redis");
  await board.queue();
  await reviewer.send();
  const pin = page.locator(".pin");
  await expect(pin).toContainText("Sent");
  const [spot, box] = [await pin.boundingBox(), await board.iframe.boundingBox()];
  await shot(page, "pin");
  expect.soft(spot.y + spot.height <= box.y || spot.x >= box.x + box.width).toBe(true);

  const count = page.getByText("+1 more");
  await expect(count).toBeVisible();
  await count.click();
  await expect(page.getByText("renamed cache to Redis")).toBeVisible();
  await expect(count).toBeHidden();
});

test("a board that cannot fetch the saved diagram says so, and tries again", async ({ agent, review, page }) => {
  const board = new Whiteboard(await review(html(diagram(flow))));
  await board.shows("Cache");
  await page.route("**/diagrams", (route) => route.abort());
  agent.edit("plan.html", "[Cache]", "[Valkey]");
  await expect(board.frame.getByText("has not caught up")).toBeVisible();
  await shot(page, "behind");
  await page.unroute("**/diagrams");
  await board.shows("Valkey");
  await expect(board.frame.getByText("has not caught up")).toHaveCount(0);
});

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clickAgain } from "./support/buttons.js";
import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";
import { Whiteboard } from "./support/whiteboard.js";

const flow = "flowchart LR\n  api[API] --> db[(Database)]\n  worker[Worker] --> cache[Cache]\n  worker --> db";
const diagram = (source, id = "flow") => `<pre class="mermaid" id="${id}">\n${source}\n</pre>\n`;
const shot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/board-${name}.png` });

test("each editable type becomes shapes, others a picture, and no request leaves the server", async ({
  agent,
  review,
  page,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  const types = [
    ["flowchart LR\n  a[Two<br>lines] -->|one| b[订单]\n  a -->|two| b", ["Two\nlines", "订单", "one", "two"], 2],
    ["flowchart TD\n  subgraph edge[Edge]\n    cdn --> lb\n  end\n  lb --> app", ["Edge", "cdn", "app"], 2],
    ["sequenceDiagram\n  Client->>Server: request\n  Server-->>Client: reply", ["Client", "request", "reply"], 2],
    ["classDiagram\n  Animal &lt;|-- Duck\n  Animal : +int age", ["Animal", "Duck"], 1],
    ["erDiagram\n  CUSTOMER ||--o{ ORDER : places", ["CUSTOMER", "ORDER", "places"], 1],
    ["stateDiagram-v2\n  [*] --> Idle\n  Idle --> Busy : start", ["Idle", "Busy", "start"], 2],
  ];
  const reviewer = await review(
    html(`<div style="height: 2000px">Far above</div>${diagram(types[0][0])}<div style="height: 700px"></div>`),
  );
  await reviewer.annotate("text=Far above", "The page works");
  expect(asked.filter((url) => url.includes("/whiteboard/"))).toEqual([]);

  const board = new Whiteboard(reviewer);
  await reviewer.frame.locator("#flow").evaluate((element) => element.scrollIntoView());
  let shown = types[0][0];
  const show = (source) => {
    if (source !== shown) agent.edit("plan.html", shown, source);
    shown = source;
  };
  for (const [i, [source, texts, edges]] of types.entries()) {
    show(source);
    for (const text of texts) await board.shows(text);
    const arrows = (await board.elements()).filter(({ type }) => type === "arrow");
    expect(arrows, source).toHaveLength(edges);
    if (source.startsWith("er"))
      expect(arrows[0]).toMatchObject({ startArrowhead: "crowfoot_one", endArrowhead: "crowfoot_many" });
    await shot(page, `type-${i}`);
  }
  show('pie\n  "Reads" : 7\n  "Writes" : 3');
  await expect(async () => expect(await board.elements()).toMatchObject([{ type: "image" }])).toPass();
  await shot(page, "pie");

  show("flowchart LR\n  a --> [");
  await expect(board.frame.locator(".failure")).toContainText(/Parse error.*a --> \[/s);
  await shot(page, "error");
  await expect(reviewer.banner).toHaveCount(0);
  await board.button("Add note").click();
  await reviewer.queue("This is broken");
  await reviewer.send();
  expect((await agent.notes("plan.html")).at(-1)).toMatchObject({
    prompt: "This is broken",
    line: agent.lineOf("plan.html", "<pre"),
  });
  expect(asked.filter((url) => /^https?:/.test(url) && !url.startsWith(new URL(page.url()).origin))).toEqual([]);
});

test("what is drawn in a Markdown fence reaches the agent as Mermaid, a scene and a picture", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(
    `# Orders\n\nHow a request flows.\n\n\`\`\`mermaid\n${flow}\n\`\`\`\n\nThe end.\n`,
    "plan.md",
  );
  const board = new Whiteboard(reviewer);
  await board.shows("API");
  await shot(page, "rest");
  await board.edit("Fullscreen");
  await board.rename("Database", "Orders");
  await board.draw("Arrow", await board.at("API"), await board.at("Cache"));
  await board.label("miss");
  await board.draw("Rectangle", await board.at("Orders", 130, -30), await board.at("Orders", 260, 30));
  await board.label("Search");
  await reviewer.drag(await board.at("Worker"), await board.at("Worker", 4, 3));
  await board.draw("Draw", await board.at("Worker", -20, 70), await board.at("Worker", 20, 80));
  await shot(page, "full");
  await board.queue();
  await expect(reviewer.queued).toContainText("renamed db to Orders");
  await shot(page, "queued");
  await reviewer.send();

  const [note] = await agent.notes("plan.md");
  expect(note).toMatchObject({
    tag: "whiteboard",
    line: agent.lineOf("plan.md", "```mermaid"),
    target: { type: "excalidraw-scene", diagramIndex: 0 },
  });
  expect(note.prompt).toBe(
    "added edge api --> cache, labelled miss; added node search[Search] near db; renamed db to Orders; drew freehand near worker",
  );
  const scene = JSON.parse(readFileSync(note.target.scenePath));
  expect(scene.type).toBe("excalidraw");
  expect(scene.elements.map(({ text }) => text)).toEqual(expect.arrayContaining(["Orders", "miss", "Search"]));
  const picture = readFileSync(note.target.previewPath);
  if (process.env.SCREENSHOTS) writeFileSync(`${process.env.SCREENSHOTS}/board-png.png`, picture);
  expect(picture.toString("latin1", 1, 4)).toBe("PNG");
  expect(picture.readUInt32BE(16)).toBeGreaterThan(400);

  await expect(board.status).toHaveText("4 edits, sent");
  await board.edit();
  await board.frame.getByTitle(/^Selection/).click();
  await board.rename("Worker", "Relay");
  await board.queue();
  await reviewer.send();
  expect(await agent.notes("plan.md")).toMatchObject([{ prompt: "renamed worker to Relay" }]);
});

test("on a phone and in a slide, a board fits, and edges keep their spelling", async ({ review, page }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  const tall = `flowchart TD\n  api -.->|${"miss ".repeat(3)}| cache\n  subgraph back\n    cache --> db --> a --> b\n  end\n  %% ${"long ".repeat(40)}`;
  const slide = `<body style="margin: 0; overflow: hidden"><h1>Slide</h1>${diagram(tall)}`;
  const reviewer = await review(html(`${slide}<button style="position: fixed; right: 9px; bottom: 9px">Next</button>`));
  const board = new Whiteboard(reviewer);
  await board.shows("cache");
  await expect(board.button("Fullscreen")).toBeInViewport({ ratio: 1 });
  await reviewer.frame.getByText("Next").click({ trial: true });
  await shot(page, "phone");
  await board.button("Fullscreen").click();
  await expect(board.frame.locator(".excalidraw")).toBeFocused();
  const { x, y } = await board.at("db");
  await page.mouse.click(x, y);
  await page.keyboard.press("Delete");
  await board.rename("miss miss miss", "hit");
  await shot(page, "phone-full");
  await expect(board.frame.locator("footer p")).toHaveAttribute(
    "title",
    'removed node db\nrelabelled edge api -.-> cache from "miss miss miss" to "hit"',
  );
  await expect(page.locator(".issues-button")).toBeHidden();
});

test("a drawing outlives a reload, a closed tab and saves, and follows its diagram", async ({
  agent,
  review,
  page,
  context,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const reviewer = await review(
    html(`<style>:root { color-scheme: light dark }</style><h1>Orders</h1>${diagram(flow)}`),
  );
  const url = page.url();
  let board = new Whiteboard(reviewer);
  await board.edit();
  await board.rename("Database", "Orders");
  await page.reload();
  await board.shows("Orders");
  await board.edit();
  await board.rename("Cache", "Redis");
  await shot(page, "dark");
  await page.close();

  agent.edit("plan.html", "<pre", `${diagram("flowchart LR\n  x[First] --> y", "above")}<pre`);
  const later = await Reviewer.visit(await context.newPage(), url);
  await new Whiteboard(later, 0).shows("First");
  board = new Whiteboard(later, 1);
  await board.shows("Redis");
  await expect(board.status).toHaveText("2 edits");

  agent.edit("plan.html", "api[API]", "api[Gateway]");
  await expect(board.button("Keep editing")).toBeVisible();
  await shot(later.page, "choice");
  await board.edit("Keep editing");
  await board.shows("API");
  agent.edit("plan.html", "api[Gateway]", "api[[Edge");
  await expect(board.frame.getByRole("alert")).toContainText("no longer parses");
  agent.edit("plan.html", "api[[Edge", "api[Edge]");
  await expect(board.frame.getByRole("alert")).not.toContainText("no longer parses");
  await board.button("Re-convert and discard edits").click();
  await board.shows("Edge");
  expect(await board.texts()).not.toContain("Redis");

  await board.rename("Edge", "Front");
  await expect(board.status).toHaveText("1 edit");
  agent.write("plan.html", html("<h1>Orders</h1>"));
  await expect(later.drafts).toContainText(/has left the page.*renamed api to Front/);
  await shot(later.page, "aside");
  await later.button("Queue feedback").click();
  await expect(later.drafts).toHaveCount(0);
  await later.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ prompt: "renamed api to Front", line: null }]);
});

test("Send points out edits that were not queued, and the agent's new diagram replaces them", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(html(diagram(flow)));
  const board = new Whiteboard(reviewer);
  await board.edit();
  await board.rename("Database", "Orders");
  await expect(board.status).toHaveText("1 edit");
  await reviewer.button("Approve").click();
  await expect(page.getByRole("dialog")).toContainText(/1 whiteboard is changed but not queued.*renamed db to Orders/);
  await shot(page, "unqueued");
  await reviewer.button("Cancel").click();
  await page.reload();
  await board.shows("Orders");
  await reviewer.button("Send to Agent").click();
  await reviewer.button("Include and send").click();
  expect(await agent.notes("plan.html")).toMatchObject([
    { tag: "whiteboard", prompt: "renamed db to Orders", line: 3 },
  ]);

  agent.edit("plan.html", "Database", "Orders table");
  await board.shows("Orders table");
  await expect(board.status).toHaveText("Click to edit");
  await reviewer.button("Approve").click();
  await reviewer.button("Approve and end").click();
  await expect(reviewer.banner).toContainText("You approved");
});

test("a queued edit follows the drawing, and one that was sent is not offered again", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(html(`<h1>Orders</h1>${diagram(flow)}`));
  const board = new Whiteboard(reviewer);
  await board.edit();
  await board.rename("Database", "Orders");
  await board.queue();
  await board.button("Undo").click();
  await board.shows("Database");
  await expect(reviewer.queued).toHaveCount(0);

  await board.rename("Cache", "Redis");
  await board.queue();
  await board.rename("Redis", "Memo");
  await expect(reviewer.queued).toContainText("renamed cache to Memo");
  await reviewer.send();
  const [note, ...others] = await agent.notes("plan.html");
  expect([note.prompt, others]).toEqual(["renamed cache to Memo", []]);
  expect(readFileSync(note.target.scenePath, "utf8")).toContain("Memo");

  await board.rename("Worker", "Relay");
  await expect(board.status).toHaveText("2 edits");
  agent.write("plan.html", html("<h1>Orders</h1>"));
  await expect(reviewer.drafts).toContainText("renamed worker to Relay");
  await expect(reviewer.drafts).not.toContainText("Memo");
  await shot(page, "sent-aside");
});

test("a pasted picture goes up once, however it is moved, and outlives a reload", async ({ agent, review, page }) => {
  const reviewer = await review(html(diagram(flow)));
  const uploads = [];
  page.on("request", (request) => request.url().endsWith("/writes") && uploads.push(request.postData()));
  const board = new Whiteboard(reviewer);
  await board.edit();
  await board.pastePicture(await board.at("API", 0, 120));
  for (let i = 0; i < 5; i++) await page.keyboard.press("ArrowRight");
  const { x } = (await board.elements()).find(({ type }) => type === "image");
  await expect.poll(() => uploads.some((body) => body.replaceAll(" ", "").includes(`\\"x\\":${x},`))).toBe(true);
  expect(uploads.filter((body) => body.includes("data:image/"))).toHaveLength(1);

  await page.reload();
  await expect(board.status).toHaveText("1 edit");
  await board.queue();
  await reviewer.send();
  const [{ target }] = await agent.notes("plan.html");
  const { files } = JSON.parse(readFileSync(target.scenePath));
  expect(Object.values(files)).toMatchObject([{ dataURL: expect.stringMatching(/^data:image\/png/) }]);
  expect(uploads.filter((body) => body.includes("data:image/"))).toHaveLength(1);
});

test("nothing covers a tall diagram, and Escape leaves fullscreen once it has nothing else to end", async ({
  review,
  page,
}) => {
  const reviewer = await review(html(diagram("flowchart TD\n  top[Top] --> a --> b --> c --> d --> e --> end1[Last]")));
  const board = new Whiteboard(reviewer);
  await board.edit();
  await board.at("Top");
  await shot(page, "tall");
  expect(await board.coveredShapes()).toEqual([]);

  await board.button("Fullscreen").click();
  await board.rename("Top", "First");
  await board.frame.getByTitle(/^Rectangle/).click();
  await shot(page, "tall-full");
  expect(await board.coveredShapes()).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(board.frame.getByRole("radio", { name: "Selection" })).toBeChecked();
  await expect(board.button("Exit fullscreen")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(board.button("Fullscreen")).toBeVisible();
  await expect(board.status).toHaveText("1 edit");
});

test("a double click on a board's button acts once, and draws nothing", async ({ review, page }) => {
  const board = new Whiteboard(await review(html(diagram(flow))));
  await board.button("Edit the diagram").click();
  await expect(board.button("Done")).toBeVisible();
  await clickAgain(page);
  await expect(board.frame.locator("textarea")).toHaveCount(0);
  await board.button("Fullscreen").dblclick();
  await expect(board.button("Exit fullscreen")).toBeVisible();
  await expect(board.status).toHaveText("No edits yet");
});

test("a second tab sees the drawing, and what it drew over unseen is kept", async ({ review, page, elsewhere }) => {
  const reviewer = await review(html(diagram(flow)));
  const other = await elsewhere(page.url());
  const [here, there] = [new Whiteboard(reviewer), new Whiteboard(other)];
  await here.edit();
  await here.rename("Database", "Orders");
  await there.shows("Orders");

  await there.edit();
  await other.page.context().setOffline(true);
  await there.rename("Cache", "Redis");
  await here.rename("Worker", "Relay");
  await expect(here.status).toHaveText("2 edits");
  await other.page.context().setOffline(false);
  await expect(reviewer.drafts).toContainText(/Another tab drew over this whiteboard.*renamed worker to Relay/);
  await here.shows("Redis");
});

test("a library's item is an icon for a node, and reaches the agent by name", async ({ agent, review, page }) => {
  const dir = join(agent.env.HOME, ".lavish-axi", "excalidraw-libraries");
  const ring = (size) => ({
    type: "ellipse",
    x: -size / 2,
    y: -size / 2,
    width: size,
    height: size,
    id: `ring${size}`,
  });
  mkdirSync(dir, { recursive: true });
  writeFileSync(
    join(dir, "Cloud.excalidrawlib"),
    JSON.stringify({
      type: "excalidrawlib",
      version: 2,
      libraryItems: [{ name: "Object Store", elements: [ring(80), ring(40)] }],
    }),
  );
  const reviewer = await review(
    html(diagram(`${flow}\n  %% lavish-icon db cloud/Object Store\n  %% lavish-icon api cloud/Missing`)),
  );
  const board = new Whiteboard(reviewer);
  await board.shows("Database");
  expect((await board.elements()).filter(({ id }) => id.includes("-icon-")).map(({ id }) => id)).toEqual([
    "db-icon-0",
    "db-icon-1",
  ]);
  await board.edit("Fullscreen");
  await board.frame.getByTitle("Library").click();
  await board.frame.locator(".library-unit__dragger").click();
  await shot(page, "library");
  await board.queue();
  await expect(reviewer.queued).toContainText("added node object_store as the library item cloud/Object Store");
});

test("a node dragged into a subgraph, and a message from an actor to a new participant, are told by name", async ({
  agent,
  review,
}) => {
  const nested = "flowchart LR\n  web[Web] --> api\n  subgraph back[Back]\n    api[API] --> db[Data] & log[Log]\n  end";
  const talk = "sequenceDiagram\n  actor U as Buyer\n  U->>S: order\n  S-->>U: receipt";
  const reviewer = await review(html(diagram(nested) + diagram(talk, "talk")));
  const [first, second] = [new Whiteboard(reviewer), new Whiteboard(reviewer, 1)];
  await first.edit("Fullscreen");
  await reviewer.drag(await first.at("Web"), await first.at("API", 0, 55));
  await first.draw("Rectangle", await first.at("Data", 130, -30), await first.at("Data", 260, 30));
  await first.label("DB");
  await shot(reviewer.page, "subgraph");
  await first.queue();

  await second.edit("Fullscreen");
  const [buyer, receipt] = [await second.at("Buyer"), await second.at("receipt")];
  const head = await second.at("order", 250, -90);
  await second.draw("Rectangle", { x: head.x - 70, y: head.y - 25 }, { x: head.x + 70, y: head.y + 25 });
  await second.label("Bank (EU)");
  await second.draw("Arrow", { x: buyer.x, y: receipt.y - 25 }, { x: head.x, y: receipt.y - 25 });
  await second.label("pay #1");
  await shot(reviewer.page, "participant");
  await second.queue();
  await expect(reviewer.queued.last()).toContainText('labelled "pay #1"');
  await reviewer.send();
  expect((await agent.notes("plan.html")).map(({ prompt }) => prompt)).toEqual([
    "added node db_2[DB] near subgraph back; moved web into subgraph back",
    'added participant Bank_EU, labelled "Bank (EU)", right of S; added edge U ->> Bank_EU, labelled "pay #35;1", after "order"',
  ]);
});

import { expect, html, test } from "./support/fixtures.js";

test("hovering outlines and names what a click would pick, and leaves the page's DOM alone", async ({
  review,
  page,
}) => {
  const source = html(`<h2>Rollout</h2>\n<p id="a">Words</p><script>window.seen = document.body.innerHTML</script>`);
  const reviewer = await review(source);
  await reviewer.frame.locator("p").hover();
  await expect(page.locator(".mark.hover")).toHaveText("Paragraph");
  expect(await page.locator(".mark.hover").boundingBox()).toEqual(await reviewer.frame.locator("p").boundingBox());
  await reviewer.point("p");
  await expect(reviewer.card).toContainText("Paragraph in Rollout");

  const live = await reviewer.frame.locator(":root").evaluate((root) => ({ dom: root.outerHTML, seen: window.seen }));
  expect(live.dom).toBe(
    await page.evaluate((text) => new DOMParser().parseFromString(text, "text/html").documentElement.outerHTML, source),
  );
  expect(live.seen).not.toContain("lavish");
});

test("controls keep working while annotating, and Alt+click reaches them", async ({ agent, review }) => {
  const reviewer = await review(
    html(`<button onclick="this.append('!')">Press</button>
<label><input type="checkbox"> Tick</label>
<details><summary>More</summary>Inside</details>
<div role="tab" onclick="window.tabbed = true"><b>Tab</b></div>
<div id="plain">Plain handler</div>
<div data-lavish-action onclick="window.acted = true">Action</div>
<video controls width="200" onclick="window.played = true"></video>
<p contenteditable>Editable</p>
<ul onclick="void 0"><li>Handler that ignores this</li></ul>
<script>plain.addEventListener("click", () => plain.className = "on")</script>`),
  );
  for (const control of [
    "button",
    "label",
    "summary",
    "[role=tab] b",
    "#plain",
    "[data-lavish-action]",
    "[contenteditable]",
  ]) {
    await reviewer.frame.locator(control).click();
  }
  await reviewer.frame.locator("video").click({ position: { x: 20, y: 10 } });
  await expect(reviewer.frame.locator("button")).toHaveText("Press!");
  await expect(reviewer.frame.locator("input")).toBeChecked();
  await expect(reviewer.frame.locator("details")).toHaveAttribute("open");
  await expect(reviewer.frame.locator("#plain")).toHaveClass("on");
  await expect
    .poll(() => reviewer.frame.locator("body").evaluate(() => [window.tabbed, window.acted, window.played]))
    .toEqual([true, true, true]);
  await expect(reviewer.card).toHaveCount(0);

  await reviewer.annotate("li", "item");
  await reviewer.annotate("button", "button", { modifiers: ["Alt"] });
  await reviewer.annotate("input", "box", { modifiers: ["Alt"] });
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => [note.tag, note.line, note.text])).toEqual([
    ["li", 11, "Handler that ignores this"],
    ["button", 3, "Press!"],
    ["input", 4, "Tick"],
  ]);
  await expect(reviewer.frame.locator("input")).toBeChecked();
});

test("a click that drifts is still a click, and the page does not get it", async ({ review }) => {
  const reviewer = await review(
    html(`<p style="padding:60px">Words</p><script>onclick = onmousedown = () => window.clicked = true</script>`),
  );
  const { x, y } = await reviewer.frame.locator("p").boundingBox();
  await reviewer.drag({ x: x + 10, y: y + 10 }, { x: x + 24, y: y + 19 });
  await expect(reviewer.card).toContainText("Paragraph");
  expect(await reviewer.frame.locator("p").evaluate(() => window.clicked)).toBeUndefined();
});

test("a link takes a note, Ctrl+click follows it, and exploring never leaves the review", async ({
  agent,
  review,
  context,
}) => {
  agent.write("other.html", html("<h1>Other</h1>"));
  const reviewer = await review(
    html(
      `<div role="tab"><a href="other.html">Sibling</a></div><a href="http://localhost:${agent.port}/health">Outside</a>`,
    ),
  );
  await reviewer.point("text=Sibling");
  await expect(reviewer.card).toContainText("Link");
  await reviewer.page.keyboard.press("Escape");

  const [followed] = await Promise.all([
    context.waitForEvent("page"),
    reviewer.frame.getByText("Sibling").click({ modifiers: ["ControlOrMeta"] }),
  ]);
  await expect(followed.frameLocator("iframe").locator("h1")).toHaveText("Other");
  await expect(reviewer.button("Annotate")).toHaveAttribute("aria-pressed", "true");

  await reviewer.button("Explore").click();
  const [outside] = await Promise.all([context.waitForEvent("page"), reviewer.frame.getByText("Outside").click()]);
  await expect(outside.locator("body")).toContainText("lavish-axi");
  await expect(reviewer.frame.getByText("Outside")).not.toHaveAttribute("target");
});

test("cells carry their row and column names, even after a sort, unless merged cells make them unsure", async ({
  agent,
  review,
}) => {
  const reviewer = await review(
    html(`<table id="sorted"><thead><tr><th>Name<th>Size</thead><tbody>
<tr><td>Alpha<td>1 MB
<tr><td>Beta<td><b>2 MB</b>
</table>
<table><tr><th>Team<th>Who<th colspan="2">Dates
<tr><td rowspan="3">Core<td>Lead<td>May<td>June
<tr><td>Second<td colspan="2">All year
<tr><th scope="row">Third<td>July<td>August
</table>
<script>sorted.tBodies[0].prepend(sorted.rows[2])</script>`),
  );
  for (const text of ["2 MB", "1 MB", "Second", "All year", "July"]) await reviewer.annotate(`text=${text}`, "x");
  await expect(reviewer.queued.filter({ hasText: "1 MB" })).toContainText("Cell: Alpha / Size");
  await reviewer.send();
  const notes = await agent.notes("plan.html");
  expect(notes.map((note) => [note.tag, note.line, note.context])).toEqual([
    ["b", 5, "row Beta / column Size"],
    ["td", 4, "row Alpha / column Size"],
    ["td", 9, "column Who"],
    ["td", 9, ""],
    ["td", 10, "row Third"],
  ]);
  expect(notes[0].target).toEqual({
    type: "table-cell",
    selector: "tr:nth-of-type(1) > td:nth-of-type(2)",
    rowLabel: "Beta",
    columnLabel: "Size",
    text: "2 MB",
  });
});

test("a shape is named by the label in it, of it or beside it", async ({ agent, review }) => {
  const reviewer = await review(
    html(`<svg width="600" height="200">
<rect width="120" height="60" fill="tan"/><text x="30" y="35">Inside</text>
<circle cx="200" cy="30" r="20"><title>Titled</title></circle>
<ellipse cx="320" cy="30" rx="30" ry="20"/><text x="296" y="70">Below</text>
<polygon points="500,150 560,150 530,100"/>
<path d="M20 150H220" stroke="black" fill="none"/><text x="100" y="135">Arrow</text>
</svg>`),
  );
  await reviewer.annotate("rect", "x", { position: { x: 6, y: 6 } });
  for (const shape of ["circle", "ellipse", "polygon"]) await reviewer.annotate(shape, "x");
  await reviewer.annotate("svg", "just beside the line", { position: { x: 60, y: 154 } });
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => [note.tag, note.line, note.text])).toEqual([
    ["rect", 4, "Inside"],
    ["circle", 5, "Titled"],
    ["ellipse", 6, "Below"],
    ["polygon", 7, ""],
    ["path", 8, "Arrow"],
  ]);
});

test("a selection has its own lines, whichever of its repeats it is and whatever it crosses", async ({
  agent,
  review,
}) => {
  const reviewer = await review(
    html(`<p style="text-transform:uppercase">naïve 😀 &amp; twice,
then <b>bold</b>
<span>twice</span> again</p>
<p id="next">Next
paragraph</p>`),
  );
  await reviewer.select("span", "twice");
  await reviewer.queue("second of two");
  await reviewer.drag((await reviewer.wordsAt("b", "bold"))[0], (await reviewer.wordsAt("#next", "paragraph"))[1]);
  await reviewer.queue("across");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => [note.line, note.end_line, note.text])).toEqual([
    [5, 5, "twice"],
    [4, 7, "bold twice again Next paragraph"],
  ]);
});

test("what a script made takes its container's line, and says so", async ({ agent, review }) => {
  const reviewer = await review(
    html(`<h1>Title</h1>\n<div id="app"></div>\n<script>app.innerHTML = "<p>One</p><p>Two</p>"</script>`),
  );
  await reviewer.annotate("text=Two", "x");
  await reviewer.send();
  const [note] = await agent.notes("plan.html");
  expect(note).toMatchObject({
    tag: "p",
    line: 4,
    text: "Two",
    context: expect.stringMatching(/made by a script.*p:nth-of-type\(2\)/),
  });
});

test("a touch selection is offered as a note", async ({ agent, elsewhere }) => {
  agent.write("plan.html", html(`<meta name="viewport" content="width=device-width"><p>Keep\nthese words here</p>`));
  const phone = await elsewhere(await agent.open("plan.html"), {
    hasTouch: true,
    viewport: { width: 390, height: 760 },
  });
  await phone.frame.locator("p").tap();
  await expect(phone.card).toContainText("Paragraph");
  await phone.button("Cancel").tap();
  // Selection handles belong to the system, which leaves the page only this trace.
  await phone.frame
    .locator("p")
    .evaluate(({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 5, firstChild, 16));
  await phone.button("Add note").tap();
  await phone.queue("by touch");
  await phone.button("Conversation").tap();
  await phone.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ tag: "text", line: 4, text: "these words" }]);
});

test("a focus trap in a modal cannot take the note's keyboard", async ({ review, page }) => {
  const reviewer = await review(
    html(`<dialog id="modal"><p>Confirm</p><input id="field"></dialog>
<script>modal.showModal(); onblur = () => field.focus(); field.onblur = () => field.focus(); setInterval(() => field.focus(), 5)</script>`),
  );
  await reviewer.point("input", { modifiers: ["Alt"] });
  await page.keyboard.type("typed in the card", { delay: 10 });
  await expect(reviewer.note).toHaveValue("typed in the card");
  await expect(reviewer.frame.locator("input")).toHaveValue("");
});

test("a page of 28,000 elements sends a small result", async ({ agent, review }) => {
  const reviewer = await review(html(`<h1>Large</h1>\n${"<p>row</p>\n".repeat(28_000)}<h2>End</h2>`));
  await reviewer.annotate("h2", "Last");
  await reviewer.send();
  const { stdout } = await agent.run("poll", "plan.html");
  expect(stdout).toContain("1,h2,28004,End,Last");
  expect(stdout.length).toBeLessThan(400);
});

test("a disabled control takes a note, and a bar is named by its axis", async ({ agent, review, page }) => {
  const reviewer = await review(
    html(`<button disabled><b>Deploy</b></button>
<svg><text x="18" y="14">1</text><rect y="20" width="44" height="60"/><text x="8" y="98">Sun</text></svg>`),
  );
  const { x, y } = await reviewer.frame.locator("b").boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await reviewer.queue("x");
  await reviewer.annotate("rect", "x");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => [note.tag, note.text])).toEqual([
    ["button", "Deploy"],
    ["rect", "Sun: 1"],
  ]);
});

test("selected words can be copied, and are not marked while they are hidden", async ({ review, page }) => {
  const reviewer = await review(
    html(`<details open><summary>More</summary><p>Some hidden words</p></details><p>After</p>`),
  );
  await reviewer.select("details p", "hidden words");
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+v");
  await expect(reviewer.note).toHaveValue("hidden words");
  await expect(page.locator(".mark.active")).toHaveCount(1);
  await reviewer.frame.locator("summary").click();
  await expect(page.locator(".mark.active")).toHaveCount(0);
});

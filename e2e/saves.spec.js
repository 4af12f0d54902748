import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "./support/fixtures.js";
import { silence } from "./support/media.js";
import { Reviewer } from "./support/reviewer.js";

test("with no scripts, any change is patched in and everything that the person did stays", async ({
  agent,
  review,
  page,
}) => {
  agent.write("clip.wav", silence(600));
  const reviewer = await review(
    html(`<h1>Title</h1><div style="height:900px"></div>
<p id="words">Keep this selected, change that</p>
<details><summary>More</summary>Inside</details>
<audio src="clip.wav" controls></audio>
<div id="pane" style="height:40px;overflow:auto"><p style="height:400px">Pane</p></div>
<input aria-label="Name"><div style="height:900px"></div>`),
  );
  await reviewer.button("Explore").click();
  await reviewer.frame.locator("summary").click();
  await reviewer.frame.locator("input").fill("typed");
  await reviewer.frame.locator("audio").evaluate((audio) => audio.play());
  await reviewer.frame.locator("#pane").evaluate((pane) => pane.scrollTo(0, 120));
  const state = () =>
    reviewer.frame.locator("input").evaluate((input) => ({
      value: input.value,
      focused: document.activeElement === input,
      open: document.querySelector("details").open,
      playing: !document.querySelector("audio").paused,
      pane: document.querySelector("#pane").scrollTop,
      top: Math.round(input.getBoundingClientRect().top),
    }));
  const before = await state();
  expect(before).toMatchObject({ value: "typed", focused: true, open: true, playing: true, pane: 120 });

  const restructured = agent
    .read("plan.html")
    .replace("<h1>Title</h1>", "<h2>New</h2>\n<p>Added\nabove</p>")
    .replace("<details>", "<section><details class=wide>")
    .replace(`"Name">`, `"Name"></section>`);
  expect(await reviewer.isPatched(() => agent.write("plan.html", restructured))).toBe(true);
  expect(await state()).toEqual(before);
  await expect(reviewer.button("Reload")).toBeHidden();

  await reviewer.drag(...(await reviewer.wordsAt("#words", "this selected")));
  expect(await reviewer.isPatched(() => agent.edit("plan.html", "change that", "changed"))).toBe(true);
  expect(await reviewer.frame.locator("#words").evaluate(() => String(getSelection()))).toBe("this selected");

  await page.keyboard.press("ControlOrMeta+i");
  await reviewer.annotate("text=Added", "x");
  await reviewer.annotate("#words", "x");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => note.line)).toEqual([4, 6]);
});

const scripted = html(`<style>h1 { color: red }</style><h1 class="a">Title</h1>
<p id="own" class="x" data-size="1">Source words</p>
<button onclick="this.textContent++">0</button><template><i>row</i></template>
<script>own.textContent = "Script's words"; own.className = "y"; document.querySelector("h1").append(document.createElement("a"))</script>`);

test("with scripts, text, attributes and styles that they left alone are patched, and Reload is a click away", async ({
  agent,
  review,
}) => {
  const reviewer = await review(scripted);
  await reviewer.frame.locator("button").click();
  const edited = scripted.replace("red", "rgb(1, 2, 3)").replace(`class="a">Title`, `class="b" title="t">\n\nRetitled`);
  expect(await reviewer.isPatched(() => agent.write("plan.html", edited))).toBe(true);
  await expect(reviewer.frame.locator("h1.b[title=t]")).toHaveText("Retitled");
  await expect(reviewer.frame.locator("h1")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(reviewer.frame.locator("button")).toHaveText("1");
  await reviewer.annotate("#own", "x");
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ line: 6 }]);

  await reviewer.button("Reload").click();
  await expect(reviewer.frame.locator("button")).toHaveText("0");
  await expect(reviewer.button("Reload")).toBeHidden();
});

test("with scripts, every other change loads the page again", async ({ agent, review }) => {
  const reviewer = await review(scripted);
  for (const [from, to] of [
    ["Source words", "Text that the script replaced"],
    [`class="x"`, `class="z"`],
    [`data-size="1"`, `data-size="2"`],
    ["<i>row</i>", "<i>cell</i>"],
    ["textContent++", "textContent--"],
    ["Script's", "Other"],
    ["<button", "<hr><button"],
    ["<hr>", ""],
    ["<title>", `<meta name="lavish-live-reload" content="full"><title>`],
    ["Title", "Only text, but the page asks for it"],
  ]) {
    expect(await reviewer.isPatched(() => agent.edit("plan.html", from, to)), `${from} to ${to}`).toBe(false);
  }
});

test("a full load is out of sight, and restores answers, disclosures, focus and scroll", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(
    html(`<meta name="lavish-live-reload" content="full"><h1>One</h1><div style="height:900px"></div>
<fieldset data-lavish-question="plan"><label><input type="radio" name="p" value="a" checked>A</label><label><input type="radio" name="p" value="b">B</label>
<select><option>x<option>y</select><textarea></textarea></fieldset>
<input type="password"><input id="app"><details><summary>More</summary>Inside</details>
<div id="pane" style="height:40px;overflow:auto"><p style="height:400px">Pane</p></div><div style="height:900px"></div>
<script src="data:,"></script>`),
  );
  await reviewer.frame.getByText("B", { exact: true }).click();
  await reviewer.frame.locator("select").press("ArrowDown");
  await reviewer.frame.locator("[type=password]").fill("secret");
  await reviewer.frame.locator("#app").fill("typed");
  await reviewer.frame.locator("summary").click();
  await reviewer.frame.locator("#pane").evaluate((pane) => pane.scrollTo(0, 120));
  await reviewer.frame.locator("textarea").pressSequentially("because");
  await reviewer.settled();
  const top = await reviewer.frame.locator("body").evaluate(() => scrollY);

  // The new version is held up by a script, and the old one must stay until it is ready.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/slow.js", (route) =>
    held.then(() => route.fulfill({ contentType: "text/javascript", body: "app.value = 'own'" })),
  );
  const asked = page.waitForRequest("**/slow.js");
  agent.write("plan.html", agent.read("plan.html").replace("One", "Two").replace("data:,", "slow.js"));
  await asked;
  await expect(reviewer.frame.locator("h1")).toHaveText("One");
  release();
  await expect(reviewer.frame.locator("h1")).toHaveText("Two");

  await expect(reviewer.frame.locator("textarea")).toBeFocused();
  const restored = await reviewer.frame.locator("body").evaluate(() => ({
    values: [...document.querySelectorAll(":checked:is(input), select, textarea, [type=password], #app")].map(
      (each) => each.value,
    ),
    open: document.querySelector("details").open,
    focused: document.activeElement.localName,
    scrolls: [scrollY, document.querySelector("#pane").scrollTop],
  }));
  expect(restored).toEqual({
    values: ["b", "y", "because", "", "own"],
    open: true,
    focused: "textarea",
    scrolls: [top, 120],
  });
});

test("saves are seen however they are made, and half of one is never shown", async ({ agent, review }) => {
  const version = (title) => `<!doctype html><html><body><h1>${title}</h1>\n<p>End of ${title}</p></body></html>`;
  const path = join(agent.dir, "out/plan.html");
  const reviewer = await review(version("first"), "out/plan.html");
  const showing = async (title) => expect(reviewer.frame.locator("body")).toHaveText(`${title} End of ${title}`);
  /** A poll makes the server look at the file, and the note's line shows which version it took. */
  const stillShows = async (title) => {
    await reviewer.annotate("p", "x");
    await reviewer.send();
    expect(await agent.notes("out/plan.html")).toMatchObject([{ line: 2, text: `End of ${title}` }]);
    await showing(title);
  };

  writeFileSync(`${path}.tmp`, version("renamed"));
  renameSync(`${path}.tmp`, path);
  await showing("renamed");

  rmSync(path);
  await showing("renamed");
  writeFileSync(path, version("recreated"));
  await showing("recreated");

  // Written again and again, as by a slow writer, so that it never counts as finished.
  for (const part of ["", version("whole").split("<p>")[0]]) {
    const writing = setInterval(() => writeFileSync(path, part), 50);
    writeFileSync(path, part);
    await stillShows("recreated").finally(() => clearInterval(writing));
  }
  writeFileSync(path, version("whole"));
  await showing("whole");

  rmSync(join(agent.dir, "out"), { recursive: true });
  agent.write("out/plan.html", version("rebuilt"));
  await showing("rebuilt");
  writeFileSync(path, "<!doctype html><html><body><div><h1>sloppy</h1>\n<p>End of sloppy");
  await showing("sloppy");
});

test("saves show after a folder above the page is replaced, or moved and linked to", async ({ agent, page }) => {
  const build = (words, level) => {
    agent.write("app/dist/site.css", `h1 { color: rgb(${level}, 1, 1) }`);
    agent.write("app/dist/plan.html", html(`<link rel="stylesheet" href="site.css"><h1>${words}</h1>`));
  };
  build("First", 1);
  const reviewer = await Reviewer.visit(page, await agent.open("app/dist/plan.html"));
  const shows = async (words, level) => {
    await expect(reviewer.frame.locator("h1")).toHaveText(words);
    await expect(reviewer.frame.locator("h1")).toHaveCSS("color", `rgb(${level}, 1, 1)`);
  };
  await reviewer.composer.fill("Typed before");

  renameSync(join(agent.dir, "app"), join(agent.dir, "app.prev"));
  build("Built again", 2);
  await shows("Built again", 2);

  renameSync(join(agent.dir, "app"), join(agent.dir, "moved"));
  symlinkSync("moved", join(agent.dir, "app"));
  build("Moved", 3);
  await shows("Moved", 3);

  await agent.open("moved/dist/plan.html");
  build("Opened again", 4);
  await shows("Opened again", 4);
  await reviewer.send();
  expect(await agent.notes("app/dist/plan.html")).toMatchObject([{ prompt: "Typed before" }]);
});

test("a stylesheet swaps in place, another loaded file reloads, and an unused one does nothing", async ({
  agent,
  browserName,
  review,
}) => {
  agent.write("site.css", `@import "parts/colour.css";`);
  agent.write("parts/colour.css", "h1 { color: rgb(1, 1, 1) }");
  agent.write("data.json", `"one"`);
  const reviewer = await review(
    html(
      `<link rel="stylesheet" href="site.css"><h1></h1><script type="module">document.querySelector("h1").append(await (await fetch("data.json")).json())</script>`,
    ),
  );
  const heading = reviewer.frame.locator("h1");
  await expect(heading).toHaveText("one");
  await heading.evaluate(() => (window.survives = true));
  agent.write("unused.json", "1");
  for (const level of [2, 3]) {
    agent.write("parts/colour.css", `h1 { color: rgb(${level}, 1, 1) }`);
    await expect(heading).toHaveCSS("color", `rgb(${level}, 1, 1)`);
  }
  await expect(reviewer.frame.locator("link")).toHaveCount(1);
  expect(await heading.evaluate(() => window.survives === true)).toBe(browserName !== "firefox");

  agent.write("data.json", `"two"`);
  await expect(heading).toHaveText("two");
  await agent.run("stop");
  agent.write("data.json", `"while stopped"`);
  await agent.open("plan.html");
  await expect(heading).toHaveText("while stopped");
});

for (const setting of [`<meta name="lavish-live-reload" content="root">`, "<html data-lavish-live-reload-root>"]) {
  test(`${setting} reloads on any file, in a huge folder too`, async ({ agent, review }) => {
    for (let i = 0; i < 2000; i++) mkdirSync(join(agent.dir, `z${i % 20}/${i}`), { recursive: true });
    agent.write("assets/unused.json", "0");
    const reviewer = await review(`${setting}<h1>Title</h1>`);
    await reviewer.frame.locator("h1").evaluate((heading) => heading.append(" stale"));
    // The folders are found in the background, so the file is saved until one save is seen.
    await expect(async () => {
      agent.write("assets/unused.json", String(Date.now()));
      await expect(reviewer.frame.locator("h1")).toHaveText("Title", { timeout: 3000 });
    }).toPass();
    await reviewer.say("the server still answers");
  });
}

test("after a full load, answers stay with their rows and an open dialog stays open", async ({ agent, review }) => {
  const row = (name) => `<tr><td>${name}<td><input type="checkbox"><td><input>`;
  const source = (names) =>
    html(`<table>${names.map(row).join("")}</table><div id="free" contenteditable>Type</div>
<button onclick="ask.showModal()">Ask</button><dialog id="ask"><textarea></textarea></dialog>`);
  const reviewer = await review(source(["Drop", "Keep", "Add"]));
  const kept = reviewer.frame.locator("tr", { hasText: "Keep" }).locator("input");
  await kept.first().check();
  await kept.last().fill("for Keep");
  await reviewer.frame.locator("#free").fill("typed freely");
  await reviewer.frame.getByText("Ask").click();
  await reviewer.frame.locator("textarea").pressSequentially("in the dialog");
  await reviewer.settled();
  expect(await reviewer.isPatched(() => agent.write("plan.html", source(["New", "Newer", "Drop", "Keep"])))).toBe(
    false,
  );
  await expect(reviewer.frame.locator("tr:has(:checked)")).toHaveText("Keep");
  await expect(kept.last()).toHaveValue("for Keep");
  await expect(reviewer.frame.locator("#free")).toHaveText("typed freely");
  await expect(reviewer.frame.locator("dialog:modal textarea")).toHaveValue("in the dialog");
});

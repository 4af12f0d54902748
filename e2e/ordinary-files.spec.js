// Each page renders as a plain web server would show it, takes a note, and gives the right line.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "./support/fixtures.js";
import { Reviewer } from "./support/reviewer.js";

const words = "Café 日本語";
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const whole = (head, body = `<p id="t">${words}</p>`) =>
  `<!doctype html>\n<html><head>${head}</head>\n<body>\n${body}\n</body></html>\n`;
const csp = (policy) => whole(`<meta http-equiv="Content-Security-Policy" content="${policy}">`);

const cases = {
  "UTF-8 with no declaration": { source: whole(`<style>${" ".repeat(2000)}</style>`) },
  "UTF-8 with a BOM": { source: `\uFEFF${whole("")}` },
  "UTF-16, little-endian": { source: utf16(whole('<meta charset="utf-8">')) },
  "UTF-16, big-endian": { source: utf16(whole("")).swap16() },
  "Windows-1252": {
    source: Buffer.from(whole('<meta charset="windows-1252">', '<p id="t">Café \x80</p>'), "latin1"),
    text: "Café €",
  },
  "Shift JIS": {
    source: Buffer.from(
      whole(
        '<meta http-equiv="Content-Type" content="text/html; charset=shift_jis">',
        '<p id="t">\x93\xfa\x96\x7b</p>',
      ),
      "latin1",
    ),
    text: "日本",
  },
  CRLF: { source: whole("").replaceAll("\n", "\r\n") },
  "one minified line": {
    source: whole("", `<div><p>a</p><p id="t">${words}</p></div>`).replaceAll("\n", ""),
    line: 1,
    context: "p#t",
  },
  "no html, head or body": { source: `Loose words\n\n\n<p id="t">${words}`, mode: "BackCompat" },
  "upper case, in a .HTM file": {
    source: whole("", `<P ID=t>${words}</P>`).replace(/html|head|body/g, (tag) => tag.toUpperCase()),
    name: "PLAN.HTM",
  },
  "misnested markup": { source: whole("", `<b><i>a</b></i><table><p id="t">${words}</p><tr><td>b</table></div>`) },
  "tags in comments, strings and textareas": {
    source: whole(
      `<!-- <p id="t"></head> --><script>const a = "<p></body>"</script>`,
      `<textarea><p id="t"></textarea><p id="t">${words}</p>`,
    ),
  },
  "quirks mode": { source: whole("").replace("<!doctype html>", "<!-- no doctype -->"), mode: "BackCompat" },
  "a policy that allows nothing": { source: csp("default-src 'none'; base-uri 'none'") },
  "a policy of nonces and trusted types": {
    source: csp("script-src 'nonce-a'; require-trusted-types-for 'script'; trusted-types 'none'"),
  },
  "a base on another origin": { source: whole('<base href="https://example.com/docs/">') },
  "a name with spaces, # and %": { source: whole(""), name: "my #1 100%25 план/計画 ?.html" },
};

for (const [
  title,
  { source, name = "plan.html", text = words, line = 4, context = "", mode = "CSS1Compat" },
] of Object.entries(cases)) {
  test(title, async ({ agent, review }) => {
    const reviewer = await review(source, name);
    expect(await reviewer.frame.locator("#t").evaluate(() => document.compatMode)).toBe(mode);
    await reviewer.annotate("#t", "x");
    await reviewer.send();
    expect(await agent.notes(name)).toMatchObject([{ text, line, context }]);
  });
}

test("a page's policy holds for the page, and a save still patches it", async ({ agent, review }) => {
  agent.write("a.js", "document.title = 'sibling ran'");
  const policy = "default-src 'self'; require-trusted-types-for 'script'";
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script src="a.js"></script><script>document.title = "inline ran"</script>`;
  const reviewer = await review(whole(head));
  await expect(reviewer.page).toHaveTitle("sibling ran · Lavish");
  expect(await reviewer.isPatched(() => agent.edit("plan.html", "Café", "Tea"))).toBe(true);
});

for (const base of ["assets/", "/assets/"]) {
  test(`<base href="${base}"> finds its files, and a fragment still scrolls`, async ({ agent, review }) => {
    agent.write("assets/a b.css", "p { color: rgb(1, 2, 3) }");
    const head = `<base href="${base}"><link rel="stylesheet" href="a%20b.css?v=2#x">`;
    const reviewer = await review(whole(head, `<a href="#t">Down</a><p id="t" style="margin-top:3000px">End</p>`));
    await expect(reviewer.frame.locator("p")).toHaveCSS("color", "rgb(1, 2, 3)");
    await reviewer.frame.getByText("Down").click();
    await expect(reviewer.frame.locator("p")).toBeInViewport();
    await expect(reviewer.card).toHaveCount(0);
  });
}

test("a script in the page's legacy charset is read in it", async ({ agent, review }) => {
  agent.write("a.js", Buffer.from('document.title = "Caf\xe9"', "latin1"));
  const reviewer = await review(
    Buffer.from(whole('<meta charset="iso-8859-1"><script src="a.js"></script>', "<p>\xe9</p>"), "latin1"),
  );
  await expect(reviewer.page).toHaveTitle("Café · Lavish");
});

test("a linked page and a linked stylesheet show, and their saves do", async ({ agent, page }) => {
  agent.write("real/plan.html", html(`<link rel="stylesheet" href="theme.css"><p>Words</p>`));
  agent.write("real/themes/dark.css", "p { color: rgb(1, 2, 3) }");
  symlinkSync("themes/dark.css", join(agent.dir, "real/theme.css"));
  mkdirSync(join(agent.dir, "links"));
  symlinkSync("../real/plan.html", join(agent.dir, "links/alias.html"));
  const reviewer = await Reviewer.visit(page, await agent.open("links/alias.html"));
  await expect(reviewer.frame.locator("p")).toHaveCSS("color", "rgb(1, 2, 3)");
  agent.write("real/themes/dark.css", "p { color: rgb(4, 5, 6) }");
  await expect(reviewer.frame.locator("p")).toHaveCSS("color", "rgb(4, 5, 6)");
  await reviewer.sees(() => agent.edit("links/alias.html", "Words", "Saved"));
  await reviewer.annotate("p", "x");
  await reviewer.send();
  expect(await agent.notes("real/plan.html")).toMatchObject([{ line: 3, text: "Saved" }]);
});

test("shadow roots, modals, popovers, stopped events, fixed, scrolled and transformed elements", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(
    html(`<header style="position:fixed;top:0;right:0;background:white">Fixed header</header>
<div><template shadowrootmode="open"><p>Declared shadow</p></template></div>
<div id="host"></div>
<div id="stopper"><p>Stops events</p></div>
<div style="height:60px;overflow:auto"><p style="margin:300px 0">Scrolled</p></div>
<p style="transform:rotate(8deg) scale(.7);width:200px">Transformed</p>
<button popovertarget="tip">Tip</button><div id="tip" popover><p>In a popover</p></div>
<button onclick="modal.showModal()">Modal</button><dialog id="modal"><p>In a modal</p></dialog>
<script>
host.attachShadow({ mode: "open" }).innerHTML = "<p>Scripted shadow words</p>";
for (const type of ["click", "pointerdown", "mousedown", "pointermove"]) {
  stopper.addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  addEventListener(type, (event) => event.target.closest("button") || (event.stopImmediatePropagation(), event.preventDefault()), true);
}
</script>`),
  );
  const annotate = async (text) => {
    await reviewer.point(`text=${text}`);
    const [drawn, real] = [
      await page.locator(".mark.active").boundingBox(),
      await reviewer.frame.getByText(text).boundingBox(),
    ];
    for (const side of ["x", "y", "width", "height"])
      expect(drawn[side], `${text}: ${side}`).toBeCloseTo(real[side], 0);
    await reviewer.queue("x");
  };
  for (const text of ["Fixed header", "Declared shadow", "Scripted shadow", "Stops events", "Scrolled", "Transformed"])
    await annotate(text);
  await reviewer.select("text=Declared shadow", "shadow");
  await reviewer.queue("x");
  await reviewer.frame.getByText("Tip").click();
  await annotate("In a popover");
  await reviewer.frame.getByRole("button", { name: "Modal" }).click();
  await annotate("In a modal");
  await reviewer.send();
  expect((await agent.notes("plan.html")).map((note) => note.line)).toEqual([3, 4, 5, 6, 7, 8, 4, 9, 10]);
});

test("a slide deck turns by its keys, takes notes on any slide, and keeps its place across a save", async ({
  agent,
  review,
  page,
}) => {
  const reviewer = await review(
    html(`<style>body{margin:0;cursor:pointer} section{height:100vh} section:not(.on){display:none}</style>
<section><h2>One</h2></section>
<section><h2>Two</h2></section>
<script>
let at = Number(location.hash.slice(1));
const show = (to) => document.querySelectorAll("section").forEach((slide, i) => slide.classList.toggle("on", i === (at = to)));
document.onclick = document.onkeydown = () => { show(1 - at); history.replaceState(null, "", "#" + at) };
show(at);
</script>`),
  );
  await expect.poll(() => reviewer.frame.locator("body").evaluate(() => document.hasFocus())).toBe(true);
  await page.keyboard.press("ArrowRight");
  await reviewer.annotate("text=Two", "x");
  expect(await reviewer.isPatched(() => agent.edit("plan.html", "<script>", "<section>Three</section><script>"))).toBe(
    false,
  );
  await expect(reviewer.frame.getByText("Two")).toBeVisible();
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([{ line: 5, text: "Two" }]);
});

for (const [title, row, rows] of [
  ["60,000 elements", "<p><b>row</b> <i>words</i></p>\n", 20_000],
  ["10 MB", `<p style="content-visibility:auto">${"Words in a long paragraph. ".repeat(150)}</p>\n`, 2600],
]) {
  test(`a page of ${title} gives exact lines, and ends up with the author's DOM`, async ({ agent, review }) => {
    const reviewer = await review(html(`<h1>Large</h1><p>Line\n<em>inline</em></p>\n${row.repeat(rows)}<h2>End</h2>`));
    await reviewer.annotate("em", "x");
    await reviewer.annotate("h2", "x");
    await reviewer.send();
    expect((await agent.notes("plan.html")).map((note) => note.line)).toEqual([4, rows + 5]);
    await expect
      .poll(() => reviewer.frame.locator("h1").evaluate(() => document.querySelector("[data-lavish-at]") === null))
      .toBe(true);
  });
}

test("Send does not wait for a page that is stuck", async ({ agent, review }) => {
  const reviewer = await review(html("<h1>Title</h1>"));
  await reviewer.annotate("h1", "x");
  await reviewer.frame.locator("h1").evaluate(() => {
    MessagePort.prototype.postMessage = () => {};
  });
  await reviewer.say("and a message");
  expect(await agent.notes("plan.html")).toHaveLength(2);
});

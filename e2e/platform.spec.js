// What pages expect of a web server and an origin, which the sandbox would otherwise take away.
import { existsSync, readFileSync } from "node:fs";
import { expect, html, test } from "./support/fixtures.js";
import { silence } from "./support/media.js";
import { Reviewer } from "./support/reviewer.js";

test("modules, TypeScript, JSX and fetch", async ({ agent, review }) => {
  agent.write("lib/a.js", `export { b } from "./b"; export const a = "module";`);
  agent.write("lib/b.ts", `enum Word { B = "typescript" }\nexport const b: string = Word.B;`);
  agent.write("late.mjs", `export default "dynamic"`);
  agent.write("view.tsx", `/** @jsx make */ const make = (tag: string) => tag;\nexport default <tsx />;`);
  agent.write("classic.jsx", `const React = { createElement: (tag) => tag };\nwindow.classic = <jsx />;`);
  agent.write("data.json", `"fetched"`);
  agent.write("part.html", "<p>raw</p>");
  const reviewer = await review(
    html(`<h1></h1><script src="classic.jsx"></script><script type="module">
import { a, b } from "./lib/a.js?v=1";
import view from "./view.js";
const data = await fetch("data.json", { headers: { "Content-Type": "application/json" } });
document.querySelector("h1").textContent =
  [a, b, view, classic, (await import("./late.mjs")).default, await data.json(), await (await fetch("part.html")).text()].join(" ");
</script>`),
  );
  await expect(reviewer.frame.locator("h1")).toHaveText("module typescript tsx jsx dynamic fetched <p>raw</p>");
  await expect(reviewer.banner).toHaveCount(0);
});

test("web fonts", async ({ agent, review }) => {
  const font = ["/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf"].find(
    existsSync,
  );
  test.skip(!font, "no font file was found on this machine to serve");
  agent.write("fonts/own.ttf", readFileSync(font));
  agent.write("site.css", "@font-face { font-family: Own; src: url(fonts/own.ttf) } p { font-family: Own }");
  const reviewer = await review(html(`<link rel="stylesheet" href="site.css"><p>Words</p>`));
  await expect
    .poll(() => reviewer.frame.locator("p").evaluate(() => [...document.fonts].map((face) => face.status)))
    .toEqual(["loaded"]);
});

test("audio and video seek, by range requests", async ({ agent, review }) => {
  agent.write("clip.wav", silence(30));
  const reviewer = await review(html(`<audio src="clip.wav" controls></audio><video src="clip.wav" controls></video>`));
  for (const tag of ["audio", "video"]) {
    const player = reviewer.frame.locator(tag);
    await expect.poll(() => player.evaluate((media) => media.seekable.length && media.seekable.end(0))).toBe(30);
  }
  const part = await reviewer.frame.locator("audio").evaluate(async () => {
    const response = await fetch("clip.wav", { headers: { Range: "bytes=8-11" } });
    return [response.status, await response.text()];
  });
  expect(part).toEqual([206, "WAVE"]);
});

test("storage and cookies work from the first script, outlive reloads, and belong to one review", async ({
  agent,
  review,
  page,
  context,
}) => {
  const source = html(`<h1></h1><script>
var name = "the page's own";
localStorage.visits = Number(localStorage.getItem("visits")) + 1;
sessionStorage.setItem("visits", Number(sessionStorage.visits ?? 0) + 1);
document.cookie = "visits=" + (Number(/visits=(\\d+)/.exec(document.cookie)?.[1] ?? 0) + 1) + "; path=/; max-age=600";
document.cookie = "gone=1"; document.cookie = "gone=; expires=Thu, 01 Jan 1970 00:00:00 GMT";
localStorage.setItem("removed", 1); delete localStorage.removed;
document.querySelector("h1").textContent = [JSON.stringify(localStorage), localStorage.length, sessionStorage.visits, document.cookie].join(" ");
</script>`);
  const expectVisits = (reviewer, local, session = local) =>
    expect(reviewer.frame.locator("h1")).toHaveText(`{"visits":"${local}"} 1 ${session} visits=${local}`);
  const reviewer = await review(source);
  await expectVisits(reviewer, 1);
  await reviewer.sees(() => agent.edit("plan.html", "<script>", "<script>// saved\n"));
  await expectVisits(reviewer, 2);
  await reviewer.frame.locator("h1").evaluate(() => location.reload());
  await expectVisits(reviewer, 3);
  await reviewer.annotate("h1", "so the frame's messages have all arrived");
  await page.reload();
  await expectVisits(reviewer, 4);
  await reviewer.point("h1");
  await expectVisits(await Reviewer.visit(await context.newPage(), page.url()), 5, 1);

  agent.write("other.html", source);
  await expectVisits(await Reviewer.visit(await context.newPage(), await agent.open("other.html")), 1);
});

test("a frame that a script fills shows its own page, and a missing one is a true 404", async ({ agent, review }) => {
  agent.write("inner.html", html("<p>Inner</p>"));
  const reviewer = await review(html(`<iframe id="inner"></iframe><script>inner.src = "inner.html"</script>`));
  await expect(reviewer.frame.frameLocator("#inner").locator("p")).toHaveText("Inner");
  agent.edit("inner.html", "Inner", "Saved");
  // The frames are replaced while this looks, which ends a single attempt.
  await expect(() => expect(reviewer.frame.frameLocator("#inner").locator("p")).toHaveText("Saved")).toPass();
  expect(await reviewer.frame.locator("#inner").evaluate(async () => (await fetch("nothing/here")).status)).toBe(404);
});

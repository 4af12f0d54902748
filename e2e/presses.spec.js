// Taps, held keys, slow answers and the page's own buttons. every-button.spec.js has the double clicks.
import { startBackend } from "./support/backend.js";
import { clickAgain } from "./support/buttons.js";
import { expect, html, test } from "./support/fixtures.js";
import { doubleTap, portrait } from "./support/phone.js";

const plain = html("<h1>Plan</h1>\n<p>Retries for a day.</p>\n<h2>Costs</h2>");

/** Playwright marks each `down` of a key that is already down as a repeat. */
async function hold(page, key) {
  for (let i = 0; i < 4; i++) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

test("a button of the page's sends once for a double click or a held key", async ({ agent, review, page }) => {
  const reviewer = await review(
    html(`<form data-lavish-send><input name="why" aria-label="Why"><button>Go</button></form>
<button onclick="lavish.queuePrompt('by script'); lavish.sendQueuedPrompts()">Ship</button>
<button id="count" onclick="this.textContent++">0</button>`),
  );
  const { frame } = reviewer;
  await frame.getByLabel("Why").fill("clicked");
  await frame.getByText("Go").dblclick();
  await frame.getByLabel("Why").fill("held");
  await hold(page, "Enter");
  await frame.getByLabel("Why").fill("typed at once");
  await page.keyboard.press("Enter");
  await frame.getByText("Ship").click({ clickCount: 3 });
  await frame.locator("#count").dblclick();
  await expect(frame.locator("#count")).toHaveText("2");
  await reviewer.say("last");
  const notes = await agent.notes("plan.html");
  const said = notes.map(({ prompt, data }) => data?.values.why ?? prompt);
  expect(said).toEqual(["clicked", "held", "typed at once", "by script", "last"]);
});

test("a held key presses once, while steppers repeat and words can be selected", async ({ agent, review, page }) => {
  const reviewer = await review(plain);
  await reviewer.point("h1");
  const question = reviewer.card.getByRole("button", { name: "Question" });
  await question.focus();
  await hold(page, "Enter");
  await expect(question).toHaveAttribute("aria-pressed", "true");
  await reviewer.note.fill("Wherefore");
  await reviewer.note.dblclick({ position: { x: 30, y: 18 } });
  await hold(page, "o");
  await expect(reviewer.note).toHaveValue("oooo");
  await reviewer.button("Queue").click();
  await reviewer.send();
  await reviewer.sent.getByText("oooo").dblclick({ position: { x: 10, y: 8 } });
  expect(await page.evaluate(() => getSelection().toString().trim())).toBe("oooo");

  await reviewer.button("Approve").focus();
  await hold(page, "Enter");
  await expect(reviewer.button("Keep reviewing")).toBeFocused();
  await page.keyboard.press("Escape");

  await reviewer.sees(() => agent.write("plan.html", plain.replace(/Plan|day|Costs/g, "new $&")));
  await reviewer.button("Changes 3").click();
  await reviewer.button("Next change").dblclick();
  await expect(page.locator(".position")).toContainText("2 of 3");
});

test("a double tap acts once, however the browser counts it", async ({ agent, elsewhere }) => {
  agent.write("plan.html", plain);
  const reviewer = await elsewhere(await agent.open("plan.html"), { ...portrait, reducedMotion: "reduce" });
  const { page } = reviewer;
  for (const target of ["h1", "p", "h2"]) await reviewer.annotate(target, "Shorter");
  await doubleTap(page, reviewer.button("Conversation"));
  await expect(reviewer.button("Conversation")).toHaveAttribute("aria-expanded", "true");
  // Safari counts every tap as a first.
  await page.evaluate(() => Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 }));
  await doubleTap(page, reviewer.button("Remove queued note").last());
  await expect(reviewer.queued).toHaveCount(2);
  const heading = reviewer.group("Queued").getByRole("button").first();
  await doubleTap(page, heading);
  await expect(heading).toHaveAttribute("aria-expanded", "false");
  await expect(heading).toHaveText("Queued 2");
});

test("a slow answer is asked for once, and what it shows outlasts the click", async ({ agent, review, page }) => {
  const backend = await startBackend();
  page.once("close", backend.close);
  agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
  const reviewer = await review(plain);
  const asked = [];
  await page.route("**/export-report", (route) => asked.push(route));
  await reviewer.choose("Publish link");
  await reviewer.button("More actions").click();
  await reviewer.button("Publish link").click({ force: true });
  await expect(reviewer.button("Publish link")).toBeDisabled();
  await expect.poll(() => asked).toHaveLength(1);
  await asked[0].continue();

  await reviewer.button("Publish").dblclick();
  await reviewer.button("Done").hover();
  await clickAgain(page);
  await expect(page.getByRole("textbox", { name: "Update key" })).toBeVisible();
  expect(backend.requests).toHaveLength(1);
});

test("a click that follows one on a busy button is dropped, though the answer came between", async ({
  review,
  page,
}) => {
  const reviewer = await review(plain);
  const asked = [];
  await page.route("**/export?*", (route) => asked.push(route));
  const item = reviewer.button("Export standalone HTML");
  await reviewer.choose("Export standalone HTML");
  await reviewer.button("More actions").click();
  const box = await item.boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  async function clickAfter(seconds) {
    const click = {
      x: box.x + 50,
      y: box.y + box.height / 2,
      button: "left",
      clickCount: 1,
      timestamp: start + seconds,
    };
    for (const type of ["mousePressed", "mouseReleased"])
      await devtools.send("Input.dispatchMouseEvent", { type, ...click });
  }

  await clickAfter(0);
  await expect.poll(() => asked).toHaveLength(1);
  await asked[0].continue();
  await expect(item).toBeEnabled();
  await clickAfter(0.8);
  await expect(item).toBeVisible();
  await clickAfter(3);
  await expect.poll(() => asked).toHaveLength(2);
});

test("a double click in the inbox opens one tab", async ({ agent, page }) => {
  agent.write("plan.html", plain);
  await agent.open("plan.html");
  await page.goto((await agent.json("inbox", "--no-open")).inbox.url);
  await page.evaluate(() => {
    window.followed = 0;
    addEventListener("click", (event) => (window.followed += Number(!event.defaultPrevented)));
  });
  await page.locator(".inbox-row").dblclick();
  expect(await page.evaluate(() => window.followed)).toBe(1);
});

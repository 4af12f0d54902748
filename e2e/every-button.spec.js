import { startBackend } from "./support/backend.js";
import { clickAgain, settle, watchButtons } from "./support/buttons.js";
import { expect, html, test } from "./support/fixtures.js";
import { source, states } from "./support/states.js";

/** Every press of these counts. */
const steppers = [
  ...["Back", "Forward", "Previous change", "Next change", "Earlier", "Reveal"],
  ...[".check-bar Previous answer", ".check-bar Next answer"],
];

const succeeds = (attempt) =>
  attempt.then(
    () => true,
    () => false,
  );

test.use({ reducedMotion: "reduce" });

// The second half comes once the first has had its whole effect, so it lands on whatever took the button's place.
test("a double click on any button does no more than its first half", async ({ agent, review, page, context }) => {
  // It opens some fifty reviews, and so has several times the time of a test that opens one.
  test.setTimeout(test.info().timeout * 8);
  const backend = await startBackend();
  page.once("close", backend.close);
  agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
  agent.write("other.html", html("<h1>Other</h1>"));
  expect((await agent.run("setup", "agent", "--", "sh", "-c", "echo working >&2; sleep 600")).status).toBe(0);
  page.on("dialog", (leaving) => leaving.accept());
  page.on("popup", (popup) => popup.close());
  page.on("filechooser", () => {});

  const met = new Set();
  const pressed = new Set();
  const effects = [];
  let pressing;
  await context.exposeFunction("reportEffect", (effect) => effects.push(`${pressing}: the second half ${effect}`));
  await context.addInitScript(watchButtons, steppers);

  let given;
  let reviews = 0;
  async function enter({ from, open }, { isFirst }) {
    const canStay = open && !(from && isFirst) && (await given.reviewer.composer.isEnabled());
    if (canStay) {
      await page.evaluate(() => {
        document.querySelector("dialog[open]")?.close();
        document.querySelector(":popover-open")?.hidePopover();
      });
    } else {
      const file = `plan${++reviews}.html`;
      await page.unrouteAll();
      await page.setViewportSize({ width: 1280, height: 800 });
      given = { reviewer: await review(source, file), agent, page, file };
      await expect(page.locator(".gate")).toHaveCount(0);
      for (const step of from ?? []) await step(given);
    }
    for (const step of open ?? []) await step(given);
  }

  async function click(name, options) {
    const button = (await page.evaluateHandle((wanted) => window.buttons.find(wanted), name)).asElement();
    if (!button) throw new Error(`${name} is not there`);
    await button.click(options);
  }

  /** Enters the state again if an earlier press has removed or covered the button. */
  async function clickIn(state, name) {
    if (await succeeds(click(name, { timeout: 1000 }))) return true;
    await enter(state, { isFirst: false });
    return succeeds(expect(() => click(name)).toPass({ timeout: 10_000 }));
  }

  async function meetButtons() {
    for (const name of await page.evaluate(() => window.buttons.names())) met.add(name);
  }

  for (const [title, state] of Object.entries(states)) {
    await test.step(title, async () => {
      await enter(state, { isFirst: true });
      await meetButtons();
      for (const name of await page.evaluate(() => window.buttons.pressable())) {
        if (pressed.has(name)) continue;
        pressing = name;
        // A button that was only passing through this state is left to another, and fails the test if there is none.
        if (!(await clickIn(state, name))) continue;
        pressed.add(name);
        await settle(page);
        await clickAgain(page);
        await meetButtons();
      }
    });
  }
  expect.soft(effects).toEqual([]);
  const unpressed = [...met].filter((name) => !pressed.has(name));
  expect(unpressed, "each button needs a state in support/states.js that shows it").toEqual([]);
});

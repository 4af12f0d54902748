// Plays a short review of the example and saves the README's picture: node screenshot.js FILE [dark]
import { chromium, expect } from "@playwright/test";
import { Agent, examplePlan } from "./support/agent.js";
import { launchOptions } from "./support/chromium.js";
import { Reviewer } from "./support/reviewer.js";

const [path, colorScheme = "light"] = process.argv.slice(2);
const agent = await Agent.create();
const options = launchOptions();
// The context's scale alone does not reach a sandboxed frame.
const browser = await chromium.launch({ ...options, args: [...options.args, "--force-device-scale-factor=1.5"] });
try {
  agent.write("plan.html", examplePlan);
  const page = await browser.newPage({ viewport: { width: 1320, height: 830 }, deviceScaleFactor: 1.5, colorScheme });
  const reviewer = await Reviewer.visit(page, await agent.open("plan.html"));

  await reviewer.annotate("h1", "Name the guarantee in the title");
  await reviewer.annotate(".facts div:first-child dd", "Count the whole quarter");
  await reviewer.send();
  await agent.notes("plan.html");
  await reviewer.sees(() => agent.edit("plan.html", "Move delivery to an outbox", "Never lose a webhook again"));
  await agent.start("poll", "plan.html", "--done", "1=Retitled. The guarantee is **at least once**.", "--done", "2")
    .waiting;
  await expect(reviewer.row(1)).toContainText("Resolved");

  await reviewer.annotate("rect.parked", "Who gets told when an event lands here?", { position: { x: 12, y: 12 } });
  await reviewer.annotate(".facts div:last-child dd", "Does this include the week of comparing?");
  await reviewer.select("#design > p", "24 hours");
  await page.keyboard.insertText("Make this 72, so that it covers a weekend");
  await reviewer.frame.locator("body").evaluate(() => scrollTo(0, 0));
  await reviewer.settled();
  await expect(reviewer.presence).toHaveText("1 answer to check");
  await page.mouse.move(0, 0);
  await page.screenshot({ path, animations: "disabled" });
} finally {
  await browser.close();
  await agent.dispose();
}

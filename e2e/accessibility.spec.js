import { example, examplePlan } from "./support/agent.js";
import { checkAccess } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { image } from "./support/media.js";

const screens = {
  laptop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 760 }, hasTouch: true },
};

for (const [screen, options] of Object.entries(screens)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing on a ${screen}, ${colorScheme}`, async ({ agent, elsewhere }) => {
      agent.write("plan.html", examplePlan);
      const reviewer = await elsewhere(await agent.open("plan.html"), {
        ...options,
        colorScheme,
        reducedMotion: "reduce",
      });
      const { page } = reviewer;
      const check = (state) => checkAccess(page, `${screen}-${colorScheme}-${state}`);
      const moveSheet = () => screen === "phone" && reviewer.button("Conversation").click();

      await check("empty");
      await reviewer.annotate("h1", "Name the guarantee in the title");
      await reviewer.point(".lede");
      await page.keyboard.insertText("Lead with the number of lost events");
      await check("card");
      await page.keyboard.press("ControlOrMeta+Enter");
      await agent.notes("plan.html");
      await agent.json(
        "reply",
        "plan.html",
        "--agent-reply",
        "## Changed\n- The **title**, in `h1`\n- See [the docs](https://example.com)\n\n```\nretry = 72h\n```",
      );
      await reviewer.annotate("dd >> nth=0", "Is this from the logs?");
      await moveSheet();
      await reviewer.say("A long message\n".repeat(30));
      await agent.notes("plan.html");
      await check("conversation");

      await moveSheet();
      await reviewer.annotate("h1", "Queued", { position: { x: 8, y: 16 } });
      await reviewer.point(".eyebrow");
      await page.keyboard.insertText("A draft");
      await reviewer.sees(() => agent.edit("plan.html", "Move delivery", "Move sending"));
      await reviewer.sees(() => agent.edit("plan.html", "</main>", "<script>\nconst retries = 3;\n</script></main>"));
      if (screen === "phone") {
        // An open card hides the dock.
        await reviewer.point("h2 >> nth=0");
        await page.keyboard.press("Escape");
        await reviewer.button("Conversation").click();
      }
      await reviewer.button("Edit queued note").click();
      await check("editing");
      await moveSheet();
      await reviewer.page.locator(".changes-button").click();
      await reviewer.button("Next change").click();
      await check("changes");
      await reviewer.button("Earlier").click();
      await expect(reviewer.button("Back to current")).toBeVisible();
      await check("earlier");
      await reviewer.button("Close changes").click();
      await reviewer.button("More actions").click();
      await check("menu");
      if (screen === "phone") {
        await reviewer.button("More actions").click();
        await moveSheet();
      } else {
        await reviewer.button("Keyboard shortcuts").click();
        await check("shortcuts");
        await reviewer.button("Close").click();
      }

      await reviewer.sees(() => agent.write("plan.html", example("decisions.html")));
      await agent.json(
        "ask",
        "plan.html",
        "Who must sign off?",
        "--option",
        "Legal",
        "--option",
        "Security",
        "--multiple",
      );
      await reviewer.button("Legal").click();
      await page
        .locator(".composer input")
        .setInputFiles([image("sketch.png"), { ...image("fake.png"), buffer: Buffer.from("text") }]);
      await expect(page.locator(".chip.failed")).toHaveCount(1);
      await check("question");
      await moveSheet();
      await reviewer.frame.getByText("EU only").click();
      await reviewer.frame.getByText("30 days").click();
      await reviewer.frame.locator("#retention button").click();
      await expect(page.locator(".pin.answer")).toBeVisible();
      await check("answer");
      await moveSheet();
      await reviewer.button("Send to Agent").click();
      await check("unqueued");
      await reviewer.button("Cancel").last().click();
      await agent.run("stop");
      await expect(reviewer.banner).toContainText("stopped");
      await check("stopped");
      await agent.json("end", "plan.html");
      await expect(reviewer.banner).toContainText("ended");
      await check("ended");
    });
  }
}

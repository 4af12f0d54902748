import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "./support/fixtures.js";
import { landscape, portrait, setHidden, shot, touch } from "./support/phone.js";
import { startRadio } from "./support/proxies.js";

const source = html(`<style>body { font: 17px/1.5 system-ui; margin: 20px }</style><h1>Rollout</h1>
<button onclick="this.textContent = 'Pressed'">Deploy</button>
${"<p>Every event is written with its payment, and a relay delivers it later.</p>\n".repeat(12)}`);

for (const [name, device] of Object.entries({ portrait, landscape })) {
  test(`a phone in ${name} reviews over plain HTTP, beside the laptop`, async ({ agent, review, page, elsewhere }) => {
    agent.env.LAVISH_AXI_LINK_HOST = "box.lavish.test";
    const laptop = await review(source);
    await laptop.choose("Open on phone");
    await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
    await shot(page, "phone-code");
    const phone = await elsewhere(await page.getByLabel("Link", { exact: true }).inputValue(), device);
    await laptop.button("Close").click();
    const [screen, dock, { width, height }] = [phone.page, phone.page.locator(".dock"), device.viewport];
    expect(await screen.evaluate(() => isSecureContext)).toBe(false);

    await phone.frame.locator("p").nth(1).tap();
    await screen.setViewportSize({ width, height: height * 0.5 });
    await expect(phone.note).toBeFocused();
    await screen.keyboard.insertText("Say how late");
    await expect(phone.button("Queue")).toBeInViewport({ ratio: 1 });
    await expect(phone.note).toBeInViewport({ ratio: 1 });
    await shot(screen, `phone-${name}-1`);
    await phone.button("Queue").tap();
    await screen.setViewportSize({ width, height });
    await expect(laptop.queued).toContainText("Say how late");

    await touch(screen, phone.frame.getByText("Deploy"), { meanwhile: () => expect(phone.card).toBeVisible() });
    await phone.queue("Rename this");
    await expect(phone.frame.getByRole("button")).toHaveText("Deploy");
    await expect(phone.presence).toHaveText("2 notes to send");
    await shot(screen, `phone-${name}-2`);
    await phone.button("Send").tap();
    expect(await agent.notes("plan.html")).toMatchObject([{ line: 6 }, { tag: "button", prompt: "Rename this" }]);
    await agent.json("reply", "plan.html", "--agent-reply", "It now says **two minutes**");
    await expect(phone.presence).toHaveText("2 answers to check");

    await touch(screen, dock, { dy: -80 });
    await expect(phone.button("Send to Agent")).toBeInViewport({ ratio: 1 });
    await screen.reload();
    await expect(screen.locator(".reply")).toContainText("two minutes");
    await shot(screen, `phone-${name}-3`);
    await touch(screen, dock, { dy: 80 });
    await expect(dock).toHaveAttribute("aria-expanded", "false");
    await dock.tap();
    await expect(phone.composer).toBeVisible();
    await screen.locator(".scrim").tap({ position: { x: 40, y: 3 } });
    await expect(phone.composer).toBeHidden();
    await phone.button("More actions").tap();
    await expect(phone.button("Keyboard shortcuts")).toBeHidden();
    await phone.button("Copy path").tap();
    await expect(screen.locator(".toast")).toHaveText("Path copied");
  });
}

test("a phone that sleeps keeps the poll waiting, and catches up when it wakes", async ({
  agent,
  review,
  page,
  elsewhere,
}) => {
  Object.assign(agent.env, { LAVISH_AXI_DISCONNECT_GRACE_MS: "1", LAVISH_AXI_DEBUG: "1" });
  await review(source);
  const radio = await startRadio(agent.port);
  const phone = await elsewhere(page.url().replace(agent.port, radio.port), portrait);
  const log = () => readFileSync(join(agent.env.HOME, ".lavish-axi", "server.log"), "utf8");
  const poll = agent.start("poll", "plan.html", "--json");
  await expect(phone.presence).toHaveText("The agent is waiting for your notes");

  await setHidden(phone.page, true);
  await phone.sees(() => agent.edit("plan.html", "Rollout", "Launch"));
  radio.drop();
  await expect.poll(log).toContain("tabs=1 asleep=true");
  await page.close({ runBeforeUnload: true });
  await expect.poll(log).toContain("tabs=0 asleep=false");
  agent.edit("plan.html", "Launch", "Release");

  await setHidden(phone.page, false);
  await expect(phone.frame.locator("h1")).toHaveText("Release");
  await phone.annotate("h1", "Back again");
  await phone.button("Send").tap();
  expect(JSON.parse((await poll.done).stdout).prompts).toMatchObject([{ prompt: "Back again" }]);
  radio.stop();
});

// Publishing from the review page, to a stand-in that answers when the test lets it.
import { startBackend } from "./support/backend.js";
import { expect, html, test } from "./support/fixtures.js";
import { shot } from "./support/phone.js";

test("what is being published cannot be changed, and its key stays until Done", async ({ agent, review, page }) => {
  const backend = await startBackend();
  page.once("close", backend.close);
  agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
  const reviewer = await review(html("<h1>Plan</h1>"));
  const dialog = page.getByRole("dialog");
  const field = (name) => dialog.getByRole("textbox", { name });
  const asksBeforeLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  async function tryToDismiss() {
    for (const key of ["Escape", "Escape", "Enter"]) await page.keyboard.press(key);
    await page.mouse.click(5, 400);
    expect(await asksBeforeLeaving()).toBe(true);
  }
  let answer;
  backend.delay = new Promise((resolve) => (answer = resolve));

  await reviewer.choose("Publish link");
  await reviewer.button("Publish").click();
  await expect.poll(() => backend.requests).toHaveLength(1);
  await dialog.getByText("Readers need a password").click({ force: true });
  await expect(dialog.getByRole("radio", { name: /^Public/ })).toBeChecked();
  await expect(dialog.locator(":is(input, button):enabled")).toHaveCount(0);
  await tryToDismiss();
  answer();
  await expect(dialog.getByRole("heading")).toHaveText("Published, for anyone with the link");
  expect(backend.requests[0]).not.toHaveProperty("password");
  await tryToDismiss();
  await expect(field("Update key")).toHaveValue("the-key");
  await reviewer.button("Done").click();
  await expect.poll(asksBeforeLeaving).toBe(false);

  await reviewer.choose("Publish link");
  await reviewer.button("Show its link and key").click();
  await expect(field("Update key")).toHaveValue("the-key");
  await reviewer.button("Done").click();

  await reviewer.choose("Publish link");
  await dialog.getByText("with my own password").click();
  await page.keyboard.type(" open sesame ");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("heading")).toHaveText("Published, behind a password");
  await expect(field("Password")).toHaveValue("open sesame");
  expect(backend.requests.map(({ password }) => password)).toEqual([undefined, "open sesame"]);
  await reviewer.button("Done").click();

  await reviewer.choose("Publish link");
  await expect(dialog.getByRole("radio", { name: /my own password/ })).toBeChecked();
  await expect(dialog).toContainText("plan.html was already published behind a password");
  await expect(reviewer.button("Publish another copy")).toBeVisible();
  await shot(page, "publish-another-copy");
});

test("one press publishes once, and its key outlasts a resend, an outage and a reload", async ({
  agent,
  review,
  page,
}) => {
  const backend = await startBackend();
  page.once("close", backend.close);
  agent.env.LAVISH_AXI_HTML_APP_API_URL = `http://${backend.host}`;
  const reviewer = await review(html("<h1>Plan</h1>"));
  const dialog = page.getByRole("dialog");
  await page.route("**/share", async (route) => {
    await route.fetch();
    await route.fetch();
    await route.abort();
  });
  await page.route("**/tickets/*", (route) => route.abort());

  await reviewer.choose("Publish link");
  await dialog.getByText("Readers need a password").click();
  await reviewer.button("Publish").click();
  await expect(dialog).toContainText("the page may exist");
  expect(backend.requests).toHaveLength(1);
  await shot(page, "publish-overdue");

  await page.reload();
  await page.unroute("**/tickets/*");
  await expect(reviewer.panel).toContainText("plan.html was published");
  await page.reload();
  await expect(reviewer.panel).toContainText("plan.html was published");
  await reviewer.choose("Publish link");
  await reviewer.button("Show its link and key").click();
  await expect(dialog.getByRole("textbox", { name: "Update key" })).toHaveValue("the-key");
  await expect(dialog.getByRole("textbox", { name: "Password" })).toHaveValue(backend.requests[0].password);
  expect(backend.requests).toHaveLength(1);
});

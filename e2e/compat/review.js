// One review that either tool can be put through.
import { expect } from "@playwright/test";
import { html } from "../support/fixtures.js";
import { image } from "../support/media.js";

export const plan = html(`<body style="background: white">
<h1 id="title">Move delivery</h1>
<p id="retry" style="font: 20px monospace">A failed one <b>retries</b> for 24 hours before it is parked.</p>
<table><thead><tr><th>Stage</th><th>Duration</th></tr></thead>
<tbody><tr><td>Canary</td><td id="days">2 days</td></tr></tbody></table>
<button id="pick" onclick="lavish.queuePrompt('Region: EU', {uid: 'region', tag: 'choice', text: 'EU', data: {region: '<eu>', zones: [1, 2]}})">Pick</button>`);

/** Notes with neither a target nor an image, which print as a table. */
export async function sendPlainNotes(reviewer) {
  await reviewer.annotate("h1", 'Say "how", and why:\nbriefly');
  await reviewer.frame.locator("#pick").click();
  await expect(reviewer.page.getByText("Region: EU").first()).toBeVisible();
  await reviewer.composer.fill("42");
  await reviewer.send();
}

export async function sendRichNotes(reviewer) {
  const { page } = reviewer;
  await reviewer.annotate("#days", "A week");
  const { x, y } = await reviewer.frame.locator("#retry").boundingBox();
  await page.mouse.move(x + 25, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + 290, y + 12, { steps: 4 });
  await page.mouse.up();
  await reviewer.queue("Reword");
  await reviewer.composer.fill("Like this");
  await Promise.all([
    page.waitForResponse(/\/attachments/),
    page.locator("aside input[type=file]").setInputFiles([image("sketch.png")]),
  ]);
  await expect(page.locator("aside")).not.toContainText(/uploading/i);
  await reviewer.send();
}

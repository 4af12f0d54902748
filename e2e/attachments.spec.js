// Images and files: in drafts, past their limits, and with the server down.
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, html, test } from "./support/fixtures.js";
import { image } from "./support/media.js";
import { Reviewer } from "./support/reviewer.js";

const sample = html(
  `<h1>Title</h1>\n<form><input type="file" name="f" aria-label="File"><input name="v" value="1"><button>Submit</button></form>`,
);

/** Pastes or drops a file, and returns whether the text that came with it would be inserted too. */
function transfer(box, type, { name, mimeType, buffer }, text = "") {
  return box.evaluate(
    (element, [type, name, mimeType, bytes, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name, { type: mimeType }));
      data.setData("text/plain", text);
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      return element.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
    },
    [type, name, mimeType, [...buffer], text],
  );
}

test("a paste key that is held attaches its image once", async ({ review, page }) => {
  const reviewer = await review(sample);
  await reviewer.point("h1");
  for (const times of [3, 1]) {
    for (let i = 0; i < times; i++) {
      await page.keyboard.down("Insert");
      await transfer(reviewer.note, "paste", image("pasted.png"));
    }
    await page.keyboard.up("Insert");
  }
  await expect(reviewer.card.locator(".chip")).toHaveCount(2);
});

test("images are part of the draft, and arrive as paths", async ({ agent, review, page, elsewhere }) => {
  const reviewer = await review(sample);
  await reviewer.point("h1");
  expect(await transfer(reviewer.note, "paste", image("pasted.png"), "words beside it")).toBe(true);
  expect(await transfer(reviewer.note, "paste", image("copied.png"), "/home/me/copied.png")).toBe(false);
  await transfer(reviewer.note, "drop", { ...image("dropped.png"), name: "misnamed.jpg", mimeType: "image/jpeg" });
  await page.keyboard.press("Escape");
  await reviewer.sees(() => agent.edit("plan.html", "<h1>", "<p>New</p>\n<h1>"));
  await page.reload();
  await expect(reviewer.card.locator(".chip.stored")).toHaveCount(3);
  await reviewer.button("Remove copied.png").click();
  await reviewer.button("Queue").click();

  const chosen = page.waitForEvent("filechooser");
  await reviewer.button("Attach image").click();
  await (await chosen).setFiles(image("picked.png", 20));
  await expect(reviewer.composer).toBeFocused();
  const other = await elsewhere(page.url());
  await expect(other.page.locator(".composer .chip.stored img")).toHaveJSProperty("naturalWidth", 20);
  await other.send();
  const [note, message] = await agent.notes("plan.html");
  expect(note).toMatchObject({
    line: 4,
    prompt: "",
    attachments: [{ name: "pasted.png" }, { type: "image/png", path: expect.stringMatching(/\.png$/) }],
  });
  expect(message.attachments).toMatchObject([{ width: 20, height: 20 }]);
  expect(readFileSync(message.attachments[0].path)).toEqual(image("picked.png", 20).buffer);
  await expect(page.getByAltText("picked.png")).toHaveJSProperty("naturalWidth", 20);

  await agent.json("reply", "plan.html", "--agent-reply", "Thanks");
  await agent.run("stop");
  agent.env.LAVISH_AXI_ATTACHMENT_TTL_MS = "1";
  await agent.open("plan.html");
  await page.reload();
  await expect(page.getByText("Image expired")).toHaveCount(3);
});

test("a file dropped on the page is not opened, and the page's own drop zones keep theirs", async ({
  review,
  page,
}) => {
  const zone = `<p>Zone</p><script>addEventListener("drop", (event) => {
  if (event.target.matches("p") && !event.defaultPrevented) event.target.append(" took it");
})</script>`;
  const { frame } = await review(sample + zone);
  expect(await transfer(frame.getByLabel("File"), "drop", image("a.png"))).toBe(true);
  for (const type of ["dragover", "drop"])
    expect(await transfer(frame.locator("h1"), type, image("a.png"))).toBe(false);
  await expect(page.locator(".toast")).toContainText("Drop an image on a note or on the message box");
  await transfer(frame.locator("p"), "drop", image("a.png"));
  await expect(frame.locator("p")).toHaveText("Zone took it");
});

test("a false image, a large one, a full store and too many: each says why, and nothing is lost", async ({
  agent,
  review,
  page,
}) => {
  Object.assign(agent.env, {
    LAVISH_AXI_MAX_ATTACHMENT_BYTES: "800000",
    LAVISH_AXI_MAX_ATTACHMENT_DISK_MB: "1",
    LAVISH_AXI_MAX_ATTACHMENTS_PER_PROMPT: "2",
  });
  const reviewer = await review(sample);
  const pick = (file) => page.locator(".composer input").setInputFiles(file);
  await reviewer.composer.fill("my words");
  await pick(image("first.png", 500));
  await expect(page.locator(".chip.stored")).toHaveCount(1);
  async function refused(file, why) {
    await pick(file);
    await expect(page.locator(".chip.failed")).toContainText(why);
    await reviewer.button("Send to Agent").click();
    await expect(page.locator(".composer .problem")).toContainText(`${file.name} cannot be sent`);
    await reviewer.button(`Remove ${file.name}`).click();
  }
  await refused(
    { ...image("false.png"), buffer: Buffer.from("<svg onload=alert(1)>") },
    "not a PNG, JPEG or WebP image",
  );
  await refused(image("large.png", 600), "over the limit of 781.3 KiB");
  await refused(image("full.png", 500), "storage is full: the limit is 1 MiB");
  await pick(image("second.png"));
  await refused(image("third.png"), "at most 2 images");

  const huge = join(agent.scratch, "huge", "huge.zip");
  mkdirSync(join(huge, ".."));
  writeFileSync(huge, "");
  truncateSync(huge, 101 * 2 ** 20);
  await reviewer.frame.getByLabel("File").setInputFiles(huge);
  await reviewer.frame.getByText("Submit").click();
  await expect(page.locator(".composer .problem")).toContainText("101 MiB is over the limit of 100 MiB");
  await reviewer.button("Remove huge.zip").click();
  await reviewer.send();
  expect(await agent.notes("plan.html")).toMatchObject([
    { data: { values: { v: "1" } } },
    { prompt: "my words", attachments: [{ name: "first.png" }, { name: "second.png" }] },
  ]);
});

test("with the server killed after an upload and the tab closed, everything arrives once and in order", async ({
  agent,
  review,
  page,
  context,
}) => {
  const reviewer = await review(sample);
  const url = page.url();
  await reviewer.point("h1");
  await reviewer.card.locator("input").setInputFiles(image("before.png"));
  await expect(page.locator(".chip.stored")).toHaveCount(1);
  await reviewer.queue("uploaded before");
  await agent.killServer();
  await expect(reviewer.banner).toContainText("lost");

  await reviewer.frame
    .getByLabel("File")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("file") });
  await reviewer.frame.getByText("Submit").click();
  await expect(reviewer.queued).toHaveCount(2);
  await reviewer.button("Send to Agent").click();
  await page.locator(".composer input").setInputFiles(image("offline.png"));
  await reviewer.composer.fill("second send");
  await reviewer.button("Send to Agent").click();
  await expect(page.getByText("Uploads when Lavish is back")).toHaveCount(2);
  await page.close();

  await agent.open("plan.html");
  const tabs = await Promise.all([1, 2].map(async () => Reviewer.visit(await context.newPage(), url)));
  for (const tab of tabs) await expect(tab.sent).toHaveCount(3);
  const notes = await agent.notes("plan.html");
  expect(notes.map(({ id, attachments }) => [id, readFileSync(attachments[0].path)])).toEqual([
    [1, image("before.png").buffer],
    [2, Buffer.from("file")],
    [3, image("offline.png").buffer],
  ]);
});

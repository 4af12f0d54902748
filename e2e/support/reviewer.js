import { expect } from "@playwright/test";

/** The person's side: one tab on the review page. */
export class Reviewer {
  constructor(page) {
    this.page = page;
    this.iframe = page.locator("iframe:not([inert])");
    this.frame = this.iframe.contentFrame();
    this.card = page.locator(".card");
    this.note = page.getByRole("textbox", { name: "Note", exact: true });
    this.composer = page.getByRole("textbox", { name: "Message to the agent" });
    this.panel = page.getByRole("complementary", { name: "Conversation" });
    this.queued = page.locator(".bubble.queued");
    this.drafts = page.locator(".bubble.draft");
    this.sent = page.locator(".sent");
    this.presence = page.locator(".presence");
    this.banner = page.locator(".banner");
  }

  static async visit(page, url) {
    await page.goto(url);
    const reviewer = new Reviewer(page);
    await reviewer.ready();
    return reviewer;
  }

  async ready() {
    await expect(this.presence).not.toHaveText("Connecting");
    await expect(this.page.locator("iframe[data-revision]")).toHaveCount(1);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** One of the panel's groups, by its title. */
  group(name) {
    return this.panel.getByRole("group", { name, exact: true });
  }

  /** Waits until the headings of the panel's groups read so, as in "Queued 2". */
  async expectGroups(...headings) {
    await expect(this.panel.locator(".group:visible h3")).toHaveText(headings);
  }

  /** The row of the sent note with this id. */
  row(id) {
    return this.sent.filter({ has: this.button(`Note ${id}`) });
  }

  /** Opens the thread of a sent note, and returns its row. */
  async openThread(id) {
    const opener = this.button(`Note ${id}`);
    if ((await opener.getAttribute("aria-expanded")) === "false") await opener.click();
    return this.row(id);
  }

  /** The status marks that read so, as in "Seen". */
  marks(label) {
    return this.panel.getByRole("img", { name: new RegExp(`^${label}:`) });
  }

  #locate(target) {
    return typeof target === "string" ? this.frame.locator(target) : target;
  }

  /** Opens the card on an element of the artifact. */
  async point(target, options) {
    await this.page.bringToFront();
    await this.#locate(target).click(options);
    await expect(this.note).toBeFocused();
  }

  async queue(text) {
    await expect(this.note).toBeFocused();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
    await expect(this.card).toHaveCount(0);
  }

  async annotate(target, text, options) {
    await this.point(target, options);
    await this.queue(text);
  }

  /** Where some words start and end on the screen. They must be in one text node of the element. */
  async wordsAt(target, words) {
    const element = this.#locate(target);
    await element.evaluate((node) => node.scrollIntoView({ block: "center", behavior: "instant" }));
    await this.settled();
    const boxes = await element.evaluate((node, wanted) => {
      const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
      while (!walker.nextNode().data.includes(wanted));
      const range = new Range();
      const start = walker.currentNode.data.indexOf(wanted);
      range.setStart(walker.currentNode, start);
      range.setEnd(walker.currentNode, start + wanted.length);
      return [...range.getClientRects()].map((box) => box.toJSON());
    }, words);
    const frame = await this.iframe.boundingBox();
    const middle = (box) => frame.y + box.y + box.height / 2;
    return [
      { x: frame.x + boxes[0].left + 1, y: middle(boxes[0]) },
      { x: frame.x + boxes.at(-1).right - 1, y: middle(boxes.at(-1)) },
    ];
  }

  async drag(from, to) {
    await this.page.bringToFront();
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async select(target, words) {
    await this.drag(...(await this.wordsAt(target, words)));
    await expect(this.note).toBeFocused();
  }

  /** Waits for the artifact to draw, after which the browser aims the pointer at what is there. */
  settled() {
    return this.frame
      .locator(":root")
      .evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async send() {
    await this.button("Send to Agent").click();
    await expect(this.page.locator(".bubble:is(.queued, .sending)")).toHaveCount(0);
  }

  async say(text) {
    await this.composer.fill(text);
    await this.send();
  }

  async choose(item) {
    await this.button("More actions").click();
    await this.button(item).click();
  }

  /** Like `sees`, and says whether the same document is still on screen. */
  async isPatched(save) {
    const root = this.frame.locator(":root");
    await root.evaluate(() => (window.beforeSave = true));
    await this.sees(save);
    return root.evaluate(() => window.beforeSave === true);
  }

  /** Runs something that saves the artifact, and waits for the new revision to show. */
  async sees(save) {
    const before = await this.iframe.getAttribute("data-revision");
    await save();
    await expect(this.iframe).not.toHaveAttribute("data-revision", before);
  }
}

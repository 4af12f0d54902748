import { expect } from "@playwright/test";

/** One diagram's whiteboard, used by mouse and keyboard. Its editor is read only to know where to aim. */
export class Whiteboard {
  constructor(reviewer, index = 0) {
    this.reviewer = reviewer;
    this.page = reviewer.page;
    this.iframe = reviewer.frame.getByTitle("Whiteboard").nth(index);
    this.frame = this.iframe.contentFrame();
    this.status = this.frame.locator("footer [role=status]");
  }

  button(name) {
    return this.frame.getByRole("button", { name, exact: true });
  }

  /** Each element, with its centre in the frame. */
  elements() {
    return this.frame.locator(".excalidraw").evaluate((root) => {
      let fiber = root[Object.keys(root).find((key) => key.startsWith("__reactFiber"))];
      while (!fiber.stateNode?.scene) fiber = fiber.return;
      const { scene, state } = fiber.stateNode;
      return scene.getNonDeletedElements().map((each) => ({
        ...each,
        at: {
          x: (each.x + each.width / 2 + state.scrollX) * state.zoom.value + state.offsetLeft,
          y: (each.y + each.height / 2 + state.scrollY) * state.zoom.value + state.offsetTop,
        },
        zoom: state.zoom.value,
      }));
    });
  }

  /** The ids of the elements that lie under the editor's hint or its bar of tools. */
  async coveredShapes() {
    const covers = await this.frame
      .locator(".HintViewer span, .App-toolbar")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const isCovered = ({ at, width, height, zoom }) =>
      covers.some(
        (box) =>
          Math.abs(box.x + box.width / 2 - at.x) < (box.width + width * zoom) / 2 &&
          Math.abs(box.y + box.height / 2 - at.y) < (box.height + height * zoom) / 2,
      );
    return (await this.elements()).filter(isCovered).map(({ id }) => id);
  }

  async texts() {
    return (await this.elements()).flatMap(({ originalText }) => originalText ?? []);
  }

  async shows(text) {
    await expect(async () => expect(await this.texts()).toContain(text)).toPass();
  }

  async edit(button = "Edit the diagram") {
    await this.button(button).click();
    await expect(this.frame.getByTitle(/^Rectangle/)).toBeVisible();
  }

  /** Where some words are on the screen, once the canvas has come to rest. */
  async at(text, dx = 0, dy = 0) {
    const find = async () => {
      await this.frame.locator(":root").evaluate(async () => {
        for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
      });
      const [{ at }, box] = [
        (await this.elements()).find((each) => each.originalText === text),
        await this.iframe.boundingBox(),
      ];
      return { x: box.x + at.x + dx, y: box.y + at.y + dy };
    };
    let point = await find();
    await expect(async () => {
      const before = point;
      point = await find();
      expect(point).toEqual(before);
    }).toPass();
    return point;
  }

  async draw(tool, from, to) {
    await this.frame.getByTitle(new RegExp(`^${tool}`)).click();
    await this.reviewer.drag(from, to);
  }

  /** Gives the selected shape these words. */
  async label(text) {
    await this.page.keyboard.press("Enter");
    await expect(this.frame.locator("textarea.excalidraw-wysiwyg")).toBeFocused();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Escape");
  }

  async rename(from, to) {
    await this.page.bringToFront();
    const { x, y } = await this.at(from);
    await this.page.mouse.click(x, y);
    await this.label(to);
  }

  /** Double-clicks some words, and types over them. */
  async retype(from, to) {
    const { x, y } = await this.at(from);
    await this.page.mouse.dblclick(x, y);
    await expect(this.frame.locator("textarea.excalidraw-wysiwyg")).toHaveValue(from);
    await this.page.keyboard.type(to);
    await this.page.keyboard.press("Escape");
  }

  /** Pastes a small picture at a point, and leaves it selected. */
  async pastePicture({ x, y }) {
    await this.page.mouse.click(x, y);
    await this.frame.locator(":root").evaluate(async () => {
      const canvas = new OffscreenCanvas(60, 40);
      canvas.getContext("2d").fillRect(0, 0, 60, 40);
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([await canvas.convertToBlob()], "photo.png", { type: "image/png" }));
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    });
    const pictures = async () => (await this.elements()).filter(({ fileId, width }) => fileId && width === 60);
    await expect.poll(pictures).toHaveLength(1);
  }

  async queue() {
    await this.button("Queue feedback").click();
    await expect(this.status).toContainText("queued");
  }
}

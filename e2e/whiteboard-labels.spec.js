import { expect, html, test } from "./support/fixtures.js";
import { Whiteboard } from "./support/whiteboard.js";

async function editing(review, source) {
  const board = new Whiteboard(await review(html(`<pre class="mermaid">\n${source}\n</pre>`)));
  await board.edit("Fullscreen");
  return board;
}

const expectEdits = (board, edits) =>
  expect(board.frame.locator("footer p")).toHaveAttribute("title", edits.join("\n"));

test("one double click edits a class's name or member, and the class still moves as one", async ({ review }) => {
  const board = await editing(review, "classDiagram\n  Order --> Item\n  Order : +int id\n  Item : +int qty");
  await board.retype("+int id", "+long id\n+pay()");
  await board.retype("Item", "Line");
  const before = await board.at("+int qty");
  await board.reviewer.drag(await board.at("Line"), await board.at("Line", 200, 0));
  expect((await board.at("+int qty")).x).toBeGreaterThan(before.x + 150);
  await expectEdits(board, [
    'added member "+pay()" to Order',
    'changed "+int id" in Order to "+long id"',
    "renamed Item to Line",
    "moved Item right",
  ]);
});

test("a box widens for a long word, and its edges stay at its sides", async ({ review }) => {
  const board = await editing(review, "stateDiagram-v2\n  direction LR\n  [*] --> Up : begin\n  Up --> Down : finish");
  const measure = async () => {
    const elements = await board.elements();
    const box = elements.find(({ id }) => id === "Up");
    const [into, out] = elements.filter(({ type }) => type === "arrow");
    return {
      shown: elements.find(({ containerId }) => containerId === "Up").text,
      width: Math.round(box.width),
      gaps: [box.x - into.x - into.points.at(-1)[0], out.x - box.x - box.width],
    };
  };
  const before = await measure();
  await board.retype("Up", "Waiting quietly");
  await expectEdits(board, ["renamed Up to Waiting quietly"]);
  const after = await measure();
  expect(after.shown).toBe("Waiting\nquietly");
  for (const [i, gap] of after.gaps.entries()) expect(Math.abs(gap - before.gaps[i])).toBeLessThan(3);
  await board.page.keyboard.press("ControlOrMeta+z");
  await expect.poll(measure).toMatchObject({ shown: "Up", width: before.width });
});

test("an activation bar lies under the words that cross it", async ({ review }) => {
  const source = "sequenceDiagram\n  participant U\n  U->>+A: login\n  A->>A: think\n  U->>D: peek\n  A-->>-U: token";
  const elements = await (await editing(review, source)).elements();
  const bar = elements.findIndex(({ type, width }) => type === "rectangle" && width < 20);
  expect(bar).toBeGreaterThan(elements.findLastIndex(({ type }) => type === "line"));
  expect(bar).toBeLessThan(elements.findIndex(({ type }) => type === "text"));
});

test("a message drawn under a condition is in its branch, and stays when that is changed", async ({ review }) => {
  const block = "alt found\n  D->>U: row\n  else missing\n  D->>U: none\n  end";
  const board = await editing(review, `sequenceDiagram\n  U->>A: ask\n  A->>D: query\n  ${block}`);
  const [user, data, { y }] = [await board.at("U"), await board.at("D"), await board.at("[missing]", 0, 20)];
  await board.draw("Arrow", { x: user.x, y }, { x: data.x, y });
  const drawn = async () => (await board.elements()).findLast(({ type }) => type === "arrow");
  const { x, width, startBinding } = await drawn();
  expect(startBinding, "the editor ties it to the condition").not.toBeNull();
  await board.page.mouse.click(data.x + 200, y);
  await board.retype("[missing]", "[gone]");
  expect(await drawn()).toMatchObject({ x, width });
  await expectEdits(board, [
    'changed "else missing" to "else gone"',
    'added edge U ->> D, first inside "else missing"',
  ]);
});

import { expect, test } from "vitest";
import { contrast } from "../src/features/audit/contrast.ts";
import { judge } from "../src/features/audit/judge.ts";

const box = (left, top, width, height) => ({ left, top, right: left + width, bottom: top + height });
const text = (line, rest) => ({
  tag: "p",
  box: line,
  lines: [line],
  words: `at ${Object.values(line)}`,
  ink: [0, 0, 0, 1],
  ...rest,
});

/** Judges a 400 px wide page of these parts, and returns "rule culprit" for each verdict. */
function verdicts(children, pageWidth = 400) {
  const parts = [];
  function add({ children = [], is = [], ...given }, parent) {
    const plain = {
      tag: "div",
      position: "flow",
      z: 0,
      overflow: ["shows", "shows"],
      lines: [],
      words: "",
      fontSize: 16,
      opacity: 1,
    };
    const part = { ...plain, ...given, index: parts.length, parent, is: new Set(is) };
    parts.push(part);
    part.children = children.map((child) => add(child, part));
    return part;
  }
  add({ tag: "html", box: box(0, 0, 400, 800), children });
  const work = judge({
    parts,
    viewport: { width: 400, height: 800 },
    extent: box(0, 0, pageWidth, 800),
    scrolls: [true, true],
    canvas: [255, 255, 255, 1],
  });
  for (;;) {
    const { done, value } = work.next();
    if (done) return value.map(({ rule, culprit }) => `${rule} ${culprit.tag}`);
  }
}

test.each([
  [423, []],
  [424, ["page-horizontal-overflow table"]],
])("a page %i px wide", (width, expected) => {
  const table = { tag: "table", is: ["rigid"], box: box(0, 0, width, 20), children: [text(box(0, 0, 50, 14))] };
  expect(verdicts([{ box: box(0, 0, width, 20), children: [table] }], width)).toEqual(expected);
});

test.each([
  ["3 px of a short word", box(88, 0, 15, 14), {}, []],
  ["a fifth of a short word", box(84, 0, 20, 14), {}, ["clipped-text div"]],
  ["a letter of a long line", box(0, 0, 110, 14), {}, []],
  ["half of a line's height", box(0, 43, 90, 14), {}, ["clipped-text div"]],
  ["the same, with an ellipsis", box(0, 43, 90, 14), { is: ["truncates"] }, []],
  ["the same, in a scroller", box(0, 43, 90, 14), { overflow: ["clips", "scrolls"] }, []],
])("cutting %s", (_, line, clipper, expected) => {
  expect(
    verdicts([{ box: box(0, 0, 100, 50), overflow: ["clips", "clips"], ...clipper, children: [text(line)] }]),
  ).toEqual(expected);
});

test("a positioned box escapes a clip that is not its container", () => {
  const within = (position) => [
    {
      position,
      box: box(0, 0, 100, 50),
      overflow: ["clips", "clips"],
      children: [text(box(40, 0, 90, 14), { position: "absolute" })],
    },
  ];
  expect(verdicts(within("flow"))).toEqual([]);
  expect(verdicts(within("relative"))).toEqual(["clipped-text div"]);
});

test("lines collide from half their height, unless one is on a layer of its own", () => {
  const second = (top, rest) => verdicts([text(box(0, 0, 90, 14)), text(box(0, top, 90, 14), rest)]);
  expect(second(8)).toEqual([]);
  expect(second(7)).toEqual(["overlapping-text p"]);
  expect(second(7, { position: "fixed" })).toEqual([]);
  expect(second(7, { is: ["floats"] })).toEqual([]);
});

test("text is unreadable only where all that is behind it is known", () => {
  const white = text(box(0, 0, 90, 14), { ink: [250, 250, 250, 1] });
  expect(contrast([0, 0, 0, 1], [255, 255, 255, 1])).toBeCloseTo(21);
  expect(verdicts([white, { ...white, box: box(0, 40, 90, 14), lines: [box(0, 40, 90, 14)] }])).toEqual([
    "unreadable-text p",
  ]);
  expect(verdicts([{ box: box(0, 0, 400, 50), paint: "unknown" }, white])).toEqual([]);
  expect(verdicts([{ box: box(0, 0, 400, 50), paint: [0, 0, 0, 0.6], children: [white] }])).toEqual([]);
});

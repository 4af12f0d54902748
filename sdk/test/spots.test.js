import { expect, test } from "vitest";
import { spotFor } from "../src/core/mark/spots.ts";
import { DotSize, overlap, PinSize } from "../src/protocol/index.ts";

const block = { x: 100, y: 100, width: 400, height: 72 };
const line = (row, width = 400, x = 100) => ({ x, y: 100 + 24 * row, width, height: 22 });
const page = { block, ink: [line(0), line(1), line(2, 150)], pageWidth: 600 };

test.each([
  ["stands at a blank place", { x: 400, y: 160 }, { x: 404, y: 149 }],
  ["goes past the end of a short line", { x: 200, y: 159 }, { x: 254, y: 148 }],
  ["goes to the nearer margin", { x: 130, y: 111 }, { x: 74, y: 100 }],
])("a pin %s", (_, point, spot) => {
  expect(spotFor(point, PinSize, page, [])).toMatchObject(spot);
});

test("a pin stands beside a short target, and not on the words around it", () => {
  const word = { x: 120, y: 100, width: 10, height: 22 };
  const spot = spotFor({ x: 125, y: 111 }, PinSize, { block: word, ink: [line(0, 60)], pageWidth: 600 }, []);
  expect(spot).toMatchObject({ x: 164, y: 100 });
});

test("a pin stands on a large picture, but beside an icon", () => {
  const spotOn = (size) => {
    const picture = { x: 100, y: 100, width: size, height: size, isPicture: true };
    return spotFor({ x: 120, y: 120 }, PinSize, { block: picture, ink: [picture], pageWidth: 600 }, []);
  };
  expect([spotOn(300).x, spotOn(30).x]).toEqual([124, 134]);
});

test("a pin is a dot in the margin where words fill the page", () => {
  const ink = [-3, -2, -1, 0, 1, 2, 3].map((row) => line(row, 358, 16));
  expect(spotFor({ x: 40, y: 111 }, PinSize, { block, ink, pageWidth: 390 }, [])).toMatchObject({
    x: 4,
    width: DotSize,
  });
});

test("on any page, a pin covers no words, and no other pin unless it shares its spot", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 100; round++) {
    const ink = Array.from({ length: 40 }, () => line(below(15), 20 + below(300), 20 + below(250)));
    const taken = [];
    for (let count = 0; count < 20; count++) {
      const target = ink[below(ink.length)];
      const point = { x: target.x + below(target.width), y: target.y + below(target.height) };
      const spot = spotFor(point, PinSize, { block: target, ink, pageWidth: 600 }, taken);
      if (taken.includes(spot)) continue;
      expect([...ink, ...taken].filter((each) => overlap(each, spot))).toEqual([]);
      taken.push(spot);
    }
  }
});

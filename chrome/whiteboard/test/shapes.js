// Outlines written by hand, with the ids that the converter gives.
import { summarize } from "../src/summary.ts";

export const shape = (id, more) => ({
  id,
  type: "rectangle",
  x: 0,
  y: 0,
  width: 100,
  height: 50,
  text: "",
  style: "solid black none",
  ...more,
});

export const node = (id, text, more) => shape(id, { node: id, text, ...more });

/** Each end is the id of a shape to be tied to, or a point. */
export function arrow(id, from, to, more) {
  const ends = [from, to].map((end) =>
    typeof end === "string" ? { x: 0, y: 0, bound: end } : { x: end[0], y: end[1] },
  );
  const [x, y] = ["x", "y"].map((axis) => Math.min(ends[0][axis], ends[1][axis]));
  const [width, height] = ["x", "y"].map((axis) => Math.abs(ends[0][axis] - ends[1][axis]));
  return shape(id, { type: "arrow", x, y, width, height, style: "solid black none  arrow", ends, ...more });
}

/** The edits that are told when shapes are added, put in place of those with their ids, or removed by id. */
export function editsOf(source, before, changes) {
  const after = new Map(before.map((each) => [each.id, each]));
  for (const change of changes) {
    if (typeof change === "string") after.delete(change);
    else after.set(change.id, change);
  }
  return summarize(before, [...after.values()], source).edits;
}

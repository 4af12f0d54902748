// Finds a sequence diagram's blocks, such as `alt` and `loop`, among the shapes that it was converted as.
import { distance, gap, isBox, jitter, type Shape, styleOf } from "./outline.ts";

/** It starts at the top of its shape, and has the words of its line in the source. */
export interface Branch {
  shape: Shape;
  words: string;
  condition?: Shape;
}

export interface Block {
  /** The id of the shape without which it is gone. */
  id: string;
  /** What shows its keyword. A highlight has none. */
  tab?: Shape;
  /** From the top down. */
  branches: Branch[];
  /** The block ends at the bottom of this shape. */
  end: Shape;
}

const dividers = new Map(Object.entries({ alt: "else", par: "and", critical: "option" }));

const unbracketed = (condition = "") => condition.trim().replace(/^\[(.*)\]$/s, "$1");

/** A branch's line as the scene now shows it. Where a new keyword allows no branches, a later one keeps its own. */
export function lineNow({ tab, branches }: Block, branch: Branch, shapes: Map<string, Shape>): string {
  if (!tab) return branch.words;
  const opening = shapes.get(tab.id)?.text.trim() ?? "";
  const keyword = branch === branches[0] ? opening : (dividers.get(opening) ?? dividers.get(tab.text));
  return `${keyword} ${unbracketed(shapes.get(branch.condition?.id ?? "")?.text)}`.trim();
}

/** A dotted frame with its keyword on a tab in the corner, and a condition under each line but the last. */
function framed(tab: Shape, shapes: Shape[]): Block[] {
  const lines = shapes.filter((shape) => shape.type === "line" && styleOf(shape).line === "dotted");
  const side = lines.find((line) => line.width < 1 && gap(line, tab) < 2);
  const across = lines.filter((line) => side && line.width >= 1 && distance(side, line) < 2).sort((a, b) => a.y - b.y);
  const end = across.pop();
  const conditions = shapes.filter(({ type, text }) => type === "text" && /^\[.*\]$/s.test(text));
  const branches = across.map((shape, i) => {
    const keyword = i === 0 ? tab.text : dividers.get(tab.text);
    const condition = conditions.find((text) => text.y > shape.y - 2 && distance(shape, text) < jitter);
    return { shape, words: `${keyword} ${unbracketed(condition?.text)}`.trim(), condition };
  });
  return end ? [{ id: tab.id, tab, branches, end }] : [];
}

export function blocksOf(shapes: Shape[]): Block[] {
  return shapes.filter(isBox).flatMap((box) => {
    if (box.text) return framed(box, shapes);
    const isHighlight = styleOf(box).stroke === "transparent";
    return isHighlight ? [{ id: box.id, branches: [{ shape: box, words: "rect" }], end: box }] : [];
  });
}

// Finds a sequence diagram's blocks, such as `alt` and `loop`, among the shapes that it was converted as.
import { distance, gap, isBox, jitter, type Shape, styleOf } from "./outline.ts";

export interface Block {
  /** The id of the shape without which it is gone. */
  id: string;
  /** From the top down. Each starts at the top of its shape, and has the words of its line in the source. */
  branches: { shape: Shape; words: string }[];
  /** The block ends at the bottom of this shape. */
  end: Shape;
}

const dividers: Record<string, string> = { alt: "else", par: "and", critical: "option" };

/** A dotted frame with its keyword on a tab in the corner, and a condition under each line but the last. */
function framed(tab: Shape, shapes: Shape[]): Block[] {
  const lines = shapes.filter((shape) => shape.type === "line" && styleOf(shape).line === "dotted");
  const side = lines.find((line) => line.width < 1 && gap(line, tab) < 2);
  const across = lines.filter((line) => side && line.width >= 1 && distance(side, line) < 2).sort((a, b) => a.y - b.y);
  const end = across.pop();
  const conditions = shapes.filter(({ type, text }) => type === "text" && /^\[.*\]$/s.test(text));
  const branches = across.map((shape, i) => {
    const keyword = i === 0 ? tab.text : dividers[tab.text];
    const condition = conditions.find((text) => text.y > shape.y - 2 && distance(shape, text) < jitter);
    return { shape, words: `${keyword} ${condition?.text.slice(1, -1) ?? ""}`.trim() };
  });
  return end ? [{ id: tab.id, branches, end }] : [];
}

export function blocksOf(shapes: Shape[]): Block[] {
  return shapes.filter(isBox).flatMap((box) => {
    if (box.text) return framed(box, shapes);
    const isHighlight = styleOf(box).stroke === "transparent";
    return isHighlight ? [{ id: box.id, branches: [{ shape: box, words: "rect" }], end: box }] : [];
  });
}

// Drawings that were stored in an earlier form.
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { Drawing } from "../../../sdk/src/protocol/index.ts";
import { kindOf, nodeOf, writtenEdges } from "./mermaid.ts";
import { centreOf, type End, outline, type Shape } from "./outline.ts";
import { summarize } from "./summary.ts";

/** An arrow of an earlier outline has no ends, but the ids of what it joins, where those were found, and its link. */
interface EarlierShape extends Shape {
  from?: string;
  to?: string;
  link?: string;
}

function withEnds(shapes: EarlierShape[], source: string): Shape[] {
  const kind = kindOf(source);
  const arrows = shapes.filter(({ type, id }) => type === "arrow" && !id.includes("-icon-"));
  const written = writtenEdges(source, kind);
  const columnOf = (name: string | undefined) => shapes.find((shape) => nodeOf(shape, kind) === name)?.x ?? Number.NaN;

  function endsOf(arrow: EarlierShape): [End, End] {
    const { x, y, width, height, from, to } = arrow;
    if (kind !== "sequence") return [from, to].map((bound) => ({ ...centreOf(arrow), bound })) as [End, End];
    // A message to or from an actor has no id at that end, so the source says which way it goes.
    const [sender, receiver] = [from, to].map((id) => id && nodeOf({ id, type: "rectangle" }, kind));
    const message = written.length === arrows.length ? written[arrows.indexOf(arrow)] : undefined;
    const [start, end] = [columnOf(message?.from ?? sender), columnOf(message?.to ?? receiver)];
    const [left, right] = [x, x + width].map((each) => ({ x: each, y })) as [End, End];
    if (height > 1) return [left, { x, y: y + height }];
    return start > end ? [right, left] : [left, right];
  }

  return shapes.map((shape) => {
    const { from: _from, to: _to, link, ...rest } = shape;
    if (shape.ends || !arrows.includes(shape)) return shape;
    return { ...rest, ends: endsOf(shape), isThick: link === "==>", isPart: false };
  });
}

/** A drawing of lavish-axi's has elements for its baseline. This gives it an outline, names for its nodes, and a summary. */
function fromElements(drawing: Drawing): Drawing {
  const { source } = drawing;
  const before: ExcalidrawElement[] = JSON.parse(drawing.baseline).elements ?? [];
  const nodes = new Set(before.filter(({ type }) => /^(rectangle|ellipse|diamond)$/.test(type)).map(({ id }) => id));
  const kind = kindOf(source);
  const named = (elements: ExcalidrawElement[]) =>
    elements.map((each) => (nodes.has(each.id) ? { ...each, customData: { node: nodeOf(each, kind) } } : each));
  const scene = JSON.parse(drawing.scene);
  const [baseline, elements] = [outline(named(before)), named(scene.elements)];
  const summary = summarize(baseline, outline(elements), source);
  return { ...drawing, ...summary, baseline: JSON.stringify(baseline), scene: JSON.stringify({ ...scene, elements }) };
}

/** Brings a stored drawing's baseline up to date. Edits that it has keep their words, by which sent ones are known. */
export function adopt(drawing: Drawing): Drawing {
  if (drawing.baseline.startsWith("{")) return fromElements(drawing);
  const stored: EarlierShape[] = JSON.parse(drawing.baseline || "[]");
  // A line that runs left or up could have a negative size.
  const shapes = stored.map((shape) => ({ ...shape, width: Math.abs(shape.width), height: Math.abs(shape.height) }));
  return { ...drawing, baseline: JSON.stringify(withEnds(shapes, drawing.source)) };
}

import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { Drawing } from "../../../sdk/src/protocol/index.ts";
import { nodeOf } from "./convert.ts";
import { isSequence, outline } from "./outline.ts";
import { summarize } from "./summary.ts";

/** A drawing of lavish-axi's has elements for its baseline. This gives it an outline, names for its nodes, and a summary. */
export function adopt(drawing: Drawing): Drawing {
  if (!drawing.baseline.startsWith("{")) return drawing;
  const { source } = drawing;
  const before: ExcalidrawElement[] = JSON.parse(drawing.baseline).elements ?? [];
  const nodes = new Set(before.filter(({ type }) => /^(rectangle|ellipse|diamond)$/.test(type)).map(({ id }) => id));
  const named = (elements: ExcalidrawElement[]) =>
    elements.map((each) => (nodes.has(each.id) ? { ...each, customData: { node: nodeOf(each.id, source) } } : each));
  const scene = JSON.parse(drawing.scene);
  const [baseline, elements] = [outline(named(before), source), named(scene.elements)];
  const summary = summarize(baseline, outline(elements, source), isSequence(source));
  return { ...drawing, ...summary, baseline: JSON.stringify(baseline), scene: JSON.stringify({ ...scene, elements }) };
}

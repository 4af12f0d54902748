// The order of a sequence diagram, in which a message's height says when it happens.
import type { Graph } from "./graph.ts";
import { centreOf, jitter } from "./outline.ts";
import type { Roles } from "./roles.ts";

/** A message, a note, or a line of a block. */
export interface Step {
  id: string;
  y: number;
  words: string;
  isLine?: boolean;
  isEnd?: boolean;
}

/** From the top down. */
export function stepsOf({ edges, nodes, shapes }: Graph, { blockLines }: Roles): Step[] {
  const messages = [...edges.values()].map(({ shape, text }) => ({ id: shape.id, y: shape.y, words: text }));
  const notes = [...nodes.values()]
    .filter(({ role }) => role === "note")
    .map(({ key, box, text }) => ({ id: key, y: centreOf(box).y, words: text }));
  const lines = blockLines.flatMap((line) => {
    const shape = shapes.get(line.id);
    return shape ? [{ ...line, y: shape.y, isLine: true }] : [];
  });
  return [...messages, ...notes, ...lines].sort((a, b) => a.y - b.y);
}

/** The ids of the steps that have kept their order. Where two swapped, the one that was dragged has not. */
export function keptInOrder(before: Step[], after: Step[]): Set<string> {
  const places = new Map(before.map(({ id, y }, index) => [id, { index, y }]));
  const runs: { index: number; weight: number; ids: string[] }[] = [{ index: -1, weight: 0, ids: [] }];
  const heaviest = (some: typeof runs) => some.reduce((best, run) => (run.weight > best.weight ? run : best));
  for (const { id, y, isLine } of after) {
    const old = places.get(id);
    if (!old) continue;
    // Messages move in and out of blocks, and blocks stay.
    const weight = isLine ? 2 * before.length : Math.abs(y - old.y) <= jitter ? 2 : 1;
    const run = heaviest(runs.filter(({ index }) => index < old.index));
    runs.push({ index: old.index, weight: run.weight + weight, ids: [...run.ids, id] });
  }
  return new Set(heaviest(runs).ids);
}

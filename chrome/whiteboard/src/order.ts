// The order of a sequence diagram, in which a message's height says when it happens.
import type { Block } from "./blocks.ts";
import type { Graph } from "./graph.ts";
import { centreOf, jitter, type Shape } from "./outline.ts";
import type { Roles } from "./roles.ts";

/** A message, a note, or a line of a block. */
export interface Step {
  id: string;
  y: number;
  words: string;
  /** The block that it is a line of. */
  block?: Block;
  isEnd?: boolean;
}

/** To erase a line of a frame is no edit, so the source still has that line where it was. */
function linesOfBlock(block: Block, shapes: Graph["shapes"]): Step[] {
  const now = (shape: Shape) => shapes.get(shape.id) ?? shape;
  const starts = block.branches.map(({ shape, words }) => ({ id: shape.id, y: now(shape).y, words, block }));
  const { y, height } = now(block.end);
  return [...starts, { id: `end of ${block.id}`, y: y + height, words: "end", block, isEnd: true }];
}

/** From the top down. */
export function stepsOf({ edges, nodes, shapes }: Graph, { blocks }: Roles): Step[] {
  const messages = [...edges.values()].map(({ shape, text }) => ({ id: shape.id, y: shape.y, words: text }));
  const notes = [...nodes.values()]
    .filter(({ role }) => role === "note")
    .map(({ key, box, text }) => ({ id: key, y: centreOf(box).y, words: text }));
  const lines = blocks.filter(({ id }) => shapes.has(id)).flatMap((block) => linesOfBlock(block, shapes));
  return [...messages, ...notes, ...lines].sort((a, b) => a.y - b.y);
}

/** The line that starts the innermost branch around a step. */
export function branchOf(step: Step, steps: Step[]): Step | undefined {
  const above = steps.slice(0, steps.indexOf(step));
  const ended = new Set(above.filter(({ isEnd }) => isEnd).map(({ block }) => block));
  return above.filter(({ block }) => block && !ended.has(block)).at(-1);
}

/** The ids of the steps that have kept their order. Where two swapped, the one that was dragged has not. */
export function keptInOrder(before: Step[], after: Step[]): Set<string> {
  const places = new Map(before.map(({ id, y }, index) => [id, { index, y }]));
  const runs: { index: number; weight: number; ids: string[] }[] = [{ index: -1, weight: 0, ids: [] }];
  const heaviest = (some: typeof runs) => some.reduce((best, run) => (run.weight > best.weight ? run : best));
  for (const { id, y, block } of after) {
    const old = places.get(id);
    if (!old) continue;
    // Messages move in and out of blocks, and blocks stay.
    const weight = block ? 2 * before.length : Math.abs(y - old.y) <= jitter ? 2 : 1;
    const run = heaviest(runs.filter(({ index }) => index < old.index));
    runs.push({ index: old.index, weight: run.weight + weight, ids: [...run.ids, id] });
  }
  return new Set(heaviest(runs).ids);
}

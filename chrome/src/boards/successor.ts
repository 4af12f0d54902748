import type { Diagram } from "../protocol.ts";

/** What a save has made of one of a page's diagrams. Only one that was drawn on keeps its id. */
export function successorOf(diagram: Diagram, before: Diagram[], after: Diagram[]): Diagram | undefined {
  const drawnOn = after.find(({ id }) => id === diagram.id);
  if (drawnOn) return drawnOn;

  const isLike = ({ hash }: Diagram) => hash === diagram.hash;
  const unchanged = after.filter(isLike)[before.filter(isLike).indexOf(diagram)];
  if (unchanged) return unchanged;

  const isNew = ({ id, hash }: Diagram) => !before.some((each) => each.id === id || each.hash === hash);
  const lines = new Set(linesOf(diagram));
  const likeness = (other: Diagram) => linesOf(other).filter((line) => lines.has(line)).length;
  const distance = ({ index }: Diagram) => Math.abs(index - diagram.index);
  return after.filter(isNew).sort((a, b) => likeness(b) - likeness(a) || distance(a) - distance(b))[0];
}

function linesOf({ source }: Diagram): string[] {
  return source.split("\n").map((line) => line.trim());
}

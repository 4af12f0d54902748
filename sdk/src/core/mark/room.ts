// Finds blank room in the page for what is drawn over it: pins, and the labels of removed words.
import { LabelHeight, overlap, type Rect } from "../../protocol/index.ts";
import type { Ink } from "./ink.ts";

export interface Surroundings {
  /** The box of the passage or the target that it belongs to. */
  block: Rect;
  /** Whatever it must not cover. */
  ink: Ink[];
  pageWidth: number;
}

const clearance = 8;
/** A label in the margin is taken for this many pixels along the line before one above or below its place. */
const nearby = 60;
const pinClearance = 3;
/** How far above or below its place a pin may stand. */
export const maxRise = 48;
/** A move up or down counts this many times as much as one along the line, which keeps a pin with its own words. */
const riseCost = 4;
/** A pin that is level with no part of its target seems to be about something else, which counts as this much. */
const strayCost = 400;

/**
 * A blank spot for a label: on the caret's own line, from where a leader can be drawn to it, or right above or below
 * the caret. Anywhere else it would seem to belong to other words.
 */
export function findRoom(caret: Rect, width: number, page: Surroundings): Rect | undefined {
  const { pageWidth } = page;
  const spot = (x: number, y: number): Rect => ({ x, y, width, height: LabelHeight });
  const distance = ({ x }: Rect) => Math.max(x - caret.x, caret.x - x - width);

  const y = caret.y + (caret.height - LabelHeight) / 2;
  const beside = spotsBeside(spot(0, y), page, clearance).sort((a, b) => distance(a) - distance(b));
  const x = Math.min(caret.x, pageWidth - width);
  const stacked = [spot(x, caret.y - LabelHeight), spot(x, caret.y + caret.height + 4)];
  return [...beside.filter((box) => distance(box) <= nearby), ...stacked, ...beside].find((box) => isBlank(box, page));
}

/** The blank spot for a pin that is nearest to where it is wanted, if there is one on a line close to that. */
export function nearestRoom(wanted: Rect, page: Surroundings): Rect | undefined {
  const { block, pageWidth } = page;
  const { height } = wanted;
  const band = { x: 0, y: wanted.y, width: pageWidth, height };
  const near = page.ink.filter((each) => overlap(each, band, maxRise + pinClearance));
  const levels = near.flatMap((each) => [
    each.y + (each.height - height) / 2,
    each.y - height - pinClearance,
    each.y + each.height + pinClearance,
  ]);
  const isStray = (y: number) => y + height / 2 < block.y || y + height / 2 > block.y + block.height;
  const costOfLevel = (y: number) => riseCost * Math.abs(y - wanted.y) + (isStray(y) ? strayCost : 0);
  const inReach = [...new Set([wanted.y, ...levels])].filter((y) => Math.abs(y - wanted.y) <= maxRise);

  let best: { spot: Rect; cost: number } | undefined;
  for (const y of inReach.sort((a, b) => costOfLevel(a) - costOfLevel(b))) {
    if (best && costOfLevel(y) >= best.cost) break;
    const line = { ...page, ink: near.filter((each) => overlap(each, { ...band, y })) };
    const level = { ...wanted, x: Math.max(0, Math.min(wanted.x, pageWidth - wanted.width)), y };
    for (const spot of [level, ...spotsBeside(level, line, pinClearance + 1)]) {
      const cost = costOfLevel(y) + Math.abs(spot.x - wanted.x);
      if ((!best || cost < best.cost) && isBlank(spot, line, pinClearance)) best = { spot, cost };
    }
  }
  return best?.spot;
}

/** A box moved along its line to either side of the block, and of each thing that is on that line. */
function spotsBeside(box: Rect, { block, ink, pageWidth }: Surroundings, gap: number): Rect[] {
  const onLine = ink.filter((each) => overlap(each, { ...box, x: 0, width: pageWidth }));
  return [block, ...onLine].flatMap(({ x, width }) => [
    { ...box, x: x + width + gap },
    { ...box, x: x - gap - box.width },
  ]);
}

function isBlank(box: Rect, { ink, pageWidth }: Surroundings, gapBeside = 0): boolean {
  const padded = { ...box, x: box.x - gapBeside, width: box.width + 2 * gapBeside };
  return box.x >= 0 && box.x + box.width <= pageWidth && !ink.some((each) => overlap(each, padded));
}

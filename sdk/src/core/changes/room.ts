// Removed words cannot be put back in the text without moving it, so their label goes where the page is blank.
import { LabelHeight, type Rect } from "../../protocol/index.ts";

export interface Surroundings {
  /** The box of the passage that the words were in. */
  block: Rect;
  /** Whatever a label must not cover. */
  ink: Rect[];
  pageWidth: number;
}

const clearance = 8;
/** A label on another line is harder to connect with its place than one that is far along the same line. */
const rowCost = 12;
const farthest = 900;

/** The blank spot that is nearest to a caret, or undefined if none is near enough. */
export function findRoom(caret: Rect, width: number, { block, ink, pageWidth }: Surroundings): Rect | undefined {
  const ownRow = caret.y + (caret.height - LabelHeight) / 2;
  const above = caret.y - LabelHeight;
  const rows = [ownRow, above, caret.y + caret.height + 2, block.y - LabelHeight - 4, block.y + block.height + 4];
  let best: Rect | undefined;
  let leastCost = farthest;
  for (const y of rows) {
    const inRow = ink.filter((each) => each.y < y + LabelHeight && y < each.y + each.height);
    const beside = [block, ...inRow].flatMap((each) => [each.x + each.width + clearance, each.x - clearance - width]);
    for (const x of [Math.min(caret.x, pageWidth - width), ...beside]) {
      const cost = Math.max(0, x - caret.x, caret.x - x - width) + rowCost * Math.abs(y - ownRow);
      if (cost >= leastCost || x < 0 || x + width > pageWidth) continue;
      if (inRow.some((each) => each.x < x + width && x < each.x + each.width)) continue;
      best = { x, y, width, height: LabelHeight };
      leastCost = cost;
    }
  }
  return best;
}

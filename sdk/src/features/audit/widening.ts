// What makes the page scroll sideways.
import type { Piece } from "./clipping.ts";
import { type Box, lineage, type Part, type Scene, type Verdict, widthOf } from "./scene.ts";

/** A part and its ancestors, except those inside a box that contains their overflow. */
function unclipped(part: Part, until?: Part): Part[] {
  const all = lineage(part, until);
  return all.slice(
    Math.max(
      all.findLastIndex(({ overflow }) => overflow[0] !== "shows"),
      0,
    ),
  );
}

/** Takes the pieces that are whole and move with the page, so that an empty decoration is no fault. */
export function judgeWidth(pieces: Piece[], scene: Scene): Verdict[] {
  const { width } = scene.viewport;
  const limit = Math.max(24, width / 20);
  if (!scene.scrolls[0] || widthOf(scene.extent) - width < limit) return [];
  const past = (box: Box) => (scene.extent.left < 0 ? -box.left : box.right - width);

  const escaping = pieces.filter(
    ({ part, box }) =>
      !part.is.has("animated") &&
      (past(box) > 4 || unclipped(part).some((each) => each.is.has("rigid") && past(each.box) >= limit)),
  );
  const outermost = ({ part }: Piece) => lineage(part).findLast(({ box }) => past(box) > 4) ?? part;
  const groups = new Map<Part, Piece[]>();
  for (const piece of escaping) if (!groups.get(outermost(piece))?.push(piece)) groups.set(outermost(piece), [piece]);
  const verdicts: Verdict[] = [];
  for (const [top, inside] of groups) {
    const pixels = Math.round(inside.reduce((most, { box }) => Math.max(most, past(box)), past(top.box)));
    const culprit = culpritOf(top, inside, past);
    const isStretched =
      culprit === top && !top.is.has("rigid") && top.parent?.is.has("arranges") && top.position === "flow";
    const detail = `It reaches ${pixels} px past the edge of a ${width} px screen, so the whole page scrolls sideways${isStretched ? "; its content stretches it, which min-width: 0 stops" : ""}`;
    if (pixels >= limit)
      verdicts.push({ rule: "page-horizontal-overflow", axis: "horizontal", overflow_px: pixels, culprit, detail });
  }
  return verdicts;
}

/** A box that is only stretched by what it holds, or pushed out by its neighbours, is not to blame. */
function culpritOf(top: Part, inside: Piece[], past: (box: Box) => number): Part {
  const { parent } = top;
  const isPushed =
    parent &&
    widthOf(top.box) <= widthOf(parent.box) &&
    (parent.is.has("arranges") || parent.is.has("nowrap")) &&
    top.position !== "absolute";
  if (isPushed && past(top.box) > 4) return parent;
  let worst = { part: top, reach: top.is.has("rigid") ? Infinity : 4 };
  for (const { part, box } of inside) {
    const rigid = unclipped(part, top).findLast(({ is }) => is.has("rigid"));
    // A table fills a box that something else has stretched, so at a tie it is the less likely cause.
    const reach = rigid ? past(rigid.box) - Number(rigid.tag === "table") : part.is.has("nowrap") ? past(box) : 0;
    if (reach > worst.reach) worst = { part: rigid ?? part, reach };
  }
  // Highlighted code is many spans in one block.
  return (worst.part.is.has("nowrap") && lineage(worst.part).find(({ is }) => !is.has("inline"))) || worst.part;
}

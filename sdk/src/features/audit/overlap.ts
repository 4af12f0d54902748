// Text that runs into other text, or that something hides.
import { labelOf, type Piece } from "./clipping.ts";
import {
  type Box,
  heightOf,
  holdsCentreOf,
  isOpaque,
  isSameSize,
  lineage,
  meet,
  type Part,
  quoted,
  type Scene,
  shareUnder,
  type Verdict,
  widthOf,
} from "./scene.ts";

/** Finds things by where they are, so that a long page costs no more for each line than a short one. */
export class Bands<Item extends { box: Box }> {
  readonly #bands = new Map<number, Item[]>();

  add(item: Item): void {
    for (const band of bandsOf(item.box)) {
      if (!this.#bands.get(band)?.push(item)) this.#bands.set(band, [item]);
    }
  }

  /** Returns the things that a box touches. */
  at(box: Box): Item[] {
    const crowded = 400;
    const near = new Set(bandsOf(box).flatMap((band) => this.#bands.get(band)?.slice(-crowded) ?? []));
    return [...near].filter((item) => shareUnder(box, item.box) > 0);
  }
}

function bandsOf({ top, bottom }: Box): number[] {
  const [first, last] = [Math.floor(top / 64), Math.floor(bottom / 64)];
  return Array.from({ length: Math.min(last - first + 1, 20_000) }, (_, i) => first + i);
}

/** What lies between each of two parts and the ancestor that they share. */
function branches(a: Part, b: Part): [Part[], Part[]] {
  const above = new Set(lineage(b));
  const shared = lineage(a).find((each) => above.has(each));
  return [lineage(a, shared), lineage(b, shared)];
}

const isRaised = ({ position, is }: Part) => position !== "flow" || is.has("transformed");

export function judgeCollision(later: Piece, earlier: Piece): Verdict | undefined {
  const [a, b] = [later.part, earlier.part];
  const common = meet(later.box, earlier.box);
  const height = Math.min(heightOf(later.box), heightOf(earlier.box));
  if (a === b) {
    const isPiled = later.box.top > earlier.box.top && heightOf(common) > 0.3 * height && widthOf(common) > height;
    const detail = `The lines of ${quoted(a)} are drawn over each other`;
    return isPiled && a.fontSize < 48 && !a.is.has("rotated") && !a.is.has("svg")
      ? { rule: "overlapping-text", axis: "vertical", overflow_px: Math.round(heightOf(common)), culprit: a, detail }
      : undefined;
  }
  // The same words twice are a shadow or a highlighter's layer, and far larger ones a watermark.
  const sizes = [a.fontSize, b.fontSize];
  if (a.words === b.words || Math.max(...sizes) > 3 * Math.min(...sizes) || [a, b].some(({ is }) => is.has("rotated")))
    return undefined;
  const [ours, theirs] = branches(a, b);
  // Lines that have run out of the end of their box garble the next ones even where they fall between them.
  const hasRunOn =
    !ours.some(isRaised) &&
    theirs.some(
      (each) =>
        !each.is.has("inline") &&
        !each.is.has("svg") &&
        heightOf(each.box) > height &&
        each.box.bottom < earlier.box.top,
    );
  if ((heightOf(common) < height / 2 && !hasRunOn) || widthOf(common) < Math.max(height, 8)) return undefined;
  const isLayer = (branch: Part[]) =>
    branch.some((each) => each.is.has("floats")) || (branch.some(isRaised) && branch.some(({ paint }) => paint));
  if (isLayer(ours) || isLayer(theirs)) return undefined;
  const facts = { axis: "vertical", overflow_px: Math.round(heightOf(common)) } as const;
  if (a.is.has("svg") && b.is.has("svg")) {
    return {
      ...facts,
      rule: "overlapping-svg-labels",
      culprit: labelOf(a),
      detail: `The labels ${quoted(b)} and ${quoted(a)} are drawn over each other`,
    };
  }
  // Text that has spilled out of its own box ran into the other.
  const spilled = (piece: Piece, branch: Part[]) =>
    branch.find(({ box, is }) => !is.has("inline") && shareUnder(piece.box, box) < 0.9);
  const culprit =
    spilled(earlier, theirs) ??
    spilled(later, ours) ??
    ours.findLast(isRaised) ??
    theirs.findLast(isRaised) ??
    ours.at(-1) ??
    a;
  return {
    ...facts,
    rule: "overlapping-text",
    culprit,
    detail: `${quoted(b)} and ${quoted(a)} are drawn over each other`,
  };
}

/** Whether an opaque box hides a line, and is not a layer that is meant to. */
export function judgeCover({ part, box }: Piece, cover: Part, { viewport }: Scene): Verdict | undefined {
  if (
    !isOpaque(cover.paint) ||
    cover.opacity < 0.95 ||
    (cover.is.has("inline") && !cover.is.has("svg")) ||
    cover.is.has("animated") ||
    cover.is.has("rotated") ||
    cover.is.has("decorative") ||
    shareUnder(box, cover.box) < 0.9
  )
    return undefined;
  const [under, over] = branches(part, cover);
  const [lower, upper] = [under.findLast(isRaised), over.findLast(isRaised)];
  const coveredBy = (culprit: Part): Verdict => ({
    rule: "overlapping-text",
    axis: "vertical",
    overflow_px: Math.round(heightOf(box)),
    culprit,
    detail: `It covers the text ${quoted(part)}`,
  });
  if (cover.is.has("svg") && cover.tag !== "svg") {
    const inOneDrawing = ![...under, ...over].some(({ tag }) => tag === "svg");
    return inOneDrawing && cover.index > part.index ? coveredBy(cover) : undefined;
  }
  // No scrolling brings the first lines of a page out from under a bar at the top.
  const isTopBar =
    cover.position === "fixed" &&
    cover.box.top <= 0 &&
    cover.box.bottom < viewport.height / 4 &&
    widthOf(cover.box) >= viewport.width;
  if (isTopBar && !lower && cover.z >= 0 && !cover.is.has("floats")) return coveredBy(cover);
  if (
    !upper ||
    !under[0] ||
    over.some(
      ({ is, position, overflow }) =>
        is.has("floats") ||
        position === "fixed" ||
        position === "sticky" ||
        (overflow[0] !== "shows" && over[0] !== over.at(-1)),
    )
  )
    return undefined;
  const stackOf = (branch: Part[]) => branch.findLast(({ z }) => z !== 0)?.z ?? 0;
  const isAbove =
    stackOf(over) > stackOf(under) || (stackOf(over) === stackOf(under) && (!lower || upper.index > lower.index));
  // Slides and cards are stacked on purpose, and an overlay fills the box that it covers.
  const isStacked =
    over.some(
      (top) =>
        top.position === "absolute" &&
        [...under, over.at(-1)?.parent].some(
          (each) => each && each !== part && shareUnder(each.box, top.box) > 0.8 && shareUnder(top.box, each.box) > 0.8,
        ),
    ) ||
    (lower && isSameSize(lower.box, upper.box));
  return isAbove && !isStacked ? coveredBy(upper) : undefined;
}

/** A label that is wider than the one box that it is grouped with. */
export function judgeLabelFit({ part, box }: Piece): Verdict | undefined {
  const label = labelOf(part);
  const shapes = label.parent?.children.filter(({ tag }) => tag !== "text") ?? [];
  const frame = shapes.length === 1 && /^(rect|polygon)$/.test(shapes[0]?.tag ?? "") ? shapes[0]?.box : undefined;
  if (
    !frame ||
    part.is.has("rotated") ||
    !holdsCentreOf(frame, box) ||
    // A small square is a marker, with its label across it.
    (widthOf(frame) < 1.5 * heightOf(frame) && heightOf(frame) < 5 * heightOf(box)) ||
    heightOf(frame) < 1.5 * heightOf(box)
  )
    return undefined;
  const pixels = Math.round(Math.max(frame.left - box.left, box.right - frame.right));
  if (pixels < 4) return undefined;
  return {
    rule: "clipped-svg-label",
    axis: "horizontal",
    overflow_px: pixels,
    culprit: label,
    detail: `The label ${quoted(part)} runs ${pixels} px out of its box`,
  };
}

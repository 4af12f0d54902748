// Text and controls that a box, or the edge of the screen, cuts off.
import {
  type Box,
  heightOf,
  holdsCentreOf,
  isSameSize,
  lineage,
  type Part,
  quoted,
  type Scene,
  shareUnder,
  type Verdict,
  widthOf,
} from "./scene.ts";

/** A line of text, or the box of a control or an image. */
export interface Piece {
  part: Part;
  box: Box;
  isText: boolean;
}

/** Where a piece ends up: whole in some layer that moves as one, or cut, on purpose or not. */
export type Fate = { layer: Part | undefined } | { fault: Verdict | undefined };

const least = 4;

/** The ancestor whose overflow applies. A positioned box escapes those in between. */
function containerOf(part: Part): Part | undefined {
  if (part.position !== "absolute" && part.position !== "fixed") return part.parent;
  return lineage(part.parent).find(
    ({ position, is }) => is.has("transformed") || (part.position === "absolute" && position !== "flow"),
  );
}

interface Cut {
  axis: "horizontal" | "vertical";
  pixels: number;
  isWhole: boolean;
}

/** A cut counts from 4 px, if it takes a fifth of the piece or two letters of a line. */
function cutBy({ box, part, isText }: Piece, edge: Box, [cutsX, cutsY]: boolean[]): Cut | undefined {
  const across = Math.max(edge.left - box.left, box.right - edge.right);
  const down = Math.max(edge.top - box.top, box.bottom - edge.bottom);
  if (cutsX && across >= least && (across >= widthOf(box) / 5 || (isText && across >= 2 * part.fontSize))) {
    return { axis: "horizontal", pixels: Math.round(across), isWhole: across >= widthOf(box) };
  }
  if (cutsY && down >= least && down >= heightOf(box) / 5) {
    return { axis: "vertical", pixels: Math.round(down), isWhole: down >= heightOf(box) };
  }
  return undefined;
}

/** Whether the things between a piece and what cuts it show that the cut is meant. */
function isMeant({ part }: Piece, between: Part[], edge: Box, cut: Cut): boolean {
  if (Math.min(widthOf(edge), heightOf(edge)) <= 2 || part.is.has("rotated") || part.is.has("animated")) return true;
  if (between.some((each) => each.is.has("truncates") || isSlide(each, edge, cut))) return true;
  const placed = between.findLast(
    ({ position, is }) => position === "absolute" || position === "fixed" || is.has("transformed"),
  );
  // A drawer, a skip link or a watermark was put out of sight. Text that overflowed was not.
  if (placed)
    return (
      shareUnder(placed.box, edge) < 0.3 ||
      (part.fontSize >= 48 && placed.position === "absolute") ||
      (placed.is.has("transformed") && !holdsCentreOf(edge, placed.box))
    );
  return cut.isWhole && cut.axis === "horizontal" && !part.is.has("svg") && !between.some(({ tag }) => tag === "table");
}

/** One of a row of equal boxes, or one that fills its frame beside another. */
function isSlide(part: Part, edge: Box, { axis }: Cut): boolean {
  const [length, side] = axis === "horizontal" ? ([widthOf, "top"] as const) : ([heightOf, "left"] as const);
  if (part.is.has("svg") || part.is.has("inline") || part.is.has("control") || /^t[dhr]$/.test(part.tag)) return false;
  const siblings =
    part.parent?.children
      .slice(0, 50)
      .filter(({ box }) => isSameSize(box, part.box) && Math.abs(box[side] - part.box[side]) < 2).length ?? 0;
  return (siblings > 1 && length(part.box) >= 0.9 * length(edge)) || (siblings > 2 && axis === "horizontal");
}

/** A second copy of the same words, laid over them and cut short: a rating's stars, or a progress bar's label. */
function isFill(part: Part, cutter: Part): boolean {
  if (cutter.position !== "absolute" || !cutter.parent) return false;
  const beside = cutter.parent.children.slice(0, 10).filter((each) => each !== cutter);
  return [cutter.parent, ...beside, ...beside.flatMap(({ children }) => children)].some(
    ({ words }) => words === part.words,
  );
}

export function fateOf(piece: Piece, scene: Scene): Fate {
  const { part, isText } = piece;
  let layer: Part | undefined;
  let outermost = part;
  for (let at: Part | undefined = part; at; outermost = at, at = containerOf(at)) {
    if (at.position === "fixed" || at.position === "sticky") layer ??= at;
    if ((at === part && !isText) || (at.overflow[0] === "shows" && at.overflow[1] === "shows")) continue;
    const cut = cutBy(
      piece,
      at.box,
      at.overflow.map((side) => side === "clips"),
    );
    if (cut) {
      const meant = at.is.has("truncates") || isFill(part, at) || isMeant(piece, lineage(part, at), at.box, cut);
      return { fault: meant || part.is.has("media") ? undefined : clipped(piece, at, cut) };
    }
    const lost = at.is.has("unscrolled") && cutBy(piece, { ...at.box, right: Infinity }, [true, false]);
    if (lost && !part.is.has("media") && !isMeant(piece, lineage(part, at), at.box, lost)) {
      const detail = `${quoted(part)} lies ${lost.pixels} px before its start, where no scrolling reaches it`;
      const rule = isControl(piece) ? "viewport-unreachable-control" : "viewport-unreachable-content";
      return { fault: { rule, axis: lost.axis, overflow_px: lost.pixels, culprit: at, detail } };
    }
    if (at.overflow.includes("scrolls")) return { layer: layer ?? at };
  }
  const [isFixed, { width, height }] = [outermost.position === "fixed", scene.viewport];
  const [scrollsX, scrollsY] = isFixed ? [false, false] : scene.scrolls;
  const edge = {
    left: scrollsX ? scene.extent.left : 0,
    top: 0,
    right: scrollsX ? Math.max(scene.extent.right, width) : width,
    // A page that does not scroll may have been stopped by an open dialog, or be turned by a script.
    bottom: scrollsY || !isFixed ? Infinity : height,
  };
  const cut = cutBy(piece, edge, [true, true]);
  if (!cut) return { layer };
  const between = lineage(part).filter(({ tag }) => tag !== "html" && tag !== "body");
  return {
    fault:
      part.is.has("media") || isMeant(piece, between, { ...edge, right: edge.left + width }, cut)
        ? undefined
        : unreachable(piece, between, edge, cut),
  };
}

function isControl({ part }: Piece): boolean {
  return lineage(part).some(({ is }) => is.has("control"));
}

function clipped(piece: Piece, by: Part, { axis, pixels }: Cut): Verdict {
  const facts = { axis, overflow_px: pixels };
  if (piece.part.is.has("svg")) {
    return {
      ...facts,
      rule: "clipped-svg-label",
      culprit: labelOf(piece.part),
      detail: `The label ${quoted(piece.part)} runs ${pixels} px past the edge of its drawing, and is cut off`,
    };
  }
  // A wrapper that takes the width that it is given is not at fault for holding something wider.
  const wide = lineage(piece.part, by).findLast(({ is, box }) => is.has("rigid") && widthOf(box) > widthOf(by.box));
  const fillsParent = by.parent && !by.is.has("rigid") && widthOf(by.box) > 0.8 * widthOf(by.parent.box);
  if (axis === "horizontal" && wide && fillsParent) {
    const excess = Math.round(widthOf(wide.box) - widthOf(by.box));
    return {
      ...facts,
      rule: isControl(piece) ? "clipped-control" : "clipped-text",
      culprit: wide,
      detail: `It is ${excess} px wider than the box around it, which cuts off ${quoted(piece.part)}`,
    };
  }
  const lack = axis === "horizontal" ? "narrow" : "short";
  return isControl(piece) && !by.is.has("control")
    ? {
        ...facts,
        rule: "clipped-control",
        culprit: by,
        detail: `It is too ${lack}, and cuts ${pixels} px off the control ${quoted(piece.part)}`,
      }
    : {
        ...facts,
        rule: "clipped-text",
        culprit: by,
        detail: `It is too ${lack} for its text, and cuts ${pixels} px off ${quoted(piece.part)}`,
      };
}

export function labelOf(part: Part): Part {
  return lineage(part).find(({ tag }) => tag === "text") ?? part;
}

function unreachable(piece: Piece, between: Part[], edge: Box, { axis, pixels }: Cut): Verdict {
  const escapes = ({ box }: Part) =>
    axis === "horizontal"
      ? box.left < edge.left - 1 || box.right > edge.right + 1
      : box.top < -1 || box.bottom > edge.bottom + 1;
  const [rule, what] = isControl(piece)
    ? (["viewport-unreachable-control", "The control"] as const)
    : (["viewport-unreachable-content", "The text"] as const);
  const detail = `${what} ${quoted(piece.part)} lies ${pixels} px off the screen, where no scrolling reaches it`;
  return { rule, axis, overflow_px: pixels, culprit: between.findLast(escapes) ?? piece.part, detail };
}

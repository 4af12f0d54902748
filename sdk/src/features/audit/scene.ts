// What is measured of a page. It is plain data, so that judging it needs no browser.
import type { Finding } from "../../protocol/index.ts";

/** In CSS pixels from the top left of the page, or of the viewport for what is fixed. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Colour = [number, number, number, number];

export type Overflow = "shows" | "clips" | "scrolls";

/** One rendered element. */
export interface Part {
  /** Its place in the scene, which is the document's order. */
  index: number;
  parent?: Part;
  children: Part[];
  tag: string;
  box: Box;
  position: "flow" | "relative" | "absolute" | "fixed" | "sticky";
  z: number;
  overflow: [x: Overflow, y: Overflow];
  /** The lines of its own text, each as tall as its letters. */
  lines: Box[];
  words: string;
  fontSize: number;
  ink?: Colour;
  /** Its background or, for a shape, its fill. "unknown" is an image, a gradient or the like. */
  paint?: Colour | "unknown";
  /** Its own opacity times its ancestors'. */
  opacity: number;
  is: Set<Trait>;
}

export type Trait =
  | "svg"
  | "inline"
  | "control"
  /** An image, a video or the like. */
  | "media"
  /** It has a width that does not give way. */
  | "rigid"
  | "nowrap"
  /** A flex or grid container. */
  | "arranges"
  | "transformed"
  | "rotated"
  | "animated"
  /** It is a scroller that is as far left as it goes. */
  | "unscrolled"
  /** It cuts its content short on purpose: an ellipsis, a clamp, a mask, or a fold that opens. */
  | "truncates"
  /** It lies over the page on purpose: a dialog, a menu, a tooltip. */
  | "floats"
  /** It is not there to be read, nor is anything in it. */
  | "decorative"
  /** Something that is not measured changes how its text looks: a shadow, a filter, a pseudo-element. */
  | "embellished";

export interface Scene {
  parts: Part[];
  viewport: { width: number; height: number };
  /** How far the page reaches, and whether the person can scroll there. */
  extent: Box;
  scrolls: [x: boolean, y: boolean];
  canvas: Colour;
}

/** A Finding whose culprit is still a part. */
export interface Verdict extends Omit<Finding, "target"> {
  culprit: Part;
  /** Set where faults with different culprits are really one. */
  cause?: string;
}

/** Work that yields now and then, so that it can be done in slices. */
export type Sliced<Result> = Generator<void, Result>;

export const widthOf = (box: Box) => box.right - box.left;
export const heightOf = (box: Box) => box.bottom - box.top;

/** Its width or height is negative if the two do not meet. */
export function meet(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** The share of a box that another covers. */
export function shareUnder(box: Box, cover: Box): number {
  const common = meet(box, cover);
  return (Math.max(widthOf(common), 0) * Math.max(heightOf(common), 0)) / (widthOf(box) * heightOf(box) || 1);
}

export function holdsCentreOf(outer: Box, inner: Box): boolean {
  const [x, y] = [(inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function isSameSize(a: Box, b: Box): boolean {
  return Math.abs(widthOf(a) - widthOf(b)) <= 4 && Math.abs(heightOf(a) - heightOf(b)) <= 4;
}

/** A part and its ancestors, up to one that is left out. */
export function lineage(part: Part | undefined, until?: Part): Part[] {
  const all = [];
  for (let at = part; at && at !== until; at = at.parent) all.push(at);
  return all;
}

export function isOpaque(paint: Part["paint"]): paint is Colour {
  return Array.isArray(paint) && paint[3] > 0.95;
}

export function quoted({ words }: Part): string {
  return `“${words}”`;
}

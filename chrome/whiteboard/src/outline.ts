// A scene as shapes with places and words, which is all that a summary compares.
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";

export interface Point {
  x: number;
  y: number;
}

/** Where an arrow or a line stops, and the id of the shape that it is tied to there. */
export interface End extends Point {
  bound?: string;
}

/** Outlines are stored with drawings, so `adopt` must bring an earlier form up to this one. */
export interface Shape extends Point {
  id: string;
  type: ExcalidrawElement["type"];
  width: number;
  height: number;
  text: string;
  /** The values of `styleNames`, with spaces between. */
  style: string;
  isThick?: boolean;
  /** The node that it was made for, or is part of. A copy has this too, so only the id says that it is that node. */
  node?: string;
  isPart?: boolean;
  /** The library item that it is from. One shape of each copy is not a part. */
  item?: string;
  /** The same for the parts of one thing. */
  group?: string;
  ends?: [End, End];
}

export const styleNames = ["line", "stroke", "fill", "tail", "head"] as const;

export function styleOf({ style }: Shape): Record<(typeof styleNames)[number], string> {
  // A colour such as rgb(1, 2, 3) has spaces of its own.
  const [line = "", stroke = "", fill = "", tail = "", head = ""] = style.split(/ (?![^(]*\))/);
  return { line, stroke, fill, tail, head };
}

/** A shape that is only picked up and put down moves by less. */
export const jitter = 12;

/** How near a shape an arrow must end to mean it. */
export const reach = 24;

export const isBox = ({ type }: Shape) => type === "rectangle" || type === "ellipse" || type === "diamond";
export const areaOf = ({ width, height }: Shape) => width * height;
export const centreOf = ({ x, y, width, height }: Shape): Point => ({ x: x + width / 2, y: y + height / 2 });
export const gap = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Zero for a point inside. */
export function distance({ x, y, width, height }: Shape, point: Point): number {
  return Math.hypot(Math.max(x - point.x, 0, point.x - x - width), Math.max(y - point.y, 0, point.y - y - height));
}

export function distanceToBorder(shape: Shape, point: Point): number {
  const { x, y, width, height } = shape;
  return distance(shape, point) || Math.min(point.x - x, x + width - point.x, point.y - y, y + height - point.y);
}

/** Whether one shape is the larger, and has the middle of the other inside it. */
export function holds(outer: Shape, inner: Shape): boolean {
  return areaOf(outer) > areaOf(inner) && distance(outer, centreOf(inner)) === 0;
}

export function surrounds(outer: Shape, inner: Shape): boolean {
  const farCorner = { x: inner.x + inner.width, y: inner.y + inner.height };
  return holds(outer, inner) && distance(outer, inner) === 0 && distance(outer, farCorner) === 0;
}

/** The item of the lowest cost, if that is within the limit. */
export function least<Item>(items: Item[], cost: (item: Item) => number, limit = Infinity): Item | undefined {
  let best: { item: Item; cost: number } | undefined;
  for (const item of items) {
    const own = cost(item);
    if (own <= limit && (!best || own < best.cost)) best = { item, cost: own };
  }
  return best?.item;
}

function endsOf(element: ExcalidrawElement): Shape["ends"] {
  if (element.type !== "arrow" && element.type !== "line") return undefined;
  const end = (index: number, bound: string | undefined): End => {
    const [dx = 0, dy = 0] = element.points.at(index) ?? [];
    return { x: element.x + dx, y: element.y + dy, bound };
  };
  return [end(0, element.startBinding?.elementId), end(-1, element.endBinding?.elementId)];
}

export function outline(elements: readonly ExcalidrawElement[]): Shape[] {
  const live = elements.filter(({ isDeleted }) => !isDeleted);
  const labels = new Map(
    live.flatMap((each) => (each.type === "text" && each.containerId ? [[each.containerId, each.originalText]] : [])),
  );
  const drawn = live.filter((each) => each.type !== "text" || !each.containerId);
  const owners = new Map(
    drawn.flatMap(({ customData, groupIds }) =>
      customData?.node && groupIds[0] ? [[groupIds[0], customData.node]] : [],
    ),
  );
  return drawn.map((element): Shape => {
    const { id, type, width, height, customData, groupIds, strokeColor, backgroundColor, strokeStyle } = element;
    const points = "points" in element ? element.points : [];
    const owner = type === "arrow" ? undefined : owners.get(groupIds[0] ?? "");
    const node: string | undefined = customData?.node ?? owner;
    const heads = element.type === "arrow" ? [element.startArrowhead, element.endArrowhead] : [];
    return {
      id,
      type,
      x: element.x + points.reduce((left, [x]) => Math.min(left, x), 0),
      y: element.y + points.reduce((top, [, y]) => Math.min(top, y), 0),
      // The converter gives a negative size to a line that runs left or up.
      width: Math.abs(width),
      height: Math.abs(height),
      text: element.type === "text" ? element.originalText : (labels.get(id) ?? ""),
      style: [strokeStyle, strokeColor, backgroundColor, ...heads].join(" "),
      isThick: element.strokeWidth > 2 || undefined,
      node,
      item: customData?.item,
      isPart: customData?.item ? !customData.isFirst : customData?.isPart || (node !== undefined && !customData?.node),
      group: groupIds.at(customData?.item ? -1 : 0),
      ends: endsOf(element),
    };
  });
}

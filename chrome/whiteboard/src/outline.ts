// A scene as shapes with names and words, which is all that a summary compares.
import type { ExcalidrawElement, ExcalidrawLinearElement } from "@excalidraw/excalidraw/element/types";

export interface Shape {
  id: string;
  type: ExcalidrawElement["type"];
  x: number;
  y: number;
  width: number;
  height: number;
  text: string;
  style: string;
  /** What the Mermaid source calls it, or the node that it is part of. */
  node?: string;
  isPart?: boolean;
  /** The library item that it is from. One shape of each copy is not a part. */
  item?: string;
  /** For an arrow, the ids of what it leaves and reaches. */
  from?: string;
  to?: string;
  /** Those of the two that it only ends near. */
  loose?: (string | undefined)[];
  /** How Mermaid writes it. */
  link?: string;
}

/** How near a shape an arrow must end to mean it. */
const reach = 24;

export function isNode({ type, item, isPart }: Shape): boolean {
  return !isPart && (item !== undefined || type === "rectangle" || type === "ellipse" || type === "diamond");
}

export function distance({ x, y, width, height }: Shape, px: number, py: number): number {
  return Math.hypot(Math.max(x - px, 0, px - x - width), Math.max(y - py, 0, py - y - height));
}

/** The nearest, and of those that hold the point the smallest. */
export function nearest(shapes: Shape[], x: number, y: number): Shape | undefined {
  const cost = (shape: Shape) => distance(shape, x, y) + (shape.width * shape.height) / 1e7;
  return shapes.reduce<Shape | undefined>(
    (best, shape) => (!best || cost(shape) < cost(best) ? shape : best),
    undefined,
  );
}

export const isSequence = (source: string) => /^\s*sequenceDiagram/m.test(source);

function linkOf({ strokeStyle, strokeWidth }: ExcalidrawElement, source: string): string {
  const isBroken = strokeStyle !== "solid";
  if (isSequence(source)) return isBroken ? "-->>" : "->>";
  if (/^\s*(er|class)Diagram/m.test(source)) return isBroken ? ".." : "--";
  if (!/^\s*(flowchart|graph)\b/m.test(source)) return "-->";
  return isBroken ? "-.->" : strokeWidth > 2 ? "==>" : "-->";
}

export function outline(elements: readonly ExcalidrawElement[], source: string): Shape[] {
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
  const shapes = drawn.map((element): Shape => {
    const { id, type, width, height, customData, groupIds, strokeColor, backgroundColor, strokeStyle } = element;
    const points = "points" in element ? element.points : [];
    const node: string | undefined = customData?.node ?? owners.get(groupIds[0] ?? "");
    return {
      id,
      type,
      x: element.x + points.reduce((least, [x]) => Math.min(least, x), 0),
      y: element.y + points.reduce((least, [, y]) => Math.min(least, y), 0),
      width,
      height,
      text: element.type === "text" ? element.originalText : (labels.get(id) ?? ""),
      style: [
        strokeStyle,
        strokeColor,
        backgroundColor,
        ...(element.type === "arrow" ? [element.startArrowhead, element.endArrowhead] : []),
      ].join(" "),
      node,
      item: customData?.item,
      isPart: customData?.item ? !customData.isFirst : customData?.isPart || (node !== undefined && !customData?.node),
    };
  });

  // An arrow to any piece of an item or an icon is an arrow to the whole.
  const groupOf = new Map(drawn.map(({ id, groupIds }) => [id, groupIds.at(-1)]));
  const wholeOf = (shape: Shape | undefined) =>
    shape?.isPart ? shapes.find((each) => isNode(each) && groupOf.get(each.id) === groupOf.get(shape.id)) : shape;
  const targets = shapes.filter((shape) => isNode(shape) || shape.isPart);
  function endOf(arrow: ExcalidrawLinearElement, bound: string | undefined, index: number): string | undefined {
    const [dx = 0, dy = 0] = arrow.points.at(index) ?? [];
    const [x, y] = [arrow.x + dx, arrow.y + dy];
    const tied = shapes.find(({ id }) => id === bound);
    // A message ends on a lifeline, under its participant.
    const above = isSequence(source)
      ? shapes.find((each) => each.id.endsWith("-top") && distance(each, x, each.y) === 0)
      : undefined;
    const close = tied ?? above ?? nearest(targets, x, y);
    return close && (tied || above || distance(close, x, y) <= reach) ? wholeOf(close)?.id : undefined;
  }
  return shapes.map((shape, i) => {
    const arrow = drawn[i];
    if (arrow?.type !== "arrow" || shape.item || shape.isPart) return shape;
    const [from, to] = [endOf(arrow, arrow.startBinding?.elementId, 0), endOf(arrow, arrow.endBinding?.elementId, -1)];
    const loose = [from, to].filter((id) => id !== arrow.startBinding?.elementId && id !== arrow.endBinding?.elementId);
    return { ...shape, from, to, loose, link: linkOf(arrow, source) };
  });
}

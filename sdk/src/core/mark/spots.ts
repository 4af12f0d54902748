// Where each pin stands. Finding room means measuring the page, so a spot is kept and moved along with its target.
import { DotSize, overlap, PinSize, type Point, type Rect, type Target } from "../../protocol/index.ts";
import { lineBoxes, type Picked } from "./geometry.ts";
import { type Ink, inkOnScreen, overlaid } from "./ink.ts";
import { maxRise, nearestRoom, type Surroundings } from "./room.ts";

export interface Pinned {
  id: string;
  target: Target;
  picked: Picked;
  /** The target's box as it is now. */
  box: Rect;
  pinWidth: number;
}

/** A pin's box and the place that it points at, both counted from the corner of a target of this size. */
interface Kept {
  spot: Rect;
  point: Point;
  size: string;
}

/** A pin stands this far from the place pointed at, so that the same place can be clicked again. */
const offset = 4;
/** A pin steps aside this far for one that it only grazes. Otherwise it shares the spot, and they are drawn as one. */
const maxStep = 1.5 * PinSize;

export class Spots {
  readonly #kept = new Map<string, Kept>();

  /** Where a pin is on the screen, if the place that it points at is in one of these parts of its target. */
  of({ id, box }: Pinned, parts: Rect[]): Rect | undefined {
    const kept = this.#kept.get(id);
    if (!kept) return undefined;
    const point = { x: box.x + kept.point.x, y: box.y + kept.point.y, width: 0, height: 0 };
    if (!parts.some((part) => overlap(part, point, offset))) return undefined;
    return { ...kept.spot, x: box.x + kept.spot.x, y: box.y + kept.spot.y };
  }

  /** Whether a pin on the screen has no spot, or has one that was found for a target of another size. */
  isMissing(pins: Pinned[]): boolean {
    return pins.some((pin) => isWithin(pin.box, 0) && this.#kept.get(pin.id)?.size !== sizeOf(pin));
  }

  /** Finds the spots of the pins on the screen, and of those that scrolling will bring next. */
  place(pins: Pinned[]): void {
    this.#kept.clear();
    const near = pins.filter(({ box }) => isWithin(box, innerHeight));
    if (near.length === 0) return;
    const ink = inkOnScreen(innerHeight + maxRise + PinSize);
    const pageWidth = document.documentElement.clientWidth;
    const taken: Rect[] = [];
    for (const pin of near) {
      const { id, box, pinWidth } = pin;
      const point = pointOf(pin);
      const spot = spotFor(point, pinWidth, { block: box, ink: [...ink, around(point)], pageWidth }, taken);
      if (!taken.includes(spot)) taken.push(spot);
      const fromCorner = ({ x, y }: Point) => ({ x: x - box.x, y: y - box.y });
      this.#kept.set(id, { spot: { ...spot, ...fromCorner(spot) }, point: fromCorner(point), size: sizeOf(pin) });
    }
  }
}

/** The spot for a pin that points at a place. It is either clear of those that are taken, or is one of them. */
export function spotFor(point: Point, width: number, page: Surroundings, taken: Rect[]): Rect {
  const ink = page.ink.filter((each) => !isPointedInto(each, point));
  const sized = (across: number, height: number) => {
    return { x: point.x + offset, y: point.y - height / 2, width: across, height };
  };
  const dot = sized(DotSize, DotSize);
  const edge = { ...dot, x: point.x < page.pageWidth / 2 ? 0 : page.pageWidth - DotSize };
  const best = nearestRoom(sized(width, PinSize), { ...page, ink }) ?? nearestRoom(dot, { ...page, ink }) ?? edge;
  const rival = taken.find((each) => overlap(each, best, 2));
  if (!rival) return best;
  if (distance(rival, best) < PinSize / 2) return rival;
  const aside = nearestRoom(best, { ...page, ink: [...ink, ...taken] });
  return aside && distance(aside, best) <= maxStep ? aside : rival;
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The room that a pin leaves at the place pointed at. On a touch screen, it also takes the taps near it. */
function around({ x, y }: Point): Rect {
  const reach = matchMedia("(pointer: coarse)").matches ? PinSize / 2 + 1 : 0;
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}

/** A pin may stand on a picture that is large enough for the place in it to matter. */
function isPointedInto(ink: Ink, point: Point): boolean {
  const isLarge = Math.min(ink.width, ink.height) >= 3 * PinSize;
  return Boolean(ink.isPicture) && isLarge && overlap(ink, { ...point, width: 0, height: 0 });
}

/** Where the person pointed. Failing that, it is the end of the selected words, or of an element's first line. */
function pointOf({ target: { point_x, point_y }, picked, box }: Pinned): Point {
  if (point_x && point_y) return { x: box.x + (box.width * point_x) / 1000, y: box.y + (box.height * point_y) / 1000 };
  const line = picked instanceof Range ? lineBoxes(picked).at(-1) : firstLineOf(picked, box);
  if (line) return { x: line.x + line.width, y: line.y + line.height / 2 };
  return { x: box.x + box.width, y: box.y + Math.min(box.height, PinSize) / 2 };
}

function firstLineOf(element: Element, box: Rect): Rect | undefined {
  if (overlaid.has(element)) return undefined;
  const contents = new Range();
  contents.selectNodeContents(element);
  return lineBoxes(contents).find((line) => overlap(line, box) && line.x + line.width <= box.x + box.width + 1);
}

function sizeOf({ box, pinWidth }: Pinned): string {
  return [Math.round(box.width), Math.round(box.height), pinWidth].join();
}

/** Whether a box is on the screen, or within `reach` above or below it. */
export function isWithin({ y, height }: Rect, reach: number): boolean {
  return y + height >= -reach && y <= innerHeight + reach;
}

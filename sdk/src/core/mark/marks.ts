import type { FromPage, Mark, Sender, Target } from "../../protocol/index.ts";
import { parentOf } from "../dom/tree.ts";
import { locate } from "../locate/target.ts";
import { contentOf } from "../pick/describe.ts";
import { elementOf, onMovement, outlineOf, type Picked, plain } from "./geometry.ts";
import { maxRise } from "./room.ts";
import { isWithin, Spots } from "./spots.ts";

export interface Marks {
  set(marks: Mark[]): void;
  reveal(id: string): void;
  /** Keeps what was just picked, which is surer than finding it again. */
  remember(target: Target, picked: Picked): void;
  /** Drops all marks. Call it when the elements have been renumbered. */
  forget(): void;
}

/** Once the page has been still for this long, the pins are placed again, since what is around them may have moved. */
const restDelay = 120;

/** Measures the targets of notes. The review page draws them, so the page's DOM stays the author's. */
export function trackMarks(send: Sender<FromPage>): Marks {
  const known = new Map<string, Picked>();
  let marks: Mark[] = [];
  let reported = "[]";
  const spots = new Spots();
  let restTimer: number | undefined;

  function find(target: Target): Picked | undefined {
    const key = keyOf(target);
    let picked = known.get(key);
    if (!picked || !isLive(picked)) {
      picked = locate(target);
      if (picked) known.set(key, picked);
    }
    return picked;
  }

  function report(placesAfresh: boolean): void {
    const found = marks.flatMap(({ id, target, pinWidth = 0 }) => {
      const picked = find(target);
      return picked ? [{ id, target, picked, pinWidth, box: plain(picked.getBoundingClientRect()) }] : [];
    });
    const pins = found.filter(({ pinWidth }) => pinWidth > 0);
    if (placesAfresh || spots.isMissing(pins)) spots.place(pins);

    const byId = new Map(found.map((mark) => [mark.id, mark]));
    const outlines = marks.flatMap(({ id }): FromPage["outlines"] => {
      const mark = byId.get(id);
      if (!mark) return [{ id, outline: null }];
      // There can be hundreds of pins, and most are off screen.
      if (mark.pinWidth > 0 && !isWithin(mark.box, maxRise)) return [];
      const outline = outlineOf(mark.picked);
      return [{ id, outline, pin: spots.of(mark, outline.parts) }];
    });
    const text = JSON.stringify(outlines);
    if (text !== reported) send("outlines", outlines);
    reported = text;
  }

  function describe({ id, target }: Mark): void {
    const picked = find(target);
    // Words that were not found are marked by their whole element, which is not what was picked.
    const isAsPicked = target.kind !== "text" || picked instanceof Range;
    if (picked && isAsPicked) send("described", { id, ...contentOf(picked) });
  }

  onMovement(() => {
    report(false);
    clearTimeout(restTimer);
    restTimer = window.setTimeout(() => report(true), restDelay);
  });

  return {
    set(next) {
      marks = next;
      reported = "";
      report(true);
      for (const mark of marks) if (mark.describe) describe(mark);
    },
    reveal(id) {
      const target = marks.find((mark) => mark.id === id)?.target;
      const picked = target && find(target);
      if (picked) scrollTo(picked);
    },
    forget() {
      known.clear();
      marks = [];
      reported = "[]";
    },
    remember: (target, picked) => known.set(keyOf(target), picked),
  };
}

function keyOf({ element, offset, length, selector, quote }: Target): string {
  return JSON.stringify([element, offset ?? 0, length ?? 0, selector, quote]);
}

function isLive(picked: Picked): boolean {
  return picked instanceof Range ? !picked.collapsed : picked.isConnected;
}

export function scrollTo(picked: Picked): void {
  const element = elementOf(picked);
  for (let at = parentOf(element); at; at = parentOf(at)) {
    if (at instanceof HTMLDetailsElement && !at.querySelector("summary")?.contains(element)) at.open = true;
  }
  const { box, parts } = outlineOf(picked);
  if (parts.length > 0 && box.y >= 0 && box.y + box.height <= innerHeight) return;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const behavior = reducedMotion ? "instant" : "smooth";
  const isTall = element.getBoundingClientRect().height > innerHeight;
  if (isTall && picked instanceof Range && parts.length > 0) {
    // The start of a long passage, such as a block of code, may be screens away from the words.
    scrollBy({ top: box.y - innerHeight / 2, behavior });
    return;
  }
  element.scrollIntoView({ block: isTall ? "start" : "center", inline: "nearest", behavior });
}

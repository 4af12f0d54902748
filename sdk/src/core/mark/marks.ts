import type { FromPage, Mark, Sender, Target } from "../../protocol/index.ts";
import { parentOf } from "../dom/tree.ts";
import { locate } from "../locate/target.ts";
import { elementOf, onMovement, outlineOf, type Picked } from "./geometry.ts";

export interface Marks {
  set(marks: Mark[]): void;
  reveal(id: string): void;
  /** Keeps what was just picked, which is surer than finding it again. */
  remember(target: Target, picked: Picked): void;
  /** Drops all marks. Call it when the elements have been renumbered. */
  forget(): void;
}

/** Measures the targets of notes. The review page draws them, so the page's DOM stays the author's. */
export function trackMarks(send: Sender<FromPage>): Marks {
  const known = new Map<string, Picked>();
  let marks: Mark[] = [];
  let reported = "[]";

  function find(target: Target): Picked | undefined {
    const key = keyOf(target);
    let picked = known.get(key);
    if (!picked || !isLive(picked)) {
      picked = locate(target);
      if (picked) known.set(key, picked);
    }
    return picked;
  }

  function report(): void {
    const outlines = marks.map(({ id, target }) => {
      const picked = find(target);
      return { id, outline: picked ? outlineOf(picked) : null };
    });
    const text = JSON.stringify(outlines);
    if (text !== reported) send("outlines", outlines);
    reported = text;
  }
  onMovement(report);

  return {
    set(next) {
      marks = next;
      reported = "";
      report();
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

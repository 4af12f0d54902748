import { stylesSettled } from "../patch/styles.ts";
import { describeElement } from "../pick/describe.ts";
import { elementNumbered, sourceOf } from "../positions.ts";
import { type Audit, MaxFindings, MaxFolded } from "../protocol/index.ts";
import { judge } from "./judge.ts";
import { measure } from "./measure.ts";
import type { Sliced, Verdict } from "./scene.ts";
import { isFolded } from "./traits.ts";

const sliceLength = 5;
const settlePatience = 2500;
const attempts = 5;
const unfolding = 300;

const pause = (milliseconds: number) => new Promise((later) => setTimeout(later, milliseconds));

/** Resolves to whether the page came to rest in time: loaded, with its fonts, and past its entry animations. */
async function settle(): Promise<boolean> {
  const atRest = async () => {
    if (document.readyState !== "complete")
      await new Promise((loaded) => addEventListener("load", loaded, { once: true }));
    await stylesSettled();
    await document.fonts.ready;
    const ending = document
      .getAnimations()
      .filter(
        ({ effect, timeline, playState }) =>
          playState === "running" &&
          timeline instanceof DocumentTimeline &&
          Number(effect?.getComputedTiming().endTime) < settlePatience,
      );
    await Promise.allSettled(ending.map((animation) => animation.finished));
    return true;
  };
  return Promise.race([atRest(), pause(2 * settlePatience).then(() => false)]);
}

/** Resolves to undefined if the work is spoiled before it is done. */
async function inSlices<Result>(work: Sliced<Result>, isSpoiled: () => boolean): Promise<Result | undefined> {
  for (;;) {
    await new Promise((idle) =>
      typeof requestIdleCallback === "function" ? requestIdleCallback(idle, { timeout: 30 }) : setTimeout(idle),
    );
    if (isSpoiled()) return undefined;
    for (const until = performance.now() + sliceLength; performance.now() < until; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
  }
}

type Found = { verdict: Verdict; element: Element };

/** Looks once. Measures from before and after a scroll would not agree, so then it gives up. */
async function look(isStale: () => boolean, folded: Element[]): Promise<Found[] | undefined> {
  const moved = new AbortController();
  for (const type of ["scroll", "resize"])
    addEventListener(type, () => moved.abort(), { capture: true, signal: moved.signal });
  const elements: Element[] = [];
  const scene = await inSlices(measure(elements, folded), () => isStale() || moved.signal.aborted);
  moved.abort();
  const verdicts = scene && (await inSlices(judge(scene), isStale));
  return verdicts?.map((verdict) => ({ verdict, element: elements[verdict.culprit.index] as Element }));
}

/** Checks the page's layout without holding it up. A fault counts only if it is still there a moment later. */
export async function audit(isStale: () => boolean = () => false): Promise<Audit> {
  const settled = await settle();
  let first: Found[] | undefined;
  for (let attempt = 0; attempt < attempts && !isStale(); attempt++) {
    const folded: Element[] = [];
    const found = await look(isStale, folded).catch(() => undefined);
    if (found && (first || found.length === 0)) {
      const lasting = found.filter(
        ({ verdict, element }) =>
          element.isConnected && first?.some((each) => each.element === element && each.verdict.rule === verdict.rule),
      );
      const findings = lasting
        .slice(0, MaxFindings)
        .map(({ verdict: { culprit, cause, ...facts }, element }) => ({ ...facts, target: describeElement(element) }));
      const complete = settled && found.length <= MaxFindings;
      return { complete, width: innerWidth, findings, folded: numbersOf(folded) };
    }
    first ??= found;
    await pause(found ? 60 : 400 * (attempt + 1));
  }
  return { complete: false, width: innerWidth, findings: [], folded: [] };
}

function numbersOf(folded: Element[]): number[] {
  return folded.slice(0, MaxFolded).flatMap((each) => {
    const { element, number } = sourceOf(each);
    return element === each ? [number] : [];
  });
}

/** Calls back when the person opens one of the elements that the last check found folded. */
export function onUnfold(folded: () => number[], opened: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const isOpen = (element: Element | undefined) => element?.isConnected && !isFolded(element);
  function lookSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => folded().map(elementNumbered).some(isOpen) && opened(), unfolding);
  }
  for (const type of ["click", "keyup", "toggle", "hashchange"]) addEventListener(type, lookSoon, { capture: true });
}

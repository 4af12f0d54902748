import { sourceOf } from "../../core/locate/positions.ts";
import { describeElement } from "../../core/pick/describe.ts";
import { type Audit, MaxFindings, MaxFolded } from "../../protocol/index.ts";
import { judge } from "./judge.ts";
import { measure } from "./measure.ts";
import type { Sliced, Verdict } from "./scene.ts";

const sliceLength = 5;
const settleTimeout = 2500;
const attempts = 5;

const pause = (milliseconds: number) => new Promise((later) => setTimeout(later, milliseconds));

/** Resolves to whether the page came to rest in time: loaded, with its fonts, and past its entry animations. */
async function settle(stylesSettled?: () => Promise<void>): Promise<boolean> {
  const atRest = async () => {
    if (document.readyState !== "complete")
      await new Promise((loaded) => addEventListener("load", loaded, { once: true }));
    await stylesSettled?.();
    await document.fonts.ready;
    const ending = document
      .getAnimations()
      .filter(
        ({ effect, timeline, playState }) =>
          playState === "running" &&
          timeline instanceof DocumentTimeline &&
          Number(effect?.getComputedTiming().endTime) < settleTimeout,
      );
    await Promise.allSettled(ending.map((animation) => animation.finished));
    return true;
  };
  return Promise.race([atRest(), pause(2 * settleTimeout).then(() => false)]);
}

/** Does the work while the page is idle. It resolves to undefined if the work is cancelled first. */
async function inSlices<Result>(work: Sliced<Result>, isCancelled: () => boolean): Promise<Result | undefined> {
  for (;;) {
    await new Promise((idle) =>
      typeof requestIdleCallback === "function" ? requestIdleCallback(idle, { timeout: 30 }) : setTimeout(idle),
    );
    if (isCancelled()) return undefined;
    for (const until = performance.now() + sliceLength; performance.now() < until; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
  }
}

type Found = { verdict: Verdict; element: Element };

/** Measures and judges the page once. It gives up on a scroll, since measures from before and after would differ. */
async function inspect(isStale: () => boolean, folded: Element[]): Promise<Found[] | undefined> {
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
export async function audit(isStale: () => boolean = () => false, stylesSettled?: () => Promise<void>): Promise<Audit> {
  const width = innerWidth;
  const settled = await settle(stylesSettled);
  let first: Found[] | undefined;
  for (let attempt = 0; attempt < attempts && !isStale(); attempt++) {
    const folded: Element[] = [];
    const found = await inspect(isStale, folded).catch(() => undefined);
    // A check is evidence for one width, so both of its looks must be at that one.
    if (innerWidth !== width) return audit(isStale, stylesSettled);
    if (found && (first || found.length === 0)) {
      const lasting = found.filter(
        ({ verdict, element }) =>
          element.isConnected && first?.some((each) => each.element === element && each.verdict.rule === verdict.rule),
      );
      const findings = lasting
        .slice(0, MaxFindings)
        .map(({ verdict: { culprit, cause, ...facts }, element }) => ({ ...facts, target: describeElement(element) }));
      const complete = settled && found.length <= MaxFindings;
      return { complete, width, findings, folded: numbersOf(folded) };
    }
    first ??= found;
    await pause(found ? 60 : 400 * (attempt + 1));
  }
  return { complete: false, width, findings: [], folded: [] };
}

function numbersOf(folded: Element[]): number[] {
  return folded.slice(0, MaxFolded).flatMap((each) => {
    const { element, number } = sourceOf(each);
    return element === each ? [number] : [];
  });
}

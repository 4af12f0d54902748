import { stylesSettled } from "../patch/styles.ts";
import { describeElement } from "../pick/describe.ts";
import { type Audit, MaxFindings } from "../protocol/index.ts";
import { judge } from "./judge.ts";
import { measure } from "./measure.ts";
import type { Sliced, Verdict } from "./scene.ts";

const sliceLength = 5;
const settlePatience = 2500;
const attempts = 5;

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
async function look(isStale: () => boolean): Promise<Found[] | undefined> {
  const moved = new AbortController();
  for (const type of ["scroll", "resize"])
    addEventListener(type, () => moved.abort(), { capture: true, signal: moved.signal });
  const elements: Element[] = [];
  const scene = await inSlices(measure(elements), () => isStale() || moved.signal.aborted);
  moved.abort();
  const verdicts = scene && (await inSlices(judge(scene), isStale));
  return verdicts?.map((verdict) => ({ verdict, element: elements[verdict.culprit.index] as Element }));
}

/** Checks the page's layout without holding it up. A fault counts only if it is still there a moment later. */
export async function audit(isStale: () => boolean = () => false): Promise<Audit> {
  const settled = await settle();
  let first: Found[] | undefined;
  for (let attempt = 0; attempt < attempts && !isStale(); attempt++) {
    const found = await look(isStale).catch(() => undefined);
    if (found && (first || found.length === 0)) {
      const lasting = found.filter(
        ({ verdict, element }) =>
          element.isConnected && first?.some((each) => each.element === element && each.verdict.rule === verdict.rule),
      );
      const findings = lasting
        .slice(0, MaxFindings)
        .map(({ verdict: { culprit, cause, ...facts }, element }) => ({ ...facts, target: describeElement(element) }));
      return { complete: settled && found.length <= MaxFindings, width: innerWidth, findings };
    }
    first ??= found;
    await pause(found ? 60 : 400 * (attempt + 1));
  }
  return { complete: false, width: innerWidth, findings: [] };
}

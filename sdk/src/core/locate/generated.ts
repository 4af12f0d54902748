// An element that a script made is not in the source, so the server cannot place it. It is found again here by the
// same standard: a minimum score, and a margin over every other candidate. Scores are in percent.

import type { Target } from "../../protocol/index.ts";
import { allElements } from "../dom/tree.ts";
import { quoteOf } from "../pick/quote.ts";
import { cellNames } from "../pick/table.ts";

const minimum = 60;
const margin = 12;
/** Reading a candidate forces layout, so in a longer list only those that could match are read. */
const maxCandidates = 300;

type Described = Pick<Target, "quote" | "row" | "column">;

function describe(element: Element): Described {
  const cell = element.closest<HTMLTableCellElement>("td, th");
  return { quote: quoteOf(element), ...(cell && cellNames(cell)) };
}

function likeness(a: Described, b: Described): number {
  if (a.row !== b.row || a.column !== b.column) return 0;
  if (a.quote === b.quote) return 100;
  const [ours, theirs] = [a, b].map(({ quote }) => new Set(quote.toLowerCase().match(/[\p{L}\p{N}]+/gu)));
  const shared = [...(ours ?? [])].filter((word) => theirs?.has(word)).length;
  const share = Math.min(99, Math.round((200 * shared) / ((ours?.size ?? 0) + (theirs?.size ?? 0) || 1)));
  // A cell is known by its row and column, whatever it says.
  return a.row && a.column ? Math.max(share, 80) : share;
}

function candidates(tag: string, container: Element, quote: string): Element[] {
  const inside = [...allElements(container), ...(container.shadowRoot ? allElements(container.shadowRoot) : [])];
  const all = inside.filter((element) => element.localName === tag);
  const longest = quote.split(" ").reduce((a, b) => (b.length > a.length ? b : a));
  return all.length > maxCandidates
    ? all.filter((each) => each.textContent?.includes(longest)).slice(0, maxCandidates)
    : all;
}

/** The score of the element that is most like the picked one. It must not inherit the note if the picked one goes. */
export function rivalOf(element: Element, container: Element): number {
  const picked = describe(element);
  const others = candidates(element.localName, container, picked.quote).filter((other) => other !== element);
  return Math.max(0, ...others.map((other) => likeness(picked, describe(other))));
}

export function findGenerated(target: Target, container: Element): Element | undefined {
  const [best, runnerUp] = candidates(target.tag, container, target.quote)
    .map((element) => ({ element, score: likeness(target, describe(element)) }))
    .sort((a, b) => b.score - a.score);
  const rivalScore = Math.max(target.rival ?? 0, runnerUp?.score ?? 0);
  if (!best || best.score < minimum) return undefined;
  return best.score >= rivalScore + margin || (best.score === 100 && rivalScore < 100) ? best.element : undefined;
}

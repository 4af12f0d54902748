// Changes to one element that stays where it is. Each function only plans: it returns the steps,
// or nothing if the live page is not as the old source left it.

import { childrenOf } from "../../core/dom/tree.ts";
import { isForScripts } from "./rules.ts";

export type Step = () => void;

export function attributeSteps(
  old: Element,
  fresh: Element,
  live: Element | undefined,
  scripted: boolean,
): Step[] | undefined {
  const steps: Step[] = [];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const attribute = fresh.getAttributeNode(name);
    if (old.getAttribute(name) === (attribute?.value ?? null)) continue;
    if (!live?.isConnected) return undefined;
    if (scripted && (isForScripts(name) || live.getAttribute(name) !== old.getAttribute(name))) return undefined;
    steps.push(() => {
      // It is set as a node, since setAttribute refuses names that the parser takes.
      if (attribute) live.setAttributeNodeNS(document.importNode(attribute));
      else live.removeAttribute(name);
      if (live.parentElement instanceof HTMLMediaElement && live.localName === "source") live.parentElement.load();
    });
  }
  return steps;
}

/** Updates the text and comments between an element's children, which are the same in both sources. */
export function textSteps(old: Element, fresh: Element, live: Map<Element, Element>): Step[] | undefined {
  const steps: Step[] = [];
  const [olds, freshes] = [childrenOf(old), childrenOf(fresh)];
  for (let gap = 0; gap <= olds.length; gap++) {
    const [previous, next] = [olds[gap - 1], olds[gap]];
    const was = runFrom(previous ? previous.nextSibling : old.firstChild);
    const wanted = runFrom(gap > 0 ? freshes[gap - 1]?.nextSibling : fresh.firstChild);
    if (isSameRun(was, wanted)) continue;
    const parent = live.get(old);
    if (!parent?.isConnected) return undefined;
    const inParent = (element: Element) => (live.get(element)?.parentNode === parent ? live.get(element) : undefined);
    // A script may have added something on one side, as with a heading's anchor link.
    const after = previous ? inParent(previous) : null;
    const before = next ? inParent(next) : null;
    const fromLeft = after === undefined ? undefined : runFrom(after ? after.nextSibling : parent.firstChild);
    const fromRight =
      before === undefined ? undefined : runFrom(before ? before.previousSibling : parent.lastChild, true);
    const run = [fromLeft, fromRight].find((each) => each && isSameRun(each, was));
    // Where there was no text, the neighbours must still be adjacent, or else a script has filled the gap.
    if (!run || (was.length === 0 && (after ? after.nextSibling : parent.firstChild) !== before)) return undefined;
    steps.push(() => replaceRun(parent, run, wanted, before ?? null));
  }
  return steps;
}

function runFrom(first: ChildNode | null | undefined, backwards = false): CharacterData[] {
  const run: CharacterData[] = [];
  for (let node = first; node instanceof CharacterData; node = backwards ? node.previousSibling : node.nextSibling)
    run.push(node);
  return backwards ? run.reverse() : run;
}

function isSameRun(a: CharacterData[], b: CharacterData[]): boolean {
  return a.length === b.length && a.every((node, i) => node.isEqualNode(b[i] ?? null));
}

function replaceRun(parent: Element, run: CharacterData[], wanted: CharacterData[], before: Node | null): void {
  if (run.length === wanted.length && run.every((node, i) => node.nodeType === wanted[i]?.nodeType)) {
    run.forEach((node, i) => void retype(node, wanted[i]?.data ?? ""));
    return;
  }
  for (const node of wanted) parent.insertBefore(document.importNode(node), run[0] ?? before);
  for (const node of run) node.remove();
}

/** Replaces only the part that differs, so that a selection in the rest stays. */
function retype(node: CharacterData, text: string): void {
  const was = node.data;
  let start = 0;
  let end = 0;
  while (start < Math.min(was.length, text.length) && was[start] === text[start]) start++;
  while (end < Math.min(was.length, text.length) - start && was[was.length - 1 - end] === text[text.length - 1 - end])
    end++;
  if (was !== text) node.replaceData(start, was.length - start - end, text.slice(start, text.length - end));
}

import { childrenOf, isShadowTemplate } from "../../core/dom/tree.ts";
import { renumber } from "../../core/locate/positions.ts";
import type { Sources } from "../../protocol/index.ts";
import { arrangeChildren } from "./arrange.ts";
import { attributeSteps, type Step, textSteps } from "./edits.ts";
import { findLive } from "./live.ts";
import { type Pairs, pairByLikeness, pairByPlace } from "./pairs.ts";
import { hasScripts, needsReload } from "./rules.ts";
import { makeParser, type Source } from "./source.ts";

/**
 * Returns a function that applies the difference between two sources to the live page. It
 * compares source with source, never with the page, so what the person and the scripts have
 * done stays. It returns nothing if the page has to be loaded again instead.
 */
export function makePatcher(): (sources: Sources) => { scripted: boolean } | undefined {
  const parse = makeParser();
  return (sources) => {
    if (document.readyState === "loading") return undefined;
    try {
      const [before, after] = [parse(sources.before), parse(sources.after)];
      const scripted = hasScripts(before) || hasScripts(after);
      if (needsReload(before, after, scripted)) return undefined;
      const pairs = scripted ? pairByPlace(before, after) : pairByLikeness(before, after);
      const steps = pairs && plan(before, after, pairs, scripted);
      for (const step of steps ?? []) step();
      return steps && { scripted };
    } catch {
      // A page can redefine or forbid nearly anything that is used here. Loading it again always works.
      return undefined;
    }
  };
}

/** Every check is made before the first step runs, so a patch that is refused changes nothing. */
function plan(before: Source, after: Source, pairs: Pairs, scripted: boolean): Step[] | undefined {
  const live = findLive(before);
  const result = new Map<Element, Element>();
  const holdsOld = ancestorsOf(pairs.keys());
  const leftOver: ChildNode[] = [];
  const steps: Step[] = [];

  /** A new subtree is created in one piece, since a <select> or a <picture> acts on its children as they arrive. */
  function create(fresh: Element): Element {
    const made = document.importNode(fresh, !holdsOld.has(fresh));
    const copies = [made, ...made.querySelectorAll("*")];
    [fresh, ...(holdsOld.has(fresh) ? [] : fresh.querySelectorAll("*"))].forEach(
      (each, i) => void result.set(each, copies[i] ?? made),
    );
    return made;
  }
  const liveOf = (fresh: Element) => result.get(fresh) ?? create(fresh);
  const rearrange = (fresh: Element) => () => {
    for (const node of arrangeChildren(liveOf(fresh), fresh, liveOf)) leftOver.push(node);
  };

  for (const fresh of after.elements) {
    const old = pairs.get(fresh);
    if (!old) {
      // A shadow root cannot be given to another element.
      if (childrenOf(fresh).some(isShadowTemplate)) return undefined;
      if (holdsOld.has(fresh)) steps.push(rearrange(fresh));
      continue;
    }
    const element = live.get(old);
    if (element) result.set(fresh, element);
    if (isShadowTemplate(fresh) || fresh.closest("noscript")) continue;
    if (!element && !scripted) return undefined;
    const [olds, freshes] = [childrenOf(old), childrenOf(fresh)];
    const sameChildren = olds.length === freshes.length && freshes.every((child, i) => pairs.get(child) === olds[i]);
    if (!sameChildren && freshes.some((child) => isShadowTemplate(child) && pairs.get(child)?.parentElement !== old))
      return undefined;
    const own = attributeSteps(old, fresh, element, scripted);
    const inner = sameChildren ? textSteps(old, fresh, live) : [rearrange(fresh)];
    if (!own || !inner) return undefined;
    for (const step of [...own, ...inner]) steps.push(step);
    if (
      fresh instanceof HTMLTemplateElement &&
      element instanceof HTMLTemplateElement &&
      old.innerHTML !== fresh.innerHTML
    ) {
      steps.push(() => element.content.replaceChildren(fresh.content.cloneNode(true)));
    }
  }

  steps.push(() => {
    const kept = new Set(pairs.values());
    for (const node of leftOver) node.remove();
    for (const [old, element] of live) if (!kept.has(old)) element.remove();
    renumber(
      [...after.numbers].flatMap(([fresh, number]): [Element, number][] =>
        result.has(fresh) ? [[liveOf(fresh), number]] : [],
      ),
    );
  });
  return steps;
}

function ancestorsOf(elements: Iterable<Element>): Set<Element> {
  const ancestors = new Set<Element>();
  for (const element of elements) {
    for (let at = element.parentElement; at && !ancestors.has(at); at = at.parentElement) ancestors.add(at);
  }
  return ancestors;
}

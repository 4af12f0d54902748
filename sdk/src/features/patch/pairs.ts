// Decides which element of the old source each element of the new one is.
import { childrenOf } from "../../core/dom/tree.ts";
import { kindOf, type Source } from "./source.ts";

/** Maps an element of the new source to the same element in the old one. */
export type Pairs = Map<Element, Element>;

/** Pairs every element by position, or gives up. It is for a page with scripts, which may hold any element. */
export function pairByPlace(before: Source, after: Source): Pairs | undefined {
  const pairs: Pairs = new Map();
  for (const [i, element] of after.elements.entries()) {
    const old = before.elements[i];
    if (!old || kindOf(old) !== kindOf(element) || childrenOf(old).length !== childrenOf(element).length)
      return undefined;
    pairs.set(element, old);
  }
  return pairs;
}

/**
 * Pairs all that can be recognised, wherever it moved, so that it keeps its state. It is for a page
 * without scripts.
 */
export function pairByLikeness(before: Source, after: Source): Pairs {
  const pairs: Pairs = new Map();
  const taken = new Set<Element>();
  const contentOf = contentKeys([...before.elements, ...after.elements]);

  function pair(element: Element, old: Element): void {
    pairs.set(element, old);
    taken.add(old);
  }

  /** Pairs those of the same key: in order, or with `unique` only where there is one of each. */
  function pairBy(keyOf: (element: Element) => unknown, fresh: Element[], olds: Element[], unique = false): void {
    const free = Map.groupBy(
      olds.filter((old) => !taken.has(old)),
      keyOf,
    );
    const unpaired = fresh.filter((element) => !pairs.has(element));
    for (const [key, elements] of Map.groupBy(unpaired, keyOf)) {
      const candidates = (key !== undefined && free.get(key)) || [];
      if (unique && (elements.length > 1 || candidates.length > 1)) continue;
      elements.forEach((element, i) => void (candidates[i] && pair(element, candidates[i])));
    }
  }

  pairBy(
    (element) => (element.matches("html, html > *") ? kindOf(element) : undefined),
    after.elements,
    before.elements,
  );
  pairBy((element) => nameOf(element) && kindOf(element) + nameOf(element), after.elements, before.elements, true);
  pairBy((element) => contentOf.get(element), after.elements, before.elements, true);

  // A container is the old one that held its recognised children.
  for (const element of after.elements.toReversed()) {
    if (pairs.has(element)) continue;
    const holders = childrenOf(element).map((child) => pairs.get(child)?.parentElement);
    const old = holders.find((holder) => holder && !taken.has(holder) && kindOf(holder) === kindOf(element));
    if (old && !isField(old)) pair(element, old);
  }

  for (const element of after.elements) {
    const old = pairs.get(element);
    const children = childrenOf(element);
    if (!old || children.every((child) => pairs.has(child))) continue;
    const olds = childrenOf(old);
    pairBy((child) => contentOf.get(child), children, olds);
    // What was typed into a field must not show up in another one.
    pairBy(
      (child) => kindOf(child) + (isField(child) || child.querySelector(fields) ? nameOf(child) : ""),
      children,
      olds,
    );
  }
  return pairs;
}

const fields = "input, textarea, select, option";

function isField(element: Element): boolean {
  return element.matches(fields);
}

/** What the author called an element, if anything. */
function nameOf(element: Element): string | undefined {
  const own = (name: string) => element.getAttribute(name);
  if (own("id")) return `#${own("id")}`;
  if (element.matches("option")) return own("value") ?? element.textContent ?? undefined;
  if (!isField(element) || !own("name")) return undefined;
  return element.matches("[type=radio], [type=checkbox]") ? `${own("name")}=${own("value")}` : `${own("name")}`;
}

/**
 * Gives elements the same number when their markup is the same. Children are numbered first, so it
 * takes linear time.
 */
function contentKeys(elements: Element[]): Map<Element, number> {
  const numbers = new Map<string, number>();
  const keys = new Map<Element, number>();
  for (const element of elements.toReversed()) {
    const parts: unknown[] = [
      kindOf(element),
      element.getAttributeNames().map((name) => [name, element.getAttribute(name)]),
    ];
    if (element instanceof HTMLTemplateElement) parts.push(element.innerHTML);
    for (let child = element.firstChild; child; child = child.nextSibling) {
      parts.push(child instanceof Element ? keys.get(child) : child.nodeValue);
    }
    const content = JSON.stringify(parts);
    if (!numbers.has(content)) numbers.set(content, numbers.size);
    keys.set(element, numbers.get(content) ?? 0);
  }
  return keys;
}

import { childrenOf } from "../../core/dom/tree.ts";
import { collectAll, elementNumbered } from "../../core/locate/positions.ts";
import { kindOf, type Source } from "./source.ts";

/** Finds the live element that each element of the shown revision's source became. */
export function findLive(shown: Source): Map<Element, Element> {
  collectAll();
  const uses = Map.groupBy(shown.numbers.values(), (number) => number);
  const live = new Map<Element, Element>([[shown.document.documentElement, document.documentElement]]);
  for (const element of shown.elements.slice(1)) {
    const number = shown.numbers.get(element);
    const found = number && uses.get(number)?.length === 1 ? elementNumbered(number) : byPlace(element, live);
    if (found && kindOf(found) === kindOf(element)) live.set(element, found);
  }
  return live;
}

/** Finds what the parser implied or copied, such as a <tbody> with no tag or the second half of a misnested <b>. */
function byPlace(element: Element, live: Map<Element, Element>): Element | undefined {
  const parent = element.parentElement;
  const liveParent = parent && live.get(parent);
  if (!liveParent) return undefined;
  const [inSource, inPage] = [parent, liveParent].map((each) =>
    childrenOf(each).filter((child) => child.localName === element.localName),
  );
  return inSource?.length === inPage?.length ? inPage?.[inSource?.indexOf(element) ?? -1] : undefined;
}

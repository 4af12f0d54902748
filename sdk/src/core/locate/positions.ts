// The server numbers every start tag of the source. This file keeps track of which element has which number.

import { PositionAttribute } from "../../protocol/index.ts";
import { allElements, parentOf } from "../dom/tree.ts";

let numbers = new WeakMap<Element, number>();
let elements: (Element | undefined)[] = [];
let collected = false;

/**
 * Moves each element's source number off the element as the parser adds it. Observers run
 * before the next script does, so the page never sees the attribute. On a large page that
 * would be felt, so there the numbers come off a slice at a time after it has loaded.
 */
export function collectPositions(large: boolean): void {
  if (large) {
    addEventListener("load", () => collectInSlices(allElements(document)), { once: true });
    return;
  }
  const observer = new MutationObserver((records) => {
    for (const record of records) {
      for (const node of record.addedNodes) {
        if (!(node instanceof Element)) continue;
        collect(node);
        if (node.shadowRoot) for (const inner of allElements(node.shadowRoot)) collect(inner);
      }
    }
  });
  observer.observe(document, { childList: true, subtree: true });
  const finish = () => {
    // The observer misses the rest of a declarative shadow root, and a late <body> tag's attributes.
    collectAll();
    observer.disconnect();
  };
  document.addEventListener("readystatechange", finish, { once: true });
}

function collect(element: Element): void {
  const number = element.getAttribute(PositionAttribute);
  if (number === null) return;
  element.removeAttribute(PositionAttribute);
  numbers.set(element, Number(number));
  elements[Number(number)] ??= element;
}

export function collectAll(): void {
  if (!collected) for (const element of allElements(document)) collect(element);
  collected = document.readyState !== "loading";
}

function collectInSlices(left: Iterator<Element>): void {
  // Not requestIdleCallback, which a page that keeps laying itself out can starve.
  setTimeout(() => {
    for (const until = performance.now() + 8; performance.now() < until; ) {
      const next = left.next();
      collected ||= next.done === true;
      if (collected) return;
      collect(next.value);
    }
    collectInSlices(left);
  });
}

/** Replaces every number, after a patch has made the page another revision. */
export function renumber(numbered: Iterable<[Element, number]>): void {
  numbers = new WeakMap();
  elements = [];
  for (const [element, number] of numbered) {
    numbers.set(element, number);
    elements[number] ??= element;
  }
}

/** The nearest element, from this one up, that stands in the source. */
export function sourceOf(start: Element): { element: Element; number: number } {
  for (let element: Element | null = start; element; element = parentOf(element)) {
    collect(element);
    const number = numbers.get(element);
    if (number) return { element, number };
  }
  return { element: document.body, number: 0 };
}

/** Number 0 stands for a body that has no tag in the source. */
export function elementNumbered(number: number): Element | undefined {
  if (number === 0) return document.body;
  if (!elements[number]) collectAll();
  return elements[number];
}

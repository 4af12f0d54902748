import { PositionAttribute } from "./protocol/index.ts";

const numbers = new WeakMap<Element, number>();
const elements: (Element | undefined)[] = [];

/**
 * Moves each element's source number off the element as the parser adds it. Observers run
 * before the next script does, so the page never sees the attribute.
 */
export function collectPositions(): void {
  const observer = new MutationObserver((records) => {
    for (const record of records) {
      for (const node of record.addedNodes) if (node instanceof Element) collect(node);
    }
  });
  observer.observe(document, { childList: true, subtree: true });
  document.addEventListener(
    "readystatechange",
    () => {
      // The observer misses declarative shadow roots, and a late <body> tag's attributes.
      sweep(document);
      observer.disconnect();
    },
    { once: true },
  );
}

function collect(element: Element): void {
  const number = element.getAttribute(PositionAttribute);
  if (number !== null) {
    element.removeAttribute(PositionAttribute);
    numbers.set(element, Number(number));
    elements[Number(number)] ??= element;
  }
  if (element.shadowRoot) sweep(element.shadowRoot);
}

function sweep(root: ParentNode): void {
  for (const element of root.querySelectorAll("*")) collect(element);
}

/** The element's parent, or the host of the shadow root that holds it. */
export function parentOf(node: Node): Element | null {
  return node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement;
}

/** The nearest element, from this one up, that stands in the source. */
export function sourceOf(start: Element): { element: Element; number: number } {
  for (let element: Element | null = start; element; element = parentOf(element)) {
    const number = numbers.get(element);
    if (number) return { element, number };
  }
  return { element: document.body, number: 0 };
}

/** Number 0 stands for a body that has no tag in the source. */
export function elementNumbered(number: number): Element | undefined {
  return number === 0 ? document.body : elements[number];
}

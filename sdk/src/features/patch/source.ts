import { childrenOf } from "../../core/dom/tree.ts";
import { PositionAttribute } from "../../protocol/index.ts";

/** One revision of the page, parsed but not shown. */
export interface Source {
  document: Document;
  /** Every element in tree order, with those of declarative shadow roots. */
  elements: Element[];
  numbers: Map<Element, number>;
}

interface TrustedTypes {
  createPolicy(name: string, rules: { createHTML(text: string): string }): { createHTML(text: string): string };
}

/** Call this before the page's content security policy is parsed, which could forbid our Trusted Types policy. */
export function makeParser(): (text: string) => Source {
  const factory: TrustedTypes | undefined = Reflect.get(window, "trustedTypes");
  const policy = factory?.createPolicy("lavish", { createHTML: (text) => text });
  return (text) => {
    const parsed = new DOMParser().parseFromString(policy?.createHTML(text) ?? text, "text/html");
    const source: Source = { document: parsed, elements: [], numbers: new Map() };
    const visit = (element: Element) => {
      source.elements.push(element);
      const number = Number(element.getAttribute(PositionAttribute));
      if (number) source.numbers.set(element, number);
      element.removeAttribute(PositionAttribute);
      for (const child of childrenOf(element)) visit(child);
    };
    visit(parsed.documentElement);
    return source;
  };
}

export function kindOf(element: Element): string {
  return `${element.namespaceURI} ${element.localName}`;
}

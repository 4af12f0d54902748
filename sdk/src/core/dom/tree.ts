// Walks the DOM across shadow roots.

/** Every element under root, those in open shadow roots too. */
export function* allElements(root: ParentNode): Generator<Element> {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* allElements(element.shadowRoot);
  }
}

/** The element's parent, or the host of the shadow root that holds it. */
export function parentOf(node: Node): Element | null {
  return node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement;
}

export function isShadowTemplate(node: Node): node is HTMLTemplateElement {
  return node instanceof HTMLTemplateElement && node.hasAttribute("shadowrootmode");
}

/** An element's children. element.children is avoided, because a form's field of that name replaces it. */
export function childrenOf(element: Element): Element[] {
  const children: Element[] = [];
  const parent = isShadowTemplate(element) ? element.content : element;
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

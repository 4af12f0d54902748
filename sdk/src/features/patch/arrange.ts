import { isShadowTemplate } from "../../core/dom/tree.ts";

/**
 * Gives a live element the children that it has in the new source. It returns the text that is
 * left over; elements that are left over may yet be moved elsewhere, so it does not remove them.
 */
export function arrangeChildren(parent: Element, fresh: Element, liveOf: (fresh: Element) => Element): ChildNode[] {
  const contentOf = (node: Node) => `${node.nodeType}${node.nodeValue}`;
  const texts = [...parent.childNodes].filter((node) => !(node instanceof Element));
  const spare = Map.groupBy(texts.reverse(), contentOf);
  const wanted = [...fresh.childNodes]
    .filter((node) => !isShadowTemplate(node))
    .map((node) =>
      node instanceof Element ? liveOf(node) : (spare.get(contentOf(node))?.pop() ?? document.importNode(node)),
    );

  // Elements first, and text around them, so that text never makes an element move.
  const elements = new Set<Node>(wanted.filter((node) => node instanceof Element));
  let next = parent.firstElementChild;
  for (const element of elements) {
    while (next && !elements.has(next)) next = next.nextElementSibling;
    if (next === element) next = next.nextElementSibling;
    else move(parent, element, next);
  }
  const staying = new Set<Node>(wanted);
  let follower: Node | null = null;
  for (const node of wanted.reverse()) {
    let sibling = node.nextSibling;
    while (sibling && !staying.has(sibling)) sibling = sibling.nextSibling;
    if (!(node instanceof Element) && (node.parentNode !== parent || sibling !== follower))
      parent.insertBefore(node, follower);
    follower = node;
  }
  return [...spare.values()].flat();
}

/** Where the browser has moveBefore, a moved element keeps its focus, its scroll and what it is playing. */
function move(parent: Element, node: Node, before: Node | null): void {
  const keepingState: unknown = Reflect.get(parent, "moveBefore");
  if (typeof keepingState === "function" && node.isConnected && parent.isConnected)
    keepingState.call(parent, node, before);
  else parent.insertBefore(node, before);
}

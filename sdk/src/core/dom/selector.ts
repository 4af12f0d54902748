/** The shortest chain of steps that names this element alone in its document or shadow root. */
export function selectorOf(element: Element): string {
  const root = element.getRootNode() as ParentNode;
  let selector = "";
  for (let step: Element | null = element; step; step = step.parentElement) {
    selector = selector ? `${stepOf(step, root)} > ${selector}` : stepOf(step, root);
    if (root.querySelectorAll(selector).length === 1) break;
  }
  return selector;
}

function stepOf(element: Element, root: ParentNode): string {
  const tag = CSS.escape(element.localName);
  // element.id and children are avoided, because a form's fields of those names replace them.
  const id = element.getAttribute("id");
  if (id && root.querySelectorAll(`#${CSS.escape(id)}`).length === 1) return `${tag}#${CSS.escape(id)}`;
  const twins = [...(element.parentNode?.childNodes ?? [])].filter((other) => other.nodeName === element.nodeName);
  return twins.length > 1 ? `${tag}:nth-of-type(${twins.indexOf(element) + 1})` : tag;
}

/** What a selector matches; nothing, if a script wrote one that is not valid. */
export function matching(selector: string, root: ParentNode = document): Element[] {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

export type Child = Node | string | false | null | undefined;

type Attributes = Record<string, string | boolean | undefined | ((event: Event) => void)>;

/**
 * Makes an element. A function is a listener, named as in `onclick`. A string child is always
 * text, which is what keeps people's words from ever becoming markup.
 */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(kind: string, onclick: (event: Event) => void, ...children: Child[]): HTMLButtonElement {
  return h("button", { type: "button", class: kind, onclick }, ...children);
}

/** Leaves an unchanged text alone, so that a screen reader does not read it out again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Puts a parent's children in this order, and moves only those that are out of it. */
export function arrange(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The server's messages start in lower case and have no full stop. A first word that is a path or a name keeps its case. */
export function asSentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]*( |$))/, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");
}

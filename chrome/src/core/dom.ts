import { action, effect } from "./signals.ts";

export type Child = Node | string | false | null | undefined;

/** Either fixed children, or one function that gives them again whenever a signal that it read has changed. */
export type Content = Child[] | [() => Child | Child[]];

type AttributeValue = string | boolean | undefined;

/** A function under a name such as `onclick` is a listener. Under any other name, it keeps the attribute up to date. */
export type Attributes = Record<string, AttributeValue | (() => AttributeValue) | ((event: Event) => void)>;

/** Makes an element. A string child is always text, which is what keeps people's words from ever becoming markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...content: Content
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  bind(element, attributes);
  const [first] = content;
  if (typeof first === "function") effect(() => show(element, first()));
  else fill(element, ...(content as Child[]));
  return element;
}

/** Gives an element attributes and listeners, as `h` does. */
export function bind(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value !== "function") setAttribute(element, name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), action<[Event], void>(value));
    else effect(() => setAttribute(element, name, (value as () => AttributeValue)()));
  }
}

/**
 * Makes a button from its class, or from all its attributes. If `onclick` returns a promise, the button is busy until
 * that settles, and takes no press meanwhile. It is not disabled, since that would take the focus from it.
 */
export function button(look: string | Attributes, onclick: () => unknown, ...content: Content): HTMLButtonElement {
  const attributes = typeof look === "string" ? { class: look } : look;
  const setBusy = (isBusy: boolean) => bind(element, { "data-busy": isBusy, "aria-disabled": isBusy && "true" });

  function press(): void {
    if (element.hasAttribute("data-busy")) return;
    const result = onclick();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    void result.finally(() => setBusy(false));
  }

  const element = h("button", { type: "button", ...attributes, onclick: press }, ...content);
  return element;
}

/** Joins the class names that apply. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Leaves an unchanged text alone, so that a screen reader does not read it out again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function show(element: Element, content: Child | Child[]): void {
  if (typeof content === "string" && element.childElementCount === 0) setText(element, content);
  else fill(element, ...[content].flat());
}

function setAttribute(element: Element, name: string, value: AttributeValue): void {
  if (typeof value !== "string") element.toggleAttribute(name, value === true);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

import { linkIn, scrollsWithinPage } from "../dom/links.ts";

const roles =
  "button checkbox combobox menuitem menuitemcheckbox menuitemradio option radio slider switch tab treeitem";
const native = "button, input, select, textarea, option, optgroup, label, summary, video[controls], audio[controls]";
const widgets = roles.replaceAll(/(\w+) ?/g, "[role~=$1],").slice(0, -1);

const pressEvents = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup", "touchstart"] as const;
const listening = new WeakSet<EventTarget>();

/** Records which elements the page makes clickable, which the DOM has no way to ask. */
export function watchListeners(): void {
  const original = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function addEventListener(this: EventTarget | undefined, ...args) {
    if (pressEvents.some((type) => type === args[0])) listening.add(this ?? window);
    original.apply(this, args);
  };
}

/**
 * Who gets a click in annotate mode. "page" is for controls. "either" is for an element that
 * only has a handler: the page gets the click, and a note opens if it does nothing with it.
 */
export type Claim = "note" | "page" | "either";

/** A disabled control does nothing with a click, so it can take a note like anything else. */
export function disabledIn(path: EventTarget[]): Element | undefined {
  return path.find((node): node is Element => node instanceof Element && node.matches(":disabled:not(fieldset)"));
}

export function claimOn(path: EventTarget[]): Claim {
  const elements = path.filter((node) => node instanceof Element);
  if (disabledIn(path)) return "note";
  const isOwn = (element: Element) => element.matches(`${native}, [data-lavish-action], [data-lavish-ui]`);
  if (elements.some(isOwn) || (elements[0] instanceof HTMLElement && elements[0].isContentEditable)) return "page";
  const link = linkIn(path);
  if (link) return scrollsWithinPage(link) ? "page" : "note";
  if (elements.some((element) => element.matches(widgets))) return "page";

  // A handler on the whole page, as a slide deck has, would leave nothing to annotate.
  const looksClickable = pointedAt(elements).length > 0 && pointedAt(elements).every(isPartOfPage);
  return (looksClickable ? path : elements.filter(isPartOfPage)).some(handlesPress) ? "either" : "note";
}

/** The elements from the innermost outwards, for as long as they have the pointer cursor. */
function pointedAt(elements: Element[]): Element[] {
  const plain = elements.findIndex((element) => getComputedStyle(element).cursor !== "pointer");
  return plain < 0 ? elements : elements.slice(0, plain);
}

function isPartOfPage(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return !element.matches("html, body") && width * height < (innerWidth * innerHeight) / 2;
}

function handlesPress(node: EventTarget): boolean {
  return listening.has(node) || pressEvents.some((type) => Reflect.get(node, `on${type}`));
}

/** Resolves, once the event being dispatched is over, to whether its handlers changed the page. */
export function changesPage(from: Element): Promise<boolean> {
  let changed = false;
  const observer = new MutationObserver(() => (changed = true));
  for (const root of new Set([document, from.getRootNode()])) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return new Promise((resolve) =>
    setTimeout(() => {
      observer.disconnect();
      resolve(changed);
    }),
  );
}

import { isEqual } from "./derive.ts";
import { effect, onCleanup, type ReadonlySignal, type Signal, scope, signal } from "./signals.ts";

export interface ListOptions<Item> {
  /** Plain data, with a key that no other item has. */
  items(): readonly Item[];
  key(item: Item): string;
  /**
   * Makes a row's element. It runs again when something that it read itself has changed, and the new element takes the
   * place of the old one. A row that must keep its element reads `item` only in effects, which end with the row.
   */
  row(item: ReadonlySignal<Item>): Element;
  /** Takes the focus when the element that had it goes, so that a keyboard user does not lose their place. */
  focusFallback?: HTMLElement;
}

interface Row<Item> {
  item: Signal<Item>;
  element?: Element;
  dispose?: () => void;
}

/** Keeps the children of `parent` in step with a list. A row whose item is equal to the last one is left alone. */
export function list<Item>(parent: Element, options: ListOptions<Item>): void {
  let rows = new Map<string, Row<Item>>();

  function keepingFocus(change: () => void): void {
    const { focusFallback } = options;
    const hadFocus = focusFallback && parent.contains(document.activeElement);
    change();
    if (hadFocus && document.activeElement === document.body) focusFallback.focus({ preventScroll: true });
  }

  function draw(row: Row<Item>): void {
    const old = row.element;
    const element = options.row(row.item);
    row.element = element;
    if (old) keepingFocus(() => old.replaceWith(element));
  }

  function rowFor(key: string, item: Item): Row<Item> {
    const known = rows.get(key);
    if (known) {
      if (!isEqual(known.item.peek(), item)) known.item.value = item;
      return known;
    }
    const row: Row<Item> = { item: signal(item) };
    row.dispose = scope(() => effect(() => draw(row)));
    return row;
  }

  effect(() => {
    const next = new Map<string, Row<Item>>();
    for (const item of options.items()) {
      const key = options.key(item);
      if (!next.has(key)) next.set(key, rowFor(key, item));
    }
    for (const [key, row] of rows) {
      if (!next.has(key)) row.dispose?.();
    }
    rows = next;
    const elements = [...next.values()].flatMap(({ element }) => element ?? []);
    keepingFocus(() => arrange(parent, elements));
  });
  onCleanup(() => {
    for (const row of rows.values()) row.dispose?.();
  });
}

/** Moves only the children that are out of order, since an element that is moved loses its focus. */
function arrange(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) {
    if (!wanted.has(child)) child.remove();
  }
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

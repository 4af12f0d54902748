// Finds the tab that shows a panel. A click on anything else could decide or delete something, so a control without
// `role="tab"` counts only if all about it says that it is one.
import { matching } from "../../core/dom/selector.ts";
import { isVisible } from "./pieces.ts";
import { asRestored } from "./values.ts";

/** How a control names a panel: `by` is an attribute, or the function that its `onclick` calls. */
interface Hook {
  by: string;
  value: string;
}

/** These names can only mean showing a panel. */
const sureName =
  /^(show(view|section|page)?|(show|open|switch|select|activate|set|change|goto)?(tab|panel?)(id|name|target)?)$/;
/** These may mean anything, so the bar must also mark the control of the panel that is showing. */
const vagueName = /^(t|target|bstarget|controls|href|view|section|page|(switch|set|open|goto)(to|view|section|page))$/;
const markedAsCurrent = ".on, .active, .is-active, .selected, .current, [aria-selected=true], [aria-current]";
const loneCall = /^\s*(\w+)\(\s*(?:(?:this|event)\s*,\s*)?(['"])([\w#-]+)\2\s*(?:,\s*(?:this|event)\s*)?\)\s*;?\s*$/;

/** Clicks the tab of a panel, if it has one. */
export function turnByTab(panel: Element): void {
  const id = panel.getAttribute("id");
  const [declared] = id ? matching(`[role=tab][aria-controls="${CSS.escape(id)}"]`) : [];
  const tab = declared ?? plainTabOf(panel);
  if (tab instanceof HTMLElement) asRestored(() => tab.click());
}

function plainTabOf(panel: Element): Element | undefined {
  const hooks = new Map<Element, Hook>();
  for (const control of matching("button, a, li, [role=tab], [onclick], [data-tab]")) {
    const hook = hookOf(control);
    if (hook && isVisible(control) && !mayAct(control)) hooks.set(control, hook);
  }
  const [tab, ...rivals] = [...hooks].filter(([, hook]) => names(hook, panel));
  if (!tab || rivals.length > 0) return undefined;
  const [control, { by }] = tab;
  const bar = [...hooks].filter(([other, hook]) => hook.by === by && barOf(other) === barOf(control));
  return isTabBar(bar, [...(panel.parentElement?.children ?? [])], sureName.test(by)) ? control : undefined;
}

function hookOf(control: Element): Hook | undefined {
  const isKnown = ({ by }: Hook) => sureName.test(by) || vagueName.test(by);
  const plain = (name: string) => name.toLowerCase().replace(/^(data|aria)-|[-_]/g, "");
  const handler = control.getAttribute("onclick");
  if (handler !== null) {
    const [, name = "", , value = ""] = loneCall.exec(handler) ?? [];
    return [{ by: plain(name), value }].find(isKnown);
  }
  const hooks = [...control.attributes]
    .filter(({ name, value }) => /^(data-|aria-controls$|href$)/.test(name) && value !== "#")
    .map(({ name, value }) => ({ by: plain(name), value }));
  return hooks.find(({ by }) => sureName.test(by)) ?? hooks.find(isKnown);
}

/** Whether a click would submit, leave the page, answer a question or do what the control calls an action. */
function mayAct(control: Element): boolean {
  if (control instanceof HTMLButtonElement && control.form && control.type !== "button") return true;
  if (control.closest("a[href]:not([href^='#']), label, [data-lavish-question]")) return true;
  return control.matches("input") || control.getAttributeNames().some((name) => name.includes("action"));
}

function names({ value }: Hook, panel: Element): boolean {
  const key = (text: string) => text.replace(/^#?((tab|panel|pane|view)[-_])?|[-_](tab|panel|pane|view)$/g, "");
  const own = ["id", "data-tab", "data-panel", "data-pane", "data-view", "data-tab-panel", "data-tab-content"];
  return key(value) !== "" && own.some((name) => key(panel.getAttribute(name) ?? "") === key(value));
}

function barOf(control: Element): Element | null | undefined {
  const parent = control.parentElement;
  return parent?.matches("li") ? parent.parentElement : parent;
}

/** In a bar of tabs each control has a panel of its own, and just one of those is showing. */
function isTabBar(bar: [Element, Hook][], siblings: Element[], isSure: boolean): boolean {
  const controls = bar.map(([control]) => control);
  const others = siblings.filter((sibling) => !controls.some((control) => sibling.contains(control)));
  const panels = bar.flatMap(([, hook]) => others.find((other) => names(hook, other)) ?? []);
  if (new Set(panels).size !== bar.length || panels.filter(isVisible).length !== 1) return false;
  const isMarked = (control: Element) => (control.closest("li") ?? control).matches(markedAsCurrent);
  const marked = controls.filter((control) => control.matches(markedAsCurrent) || isMarked(control));
  return isSure || (marked.length === 1 && marked[0] === controls[panels.findIndex(isVisible)]);
}

// An action happens once. No view has to ask for that: only a button that is meant to be pressed again and again says so.
import { guardPresses, isModeShortcut, isPressKey, type Repeat } from "../protocol.ts";

/** The attributes of a button on which every press counts, such as one that steps through a list. */
export const repeatable = { "data-repeatable": true };

const controls = "button, a[href], summary, label, input, select, textarea";

/** Keeps the repeat of a press from what was pressed, and from whatever has taken its place. */
export function actOnce(): void {
  guardPresses(isWanted);
}

function isWanted({ event, first }: Repeat): boolean {
  const control = controlIn(event.composedPath());
  const isSame = first !== undefined && controlIn(first.path) === control;
  if (event instanceof KeyboardEvent) return mayBeHeld(event, control, isSame);
  // A double click on words selects them, though it must not open or close their row a second time.
  if (!control) return isSame && event.type !== "click";
  if (isField(control)) return isSame || !first;
  return isSame && isRepeatable(control);
}

function mayBeHeld(event: KeyboardEvent, control: Element | undefined, isSame: boolean): boolean {
  if (event.key === "Escape" || isModeShortcut(event)) return false;
  if (!control) return true;
  if (isField(control)) {
    if (event.key === "Enter") return isSame && control instanceof HTMLTextAreaElement;
    // A letter that has opened a text box must not go on to fill it.
    return isSame || event.key.length > 1;
  }
  return !isPressKey(event) || (isSame && isRepeatable(control));
}

function controlIn(path: EventTarget[]): Element | undefined {
  return path.find((node): node is Element => node instanceof Element && node.matches(controls));
}

function isField(control: Element): boolean {
  return control.matches("textarea, input:is([type=text], [type=search])");
}

function isRepeatable(control: Element): boolean {
  return control.hasAttribute("data-repeatable");
}

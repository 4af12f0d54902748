import { h } from "../core/dom.ts";
import { action, effect } from "../core/signals.ts";

/** How long after a composition ends an Enter or Escape still belongs to it. */
const compositionEcho = 100;

export interface TextBoxOptions {
  label: string | (() => string);
  placeholder: string | (() => string);
  /** The stored text. The box follows it, without disturbing someone who is typing it. */
  text(): string;
  input(text: string): void;
  /** Enter without Shift. `now` is set with Ctrl or Cmd. */
  enter(now: boolean): void;
  escape?(): void;
}

/** The one text box, so that each of them is safe with input methods. */
export function textBox(options: TextBoxOptions): HTMLTextAreaElement {
  const { label, placeholder } = options;
  const element: HTMLTextAreaElement = h("textarea", {
    "aria-label": label,
    placeholder,
    rows: "2",
    dir: "auto",
    enterkeyhint: "done",
    oninput: () => options.input(element.value.toWellFormed()),
  });
  let isComposing = false;
  let composedAt = Number.NEGATIVE_INFINITY;

  function handleKey(event: KeyboardEvent): void {
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
    event.stopPropagation();
    // Browsers differ on how they flag the key that confirms a candidate: some only by code
    // 229, and some send it, unflagged, just after the composition has ended.
    if (isComposing || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    if (event.timeStamp - composedAt < compositionEcho || event.repeat || element.readOnly) return;
    if (event.key === "Enter") options.enter(event.ctrlKey || event.metaKey);
    else options.escape?.();
  }

  element.addEventListener("compositionstart", () => (isComposing = true));
  element.addEventListener("compositionend", (event) => {
    isComposing = false;
    composedAt = event.timeStamp;
  });
  element.addEventListener("keyup", () => (composedAt = Number.NEGATIVE_INFINITY));
  element.addEventListener("blur", () => (isComposing = false));
  element.addEventListener("keydown", action(handleKey));
  effect(() => {
    const text = options.text();
    if (!isComposing && element.value.toWellFormed() !== text) element.value = text;
  });
  return element;
}

export function focusAtEnd(box: HTMLTextAreaElement): void {
  box.focus({ preventScroll: true });
  box.setSelectionRange(box.value.length, box.value.length);
}

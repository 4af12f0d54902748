import { h } from "./dom.ts";

/** How long after a composition ends an Enter or Escape still belongs to it. */
const compositionEcho = 100;

export interface TextBoxEvents {
  input(text: string): void;
  /** Enter without Shift. `now` is set with Ctrl or Cmd. */
  enter(now: boolean): void;
  escape?(): void;
}

export interface TextBox {
  element: HTMLTextAreaElement;
  /** Shows the stored text, without disturbing someone who is typing it. */
  show(text: string): void;
  focus(): void;
}

/** The one text box, so that each of them is safe with input methods. */
export function textBox(label: string, placeholder: string, events: TextBoxEvents): TextBox {
  const element = h("textarea", { "aria-label": label, placeholder, rows: "2", dir: "auto", enterkeyhint: "done" });
  let composing = false;
  let composedAt = Number.NEGATIVE_INFINITY;

  element.addEventListener("compositionstart", () => (composing = true));
  element.addEventListener("compositionend", (event) => {
    composing = false;
    composedAt = event.timeStamp;
  });
  element.addEventListener("keyup", () => (composedAt = Number.NEGATIVE_INFINITY));
  element.addEventListener("blur", () => (composing = false));
  element.addEventListener("input", () => events.input(element.value.toWellFormed()));

  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
    event.stopPropagation();
    // Browsers differ on how they flag the key that confirms a candidate: some only by code
    // 229, and some send it, unflagged, just after the composition has ended.
    if (composing || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    if (event.timeStamp - composedAt < compositionEcho || event.repeat || element.readOnly) return;
    if (event.key === "Enter") events.enter(event.ctrlKey || event.metaKey);
    else events.escape?.();
  });

  return {
    element,
    show(text) {
      if (!composing && element.value.toWellFormed() !== text) element.value = text;
    },
    focus() {
      element.focus({ preventScroll: true });
      element.setSelectionRange(element.value.length, element.value.length);
    },
  };
}

import { Refusal } from "../api/api.ts";
import { button, type Child, fill, h } from "../core/dom.ts";
import { asSentence } from "../core/text.ts";

export interface Choice {
  label: string;
  look?: "quiet" | "primary";
  /** What it does, after it has closed the dialog. */
  act?(): void;
}

export interface Dialog {
  element: HTMLDialogElement;
  /** Sets what the dialog shows, and opens it if it is closed. */
  show(title: string, body: Child, ...buttons: Child[]): void;
}

export function newDialog(): Dialog {
  const element: HTMLDialogElement = h("dialog", {
    "aria-labelledby": "dialog-title",
    onclose: () => element.remove(),
  });
  return {
    element,
    show(title, body, ...buttons) {
      fill(element, h("h2", { id: "dialog-title" }, title), body, h("div", { class: "actions" }, ...buttons));
      if (!element.isConnected) document.body.append(element);
      if (element.open) element.querySelector<HTMLElement>("a, button, input")?.focus();
      else element.showModal();
    },
  };
}

export function showDialog(title: string, body: Child, choices: Choice[] = [{ label: "Close" }]): void {
  const dialog = newDialog();
  const buttons = choices.map(({ label, look = "", act }) => {
    const choose = () => {
      dialog.element.close();
      act?.();
    };
    return button(`button ${look}`, choose, label);
  });
  dialog.show(title, body, ...buttons);
}

/** Says why a request to the server failed. */
export function showFailure(title: string, error: unknown): void {
  const reason = error instanceof Refusal ? asSentence(error.message) : "Lavish could not be reached.";
  showDialog(title, h("p", {}, reason));
}

import { Refusal } from "../api/api.ts";
import { button, type Child, fill, h } from "../core/dom.ts";
import { effect, scope } from "../core/signals.ts";
import { asSentence } from "../core/text.ts";

export interface Choice {
  label: string;
  look?: "quiet" | "primary";
  /** What it does, after it has closed the dialog. */
  act?(): void;
}

export interface Contents {
  title: string;
  body: Child;
  choices: Choice[];
}

export interface Dialog {
  element: HTMLDialogElement;
  /** Sets what the dialog shows, and opens it if it is closed. It does not open over one with the same title. */
  show(title: string, body: Child, ...buttons: Child[]): void;
  /** While it is held, only its own buttons close it, and the browser asks before it leaves the page. */
  hold(isHeld: boolean): void;
}

export function newDialog(): Dialog {
  let holding: AbortController | undefined;
  const element: HTMLDialogElement = h("dialog", {
    "aria-labelledby": "dialog-title",
    onclose() {
      holding?.abort();
      element.remove();
    },
  });
  return {
    element,
    show(title, body, ...buttons) {
      if (!element.open && isShowing(title)) return;
      fill(element, h("h2", { id: "dialog-title" }, title), body, h("div", { class: "actions" }, ...buttons));
      if (!element.isConnected) document.body.append(element);
      if (element.open) element.querySelector<HTMLElement>("a, button, input")?.focus();
      else element.showModal();
    },
    hold(isHeld) {
      holding?.abort();
      holding = new AbortController();
      if (isHeld) keepOpen(element, holding.signal);
    },
  };
}

export function showDialog(title: string, body: Child, choices: Choice[] = [{ label: "Close" }]): void {
  present(newDialog(), { title, body, choices });
}

/** Shows a dialog that follows the signals which `contents` reads, and closes once that gives nothing. */
export function showLiveDialog(contents: () => Contents | undefined): void {
  const dialog = newDialog();
  const stop = scope(() =>
    effect(() => {
      const now = contents();
      const wasClosed = dialog.element.isConnected && !dialog.element.open;
      if (now && !wasClosed) present(dialog, now);
      else dialog.element.close();
    }),
  );
  if (dialog.element.open) dialog.element.addEventListener("close", stop);
  else stop();
}

/** Says why a request to the server failed. */
export function showFailure(title: string, error: unknown): void {
  const reason = error instanceof Refusal ? asSentence(error.message) : "Lavish could not be reached.";
  showDialog(title, h("p", {}, reason));
}

function present(dialog: Dialog, { title, body, choices }: Contents): void {
  const buttons = choices.map(({ label, look = "", act }) => {
    const choose = () => {
      dialog.element.close();
      act?.();
    };
    return button(`button ${look}`, choose, label);
  });
  dialog.show(title, body, ...buttons);
}

function keepOpen(element: HTMLDialogElement, signal: AbortSignal): void {
  const refuse = (event: Event) => event.preventDefault();
  element.setAttribute("closedby", "none");
  signal.addEventListener("abort", () => element.removeAttribute("closedby"));
  // This is for browsers that do not know `closedby`.
  addEventListener("keydown", (event) => event.key === "Escape" && refuse(event), { capture: true, signal });
  addEventListener("beforeunload", refuse, { signal });
}

function isShowing(title: string): boolean {
  return [...document.querySelectorAll("dialog[open] > h2")].some((heading) => heading.textContent === title);
}

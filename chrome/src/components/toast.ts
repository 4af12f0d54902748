import type { App } from "../app.ts";
import { fill, h } from "./dom.ts";

/** A short confirmation that goes away by itself. Failures never go here. */
export function toast({ store }: App): HTMLElement {
  const element = h("div", { class: "toasts", role: "status" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  store.watch(
    (state) => [state.toast],
    (state) => {
      fill(element, state.toast && h("p", { class: "toast" }, state.toast.text));
      clearTimeout(timer);
      timer = setTimeout(() => fill(element), 3500);
    },
  );
  return element;
}

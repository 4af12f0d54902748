import type { App } from "../app.ts";
import { button, fill, h } from "./dom.ts";

/** A short confirmation that goes away by itself. Failures never go here. */
export function toast({ store }: App): HTMLElement {
  const element = h("div", { class: "toasts", role: "status" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  store.watch(
    (state) => [state.toast],
    (state) => {
      const { text, undo } = state.toast ?? {};
      const undoOnce = () => {
        fill(element);
        undo?.();
      };
      fill(element, text && h("p", { class: "toast" }, text, undo && button("undo", undoOnce, "Undo")));
      clearTimeout(timer);
      timer = setTimeout(() => fill(element), undo ? 8000 : 3500);
    },
  );
  return element;
}

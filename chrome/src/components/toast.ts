import type { App } from "../app.ts";
import { button, fill, h } from "./dom.ts";

/** A short confirmation that goes away by itself, over the status line that the page may set. */
export function toast({ store }: App): HTMLElement {
  const element = h("div", { role: "status" });
  const pageStatus = h("div", { role: "status" });
  store.watch(
    (state) => [state.pageStatus],
    ({ pageStatus: words }) =>
      fill(
        pageStatus,
        words && h("p", { class: "page-status" }, h("strong", {}, "Page"), h("span", { dir: "auto" }, words)),
      ),
  );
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
  return h("div", { class: "toasts" }, element, pageStatus);
}

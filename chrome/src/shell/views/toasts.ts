import type { App } from "../../app.ts";
import { button, type Child, h } from "../../core/dom.ts";

/** A short confirmation that goes away by itself, over the status line that the page may set. */
export function toasts({ notices, pageCalls }: App): HTMLElement {
  function toast(): Child {
    const { text, undo } = notices.toast.value ?? {};
    return text && h("p", { class: "toast" }, text, undo && button("undo", () => notices.undo(), "Undo"));
  }

  function pageStatus(): Child {
    const words = pageCalls.status.value;
    if (!words) return undefined;
    return h("p", { class: "page-status" }, h("strong", {}, "Page"), h("span", { dir: "auto" }, words));
  }

  return h("div", { class: "toasts" }, h("div", { role: "status" }, toast), h("div", { role: "status" }, pageStatus));
}

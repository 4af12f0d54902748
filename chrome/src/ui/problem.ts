import { h } from "../core/dom.ts";

/** The line beside a form that says what is wrong. It takes no room while nothing is. */
export function problemLine(problem: () => string | undefined): HTMLElement {
  return h("p", { class: "problem", role: "alert" }, () => problem() ?? "");
}

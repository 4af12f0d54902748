import { h } from "../core/dom.ts";
import type { Words } from "../protocol.ts";

/** Words before and after, in one passage. */
export function wordDiff(words: Words[]): HTMLElement {
  const parts = words.flatMap(({ kind, text }) => {
    if (kind === "kept") return [text];
    return [text.startsWith(" ") && " ", h(kind === "added" ? "ins" : "del", {}, text.trimStart())];
  });
  return h("span", { class: "diff", dir: "auto" }, ...parts);
}

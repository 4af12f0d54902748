import { type Child, h } from "../../core/dom.ts";
import type { Change, CodeLine, Detail, Difference } from "../../protocol.ts";
import { wordDiff } from "../../ui/word-diff.ts";
import { phrasesOf } from "../entries.ts";

/** What differs in one entry: its words, its properties and its lines. */
export function difference({ name, words, details, lines }: Change | Difference): Child[] {
  return [
    words?.length ? h("p", {}, wordDiff(words)) : undefined,
    ...(details ?? []).map(detailLine),
    lines?.length ? lineDiff(name, lines) : undefined,
  ];
}

function detailLine(detail: Detail): HTMLElement {
  const parts = phrasesOf(detail).map(({ kind, text }) => {
    if (kind === "kept") return text;
    return h(kind === "added" ? "ins" : "del", { dir: "auto" }, text);
  });
  return h("p", { class: "detail" }, ...parts);
}

/** It scrolls sideways, so the keyboard must be able to reach it. */
function lineDiff(name: string, lines: CodeLine[]): HTMLElement {
  const attributes = { class: "code", role: "group", "aria-label": `Lines of ${name}`, tabindex: "0" };
  return h("div", attributes, h("div", {}, ...lines.map(codeLine)));
}

function codeLine({ kind, number, text }: CodeLine): HTMLElement {
  const gutter = h("span", { class: "gutter", "aria-hidden": "true" }, number ? String(number) : "");
  const tag = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
  return h("div", { class: `code-line ${kind}` }, gutter, h(tag, {}, kind === "skipped" ? "⋯" : text));
}

import type { Anchor, Placement, Words } from "../../../sdk/src/protocol/index.ts";
import type { State } from "../store/state.ts";
import { type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";

const lostBecause: Partial<Record<Placement["status"], string>> = {
  gone: "This has changed or left the page. The agent still gets the quote.",
  ambiguous: "This now matches several places. The agent still gets the quote.",
};

/** Says what a note is about: its target's name, its words, and whether it is still there. */
export function anchorLine(anchor: Anchor, { entryPage }: State, placement: Placement | undefined): Child[] {
  const lost = placement && lostBecause[placement.status];
  const label = [anchor.page !== entryPage && anchor.page, anchor.label || "On the page"].filter(Boolean).join(" · ");
  return [
    h("span", { class: "anchor-label", title: anchor.selector || undefined }, label),
    placement?.words
      ? wordDiff(placement.words)
      : anchor.quote && h("span", { class: "anchor-quote", dir: "auto" }, anchor.quote),
    lost && h("span", { class: "anchor-lost" }, icon("warning"), lost),
  ];
}

/** Words before and after, in one passage. */
export function wordDiff(words: Words[]): HTMLElement {
  const parts = words.flatMap(({ kind, text }) =>
    kind === "kept" ? [text] : [text.startsWith(" ") && " ", h(kind === "added" ? "ins" : "del", {}, text.trimStart())],
  );
  return h("span", { class: "diff", dir: "auto" }, ...parts);
}

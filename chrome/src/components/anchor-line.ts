import type { Anchor, Placement } from "../../../sdk/src/protocol/index.ts";
import { type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";

const lostBecause: Partial<Record<Placement["status"], string>> = {
  gone: "This has changed or left the page. The agent still gets the quote.",
  ambiguous: "This now matches several places. The agent still gets the quote.",
};

/** Says what a note is about: its target's name, its words, and whether it is still there. */
export function anchorLine(anchor: Anchor, placement: Placement | undefined): Child[] {
  const lost = placement && lostBecause[placement.status];
  return [
    h("span", { class: "anchor-label", title: anchor.selector || undefined }, anchor.label || "On the page"),
    anchor.quote && h("span", { class: "anchor-quote", dir: "auto" }, anchor.quote),
    lost && h("span", { class: "anchor-lost" }, icon("warning"), lost),
  ];
}

// How a note's target is named, and what can be done when it is lost.
import type { App } from "../../app.ts";
import { button, type Child, h } from "../../core/dom.ts";
import { isFound, type TargetState } from "../../marks/placements.ts";
import type { Anchor, PlacementStatus } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";
import { wordDiff } from "../../ui/word-diff.ts";
import type { ShownNote } from "../note.ts";

const lostBecause: Partial<Record<PlacementStatus, string>> = {
  gone: "This has changed or left the page. The agent still gets the quote.",
  ambiguous: "This now matches several places. The agent still gets the quote.",
};

/** Says what an anchor is on: its name, its words, and whether it is still there. */
export function anchorLine({ review }: App, anchor: Anchor, target?: TargetState): Child[] {
  const name = anchor.label || "On the page";
  const isElsewhere = anchor.page && anchor.page !== review.entryPage.value;
  const label = isElsewhere ? `${anchor.page} · ${name}` : name;
  // Without this, the file's own change would pass for the person's suggestion.
  const remark = target?.words && h("span", { class: "anchor-remark" }, " · changed in the file");
  const lost = target && lostBecause[target.status];
  return [
    h("span", { class: "anchor-label", title: anchor.selector || undefined }, label, remark),
    target?.words ? wordDiff(target.words) : anchor.quote && quote(anchor.quote),
    lost && h("span", { class: "anchor-lost" }, icon("warning"), lost),
  ];
}

/** Says what a note is about. A suggestion shows its old words by itself, and an answer its fields, so no quote. */
export function targetLine(app: App, { anchor, old, input }: ShownNote, target?: TargetState): Child[] {
  if (input?.question) return [h("span", { class: "anchor-label" }, "Answer"), quote(input.text)];
  if (input?.issues) return [h("span", { class: "anchor-label" }, "Layout issues")];
  if (!anchor) return [];
  if (old !== undefined || input) return anchorLine(app, { ...anchor, quote: "" });
  return anchorLine(app, anchor, target);
}

export function reattachButton(app: App, note: ShownNote, target: TargetState | undefined): Child {
  if (!target || isFound(target) || note.applied || note.input) return undefined;
  return button("link", () => beginReattaching(app, note), "Re-attach");
}

export function beginReattaching({ panel, modes, writing }: App, note: ShownNote): void {
  writing.reattachOnPick(note.prompt_id);
  modes.choose("annotate");
  panel.showBesidePage();
}

function quote(words: string | undefined): HTMLElement {
  return h("span", { class: "anchor-quote", dir: "auto" }, words);
}

import type { App } from "../../app.ts";
import { classes, h } from "../../core/dom.ts";
import { box } from "../../marks/views/box.ts";
import type { Change, ChangeOutline, Cut } from "../../protocol.ts";

/** A rule that styles more elements than this is marked only while it is selected, or it would drown the rest. */
const fewStyled = 12;

/** Draws the entries of Changes over the page. */
export function changeMarks({ changes }: App): HTMLElement {
  return h("div", { class: "change-marks", "aria-hidden": "true" }, () =>
    changes.outlines.value.flatMap((outline) => {
      const change = changes.byId.value.get(outline.id);
      return change ? marksOf(change, outline, changes.selected.value === outline.id) : [];
    }),
  );
}

function marksOf(change: Change, outline: ChangeOutline, isSelected: boolean): HTMLElement[] {
  const { boxes, styled, styledCount, gap, inserted, cuts } = outline;
  const look = (...names: (string | false)[]) => classes(...names, isSelected && "selected");
  const isOnlyReworded = inserted.length + cuts.length > 0 && !change.details?.length;
  const shownStyled = isSelected || styledCount <= fewStyled ? styled : [];
  return [
    ...boxes.map((part) => box(part, look("differs", change.kind, isOnlyReworded && "reworded"))),
    ...shownStyled.map((part) => box(part, look("differs styled"))),
    ...(gap ? [box(gap, look("gap", gap.width === 0 && "upright"))] : []),
    ...inserted.map((part) => box(part, "inserted")),
    ...cuts.flatMap((cut) => cutMarks(cut, change.edits?.[cut.edit]?.removed ?? "")),
  ];
}

function cutMarks({ caret, label }: Cut, words: string): HTMLElement[] {
  if (!label) return [box(caret, "cut")];
  const struck = box(label, "cut-words");
  struck.append(h("del", { dir: "auto" }, words));
  const foot = caret.y + caret.height;
  const isOnSameLine = label.y < foot && label.y + label.height > caret.y + 1;
  if (!isOnSameLine) return [box(caret, "cut"), struck];
  // A dotted line runs under the words, from the caret to a label in the margin.
  const end = label.x > caret.x ? label.x : label.x + label.width;
  const leader = { x: Math.min(caret.x, end), y: foot + 2, width: Math.abs(end - caret.x), height: 0 };
  return [box(caret, "cut"), box(leader, "leader"), struck];
}

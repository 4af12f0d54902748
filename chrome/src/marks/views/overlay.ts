import type { App } from "../../app.ts";
import { changeMarks } from "../../changes/views/marks.ts";
import { button, h, setText } from "../../core/dom.ts";
import type { Outline } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";
import { box } from "./box.ts";
import { pinLayer } from "./pins.ts";

/** A hovered element's name goes inside it when there is less room than this above it. */
const nameHeight = 26;
const flashDuration = 2200;

/** Draws outlines over the frame. It takes no pointer events, except on pins and on the offer to note a selection. */
export function overlay(app: App): HTMLElement {
  const { outlines } = app;
  const marks = () => {
    const inView = [...outlines.byMark.value].filter(([, { parts }]) => parts.length > 0);
    return inView.flatMap(([id, outline]) => boxes(outline, styleOf(app, id)));
  };
  const spoken = h("div", { class: "visually-hidden", "aria-live": "polite" });
  outlines.hover.subscribe((hover) => hover?.spoken && setText(spoken, hover.spoken));

  const element = h("div", { class: "overlay" });
  element.append(
    changeMarks(app),
    h("div", { "aria-hidden": "true" }, marks),
    flash(app),
    h("div", { "aria-hidden": "true" }, () => hoverBoxes(app)),
    pinLayer(app),
    noteOffer(app, element),
    spoken,
  );
  return element;
}

/** Lights up, for a moment, the mark that the person asked to see. */
function flash(app: App): HTMLElement {
  const { spotlight, outlines } = app;
  const element = h("div", { class: "flash", "aria-hidden": "true" }, () => {
    const id = spotlight.revealed.value ?? "";
    const outline = outlines.byMark.value.get(id);
    return outline ? boxes(outline, `active ${shapeOf(app, id)}`) : [];
  });
  spotlight.reveals.listen(() => element.animate({ opacity: [1, 1, 0], offset: [0, 0.75, 1] }, flashDuration));
  return element;
}

function hoverBoxes({ outlines }: App): HTMLElement[] {
  const hover = outlines.hover.value;
  if (!hover) return [];
  const drawn = boxes(hover.outline, "hover block");
  const top = hover.outline.parts[0]?.y ?? 0;
  drawn[0]?.append(h("span", { class: top < nameHeight ? "name inside" : "name" }, hover.name));
  return drawn;
}

/** The button under selected words. */
function noteOffer({ artifact, outlines }: App, area: HTMLElement): HTMLElement {
  const offer = button(
    // Taking the focus would drop the selection on touch screens.
    { class: "button primary offer", onpointerdown: (event) => event.preventDefault() },
    () => artifact.send("pickSelection", null),
    icon("annotate"),
    "Add note",
    h("kbd", { "aria-hidden": "true" }, "↵"),
  );
  const within = (value: number, limit: number) => `${Math.max(8, Math.min(value, limit - 8))}px`;
  outlines.selection.subscribe((selection) => {
    const last = selection?.parts.at(-1);
    offer.hidden = !last;
    if (!last) return;
    offer.style.left = within(last.x + last.width - offer.offsetWidth / 2, area.clientWidth - offer.offsetWidth);
    offer.style.top = within(last.y + last.height + 18, area.clientHeight - offer.offsetHeight);
  });
  return offer;
}

function shapeOf({ notes, writing }: App, id: string): "words" | "block" {
  const card = writing.card.value;
  const anchor = card?.promptId === id ? card.anchor : notes.get(id)?.anchor;
  return anchor?.kind === "text" ? "words" : "block";
}

/** The classes of a mark's boxes, or undefined if it has none. */
function styleOf(app: App, id: string): string | undefined {
  const { notes, pins, spotlight, writing } = app;
  const shape = shapeOf(app, id);
  const pin = pins.byMark.value.get(id);
  const isSelected = spotlight.selected.value === (pin?.root.prompt_id ?? id);
  if (writing.isOpen(id) || isSelected || spotlight.previewed.value === id) return `active ${shape}`;
  const note = notes.get(id);
  if (note && note.state !== "sent") return `unsent ${shape}`;
  // A sent note has its pin, and words keep their underline too.
  return shape === "words" && pin ? "words" : undefined;
}

function boxes(outline: Outline, style: string | undefined): HTMLElement[] {
  return style ? outline.parts.map((part) => box(part, style)) : [];
}

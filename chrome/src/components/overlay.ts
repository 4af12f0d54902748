import type { Outline, Rect } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { notesOf } from "../store/notes.ts";
import type { State } from "../store/state.ts";
import { pinsOf } from "../store/threads.ts";
import { button, fill, h, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { pins } from "./pins.ts";

/** Draws outlines over the frame. It takes no pointer events, except on the offer to note a selection. */
export function overlay(app: App): HTMLElement {
  const { store, artifact } = app;
  const marks = h("div", { "aria-hidden": "true" });
  const hover = h("div", { "aria-hidden": "true" });
  const flash = h("div", { class: "flash", "aria-hidden": "true" });
  const spoken = h("div", { class: "visually-hidden", "aria-live": "polite" });
  const offer = button(
    "button primary offer",
    () => artifact.send("pickSelection", null),
    icon("annotate"),
    "Add note",
  );
  offer.append(h("kbd", { "aria-hidden": "true" }, "↵"));
  // Taking the focus would drop the selection on touch screens.
  offer.addEventListener("pointerdown", (event) => event.preventDefault());
  const element = h("div", { class: "overlay" }, marks, flash, hover, pins(app), offer, spoken);

  store.watch(
    (state) => [state.outlines, state.card, state.editor, state.revealed, state.selected, notesOf(state)],
    (state) => {
      fill(marks, ...[...state.outlines].flatMap(([id, outline]) => boxes(outline, styleOf(state, id))));
      const id = state.revealed?.promptId ?? "";
      const revealed = state.outlines.get(id);
      fill(flash, ...(revealed ? boxes(revealed, `active ${shapeOf(state, id)}`) : []));
    },
  );
  store.watch(
    (state) => [state.revealed],
    ({ revealed }) => revealed && flash.animate({ opacity: [1, 1, 0], offset: [0, 0.75, 1] }, 2200),
  );
  store.watch(
    (state) => [state.hover],
    ({ hover: over }) => {
      const drawn = over ? boxes(over.outline, "hover block") : [];
      const top = over?.outline.parts[0]?.y ?? 0;
      drawn[0]?.append(h("span", { class: top < 26 ? "name inside" : "name" }, over?.name));
      fill(hover, ...drawn);
      if (over?.spoken) setText(spoken, over.spoken);
    },
  );
  store.watch(
    (state) => [state.selection],
    ({ selection }) => {
      const last = selection?.parts.at(-1);
      offer.hidden = !last;
      if (!last) return;
      const within = (value: number, limit: number) => `${Math.max(8, Math.min(value, limit - 8))}px`;
      offer.style.left = within(last.x + last.width - offer.offsetWidth / 2, element.clientWidth - offer.offsetWidth);
      offer.style.top = within(last.y + last.height + 18, element.clientHeight - offer.offsetHeight);
    },
  );
  return element;
}

function shapeOf(state: State, id: string): string {
  const anchor = state.card?.promptId === id ? state.card.anchor : notesOf(state).get(id)?.anchor;
  return anchor?.kind === "text" ? "words" : "block";
}

function styleOf(state: State, id: string): string | undefined {
  const change = /^change:(\d+)$/.exec(id);
  if (change) return `change ${state.changes?.blocks[Number(change[1])]?.kind}`;
  if ([state.card, state.editor, state.selected].some((open) => open?.promptId === id))
    return `active ${shapeOf(state, id)}`;
  const note = notesOf(state).get(id);
  if (note && note.state !== "sent") return `unsent ${shapeOf(state, id)}`;
  // A sent note has its pin, and words keep their highlight too.
  return shapeOf(state, id) === "words" && pinsOf(state).some((pin) => pin.note === note) ? "words" : undefined;
}

function boxes(outline: Outline, style: string | undefined): HTMLElement[] {
  return style ? outline.parts.map((part) => box(part, style)) : [];
}

function box({ x, y, width, height }: Rect, style: string): HTMLElement {
  const element = h("div", { class: `mark ${style}` });
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

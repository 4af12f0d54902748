// What a pin says of its notes: by its look, by its name, and in the box that opens beside it.
import type { App } from "../../app.ts";
import { button, type Child, classes, h } from "../../core/dom.ts";
import { intentLabels } from "../../notes/kinds.ts";
import { noteWords } from "../../notes/views/note-words.ts";
import { statusLabel } from "../../notes/views/receipts.ts";
import type { Group } from "../../protocol.ts";
import type { Pin } from "../pins.ts";

interface Options {
  id: string;
  beside: HTMLElement;
  /** The box stays inside this. */
  area: HTMLElement;
  /** With this the notes are buttons. Without it the box is a tooltip. */
  choose: false | ((pin: Pin) => void);
}

const gap = 8;
const maxInTooltip = 4;
/** From the most pressing to the least. */
const groups: Group[] = ["needs_you", "queued", "agent", "others"];

/** The classes of a pin. One that stands for several notes looks like the most pressing of them. */
export function lookOf(pins: Pin[]): string {
  const group = groups.find((each) => pins.some((pin) => pin.group === each));
  return classes(`in-${group}`, pins.some(({ isBlocking }) => isBlocking) && "blocking");
}

export function nameOf(pin: Pin): string {
  return [`Note ${pin.number}`, statusOf(pin), pin.isBlocking && "blocking"].filter(Boolean).join(", ");
}

export function pinNotes({ spotlight }: App, pins: Pin[], { id, beside, area, choose }: Options): HTMLElement {
  function row(pin: Pin): HTMLElement {
    if (!choose) return h("div", { class: "pin-note" }, ...summaryOf(pin));
    const preview = () => spotlight.preview(pin.note.prompt_id);
    const attributes = {
      class: "pin-note",
      onpointerenter: preview,
      onfocus: preview,
      // Safari would take the focus from the pin without giving it to this, which closes the list before the click.
      onmousedown: (event: Event) => event.preventDefault(),
    };
    return button(attributes, () => choose(pin), ...summaryOf(pin));
  }

  const shown = choose ? pins : pins.slice(0, maxInTooltip);
  const element = h(
    "div",
    { id, class: "pin-notes", role: choose ? "group" : "tooltip", "aria-label": Boolean(choose) && "Notes here" },
    ...shown.map(row),
    shown.length < pins.length && h("p", { class: "pin-more" }, `and ${pins.length - shown.length} more`),
  );
  // It has a size only once it is on the page.
  queueMicrotask(() => keepInside(element, beside.getBoundingClientRect(), area.getBoundingClientRect()));
  return element;
}

function summaryOf(pin: Pin): Child[] {
  const { root, number, isBlocking } = pin;
  // A note with no words has its kind in their place.
  const kind = root.prompt && root.intent && intentLabels[root.intent];
  const facts = [root.author, kind, isBlocking && "Blocking", statusOf(pin)];
  return [
    h("span", { class: `pin-number ${lookOf([pin])}` }, String(number)),
    h(
      "div",
      { class: "pin-summary" },
      h("div", { class: "pin-words" }, ...noteWords(root)),
      h("p", { class: "pin-facts" }, facts.filter(Boolean).join(" · ")),
    ),
  ];
}

function statusOf({ group, note }: Pin): string {
  return group === "queued" ? "Queued" : statusLabel(note.status);
}

/** Under the pin if there is room, and else over it. */
function keepInside(element: HTMLElement, pin: DOMRect, area: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = element;
  const x = Math.max(area.left + gap, Math.min(pin.left, area.right - gap - width));
  const fitsUnder = pin.bottom + gap + height <= area.bottom - gap;
  const y = fitsUnder ? pin.bottom + gap : Math.max(area.top + gap, pin.top - gap - height);
  element.style.left = `${x - pin.left}px`;
  element.style.top = `${y - pin.top}px`;
}

import type { App } from "../../app.ts";
import { button, classes, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { action, effect, type ReadonlySignal } from "../../core/signals.ts";
import { progressOf, type ShownNote } from "../../notes/note.ts";
import type { Pin } from "../../notes/threads.ts";
import { type AnswerState, type Point, pinStep, type Rect } from "../../protocol.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { isFound } from "../placements.ts";

const size = 22;
/** An answer's pin says how far it has come, and so is wider. */
const answerWidth = 84;
const progressWords: Record<AnswerState, string> = {
  changed: "",
  queued: "Queued",
  sending: "Sending",
  sent: "Sent",
  seen: "Seen",
};

interface PlacedPin extends Omit<Pin, "note">, Point {
  progress: string;
}

/** A numbered pin at the corner of each queued or open note's target. */
export function pins(app: App): HTMLElement {
  const element = h("div", { class: "pins", role: "group", "aria-label": "Pins" });
  list(element, {
    items: () => placePins(app, element),
    key: ({ bubble }) => bubble,
    row: (pin) => pinButton(app, pin),
  });

  const step = action((by: number) => stepThroughPins(app, by));
  app.artifact.on("stepPin", step);
  addEventListener("keydown", (event) => {
    const by = pinStep(event);
    if (by && !(event.target instanceof HTMLTextAreaElement)) step(by);
  });
  return element;
}

function pinButton({ panel, spotlight }: App, pin: ReadonlySignal<PlacedPin>): HTMLElement {
  const { bubble } = pin.peek();
  const look = () => {
    const { kind, progress } = pin.value;
    return classes("pin number", kind, progress && "answer", spotlight.selected.value === bubble && "selected");
  };
  const name = () => {
    const { number, kind } = pin.value;
    return `Note ${number}, ${kind === "question" ? "with a question" : kind}`;
  };
  const text = () => {
    const { number, progress } = pin.value;
    return progress ? `${number} · ${progress}` : String(number);
  };
  const select = () => {
    spotlight.select(bubble);
    panel.closeDrawer();
    panel.setOpen(true);
  };
  const element = button({ class: look, "aria-label": name }, select, text);
  effect(() => {
    element.style.translate = `${pin.value.x}px ${pin.value.y}px`;
  });
  return element;
}

/** The pins whose targets are in view. One that would cover another moves to its left. */
function placePins({ threads, outlines }: App, area: HTMLElement): PlacedPin[] {
  const taken = new Set<string>();
  return threads.pins.value.flatMap(({ note, ...pin }) => {
    const part = outlines.byMark.value.get(note.prompt_id)?.parts[0];
    if (!part || part.y + part.height < 0 || part.y > area.clientHeight) return [];
    const progress = note.input ? progressWords[progressOf(note)] : "";
    const width = progress ? answerWidth : size;
    const corner = cornerOf(note, part);
    const rightmost = area.clientWidth - size - 16;
    let x = Math.round(Math.max(2, Math.min(corner.x, rightmost) - (width - size)));
    const y = Math.round(Math.max(2, corner.y));
    while (taken.has(`${x} ${y}`)) x -= width + 2;
    taken.add(`${x} ${y}`);
    return [{ ...pin, x, y, progress }];
  });
}

/** An element's pin keeps to its own corner, clear of the controls beside it. Words would be hidden by that. */
function cornerOf(note: ShownNote, part: Rect): Point {
  const right = part.x + part.width;
  const isOutside = note.anchor?.kind === "text" || (note.input && part.height < 3 * size);
  return isOutside ? { x: right - 2, y: part.y - (size - 2) } : { x: right - (size - 2), y: part.y - (size / 2 - 2) };
}

/** Goes through the pins in the order in which they stand on the page. */
function stepThroughPins({ panel, threads, spotlight, placements }: App, by: number): void {
  const found = threads.pins.value.flatMap((pin) => {
    const at = placements.byMark.value.get(pin.note.prompt_id);
    return at && isFound(at) ? [{ ...pin, at }] : [];
  });
  found.sort((a, b) => a.at.element - b.at.element || a.at.offset - b.at.offset);
  const current = found.findIndex((pin) => pin.bubble === spotlight.selected.value);
  const isBackFromNone = current < 0 && by < 0;
  const next = found.at(isBackFromNone ? -1 : (current + by) % found.length);
  if (!next) return;
  spotlight.revealNote(next.note);
  spotlight.select(next.bubble);
  panel.closeDrawer();
  if (!narrowScreen.matches) panel.setOpen(true);
}

import type { App } from "../../app.ts";
import { field, stable } from "../../core/derive.ts";
import { button, classes, h } from "../../core/dom.ts";
import { list } from "../../core/list.ts";
import { action, computed, effect, onCleanup, type ReadonlySignal, signal } from "../../core/signals.ts";
import { DotSize, PinSize, pinStep } from "../../protocol.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { type Gathering, gather } from "../gather.ts";
import type { Pin } from "../pins.ts";
import { isFound } from "../placements.ts";
import { lookOf, nameOf, pinNotes } from "./pin-notes.ts";

/** A finger needs twice the size of a pin, so pins gather sooner on a touch screen. */
const touchScreen = matchMedia("(pointer: coarse)");
const touchGap = PinSize;

/** The pins that are on the screen. Those that stand close together are drawn as one, which opens out. */
export function pinLayer(app: App): HTMLElement {
  const element = h("div", { class: "pins", role: "group", "aria-label": "Pins" });
  list(element, {
    items: () => gatherings(app),
    key: ({ members }) => members[0].id,
    row: (gathering) => pinAt(app, gathering, element),
  });

  const step = action((by: number) => stepThroughPins(app, by));
  app.artifact.on("stepPin", step);
  addEventListener("keydown", (event) => {
    const by = pinStep(event);
    const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (by && !isTyping) step(by);
  });
  return element;
}

/** These change at every step of a scroll, so they hold only ids and places. */
function gatherings({ pins, outlines }: App): Gathering<{ id: string }>[] {
  const spots = [...outlines.spots.value].map(([id, spot]) => ({ id, spot }));
  const placed = spots.filter(({ id }) => pins.byMark.value.has(id));
  return gather(placed, touchScreen.matches ? touchGap : 0);
}

function pinAt(app: App, gathering: ReadonlySignal<Gathering<{ id: string }>>, area: HTMLElement): HTMLElement {
  const { pins, spotlight } = app;
  const spot = field(gathering, "spot");
  const ids = stable(() => gathering.value.members.map(({ id }) => id));
  const members = computed(() => ids.value.flatMap((id) => pins.byMark.value.get(id) ?? []));
  const only = computed(() => (members.value.length === 1 ? members.value[0] : undefined));
  const isPeeked = signal(false);
  const isOpen = signal(false);

  function peek(isOn: boolean): void {
    isPeeked.value = isOn;
    if (isOn) spotlight.preview(only.value?.note.prompt_id);
    else endPreview();
  }

  function endPreview(): void {
    if (ids.peek().includes(spotlight.previewed.peek() ?? "")) spotlight.preview(undefined);
  }

  function close(): void {
    isOpen.value = false;
    peek(false);
  }

  function choose(pin: Pin): void {
    element.focus({ preventScroll: true });
    close();
    openThread(app, pin);
  }

  function press(): void {
    if (only.value) choose(only.value);
    else isOpen.value = true;
  }

  function closeOnEscape(event: Event): void {
    if (!(event instanceof KeyboardEvent) || event.key !== "Escape") return;
    element.focus({ preventScroll: true });
    close();
  }

  function closeOnLeaving(event: Event): void {
    const next = event instanceof FocusEvent ? event.relatedTarget : null;
    if (!(next instanceof Node && place.contains(next))) close();
  }

  function look(): string {
    const isSelected = members.value.some(({ root }) => root.prompt_id === spotlight.selected.value);
    const shape = only.value ? only.value.progress && "answer" : "gathered";
    return classes(
      "pin",
      lookOf(members.value),
      shape,
      spot.value.height === DotSize && "dot",
      isSelected && "selected",
    );
  }

  function text(): string {
    if (!only.value) return `×${members.value.length}`;
    const { number, progress } = only.value;
    return progress ? `${number} · ${progress}` : String(number);
  }

  const notesId = `pin-notes-${gathering.peek().members[0].id}`;
  const attributes = {
    class: look,
    "aria-label": () => (only.value ? nameOf(only.value) : `${members.value.length} notes`),
    "aria-expanded": () => !only.value && String(isOpen.value),
    "aria-describedby": () => isPeeked.value && !isOpen.value && notesId,
    onpointerenter: (event: Event) => event instanceof PointerEvent && peek(event.pointerType !== "touch"),
    onpointerleave: () => peek(false),
    onfocus: () => element.matches(":focus-visible") && peek(true),
  };
  const element: HTMLElement = button(attributes, press, text);
  // Safari gives a clicked button no focus, and the focus is what keeps the list open.
  element.addEventListener("click", () => isOpen.peek() && element.focus({ preventScroll: true }));
  const notes = () => {
    if (!isPeeked.value && !isOpen.value) return undefined;
    return pinNotes(app, members.value, { id: notesId, beside: element, area, choose: isOpen.value && choose });
  };
  const place: HTMLElement = h(
    "div",
    { class: "pin-place", onkeydown: closeOnEscape, onfocusout: closeOnLeaving },
    element,
    h("div", {}, notes),
  );
  effect(() => {
    place.style.translate = `${Math.round(spot.value.x)}px ${Math.round(spot.value.y)}px`;
  });
  onCleanup(endPreview);
  return place;
}

function openThread({ panel, spotlight }: App, { root }: Pin): void {
  spotlight.select(root.prompt_id);
  panel.closeDrawer();
  panel.setOpen(true);
}

/** Goes through the pins in the order in which they stand on the page. */
function stepThroughPins({ panel, pins, spotlight, placements }: App, by: number): void {
  const found = [...pins.byMark.value].flatMap(([id, pin]) => {
    const at = placements.byMark.value.get(id);
    return at && isFound(at) ? [{ ...pin, at }] : [];
  });
  found.sort((a, b) => a.at.element - b.at.element || a.at.offset - b.at.offset);
  const current = found.findIndex(({ root }) => root.prompt_id === spotlight.selected.value);
  const isBackFromNone = current < 0 && by < 0;
  const next = found.at(isBackFromNone ? -1 : (current + by) % found.length);
  if (!next) return;
  spotlight.revealNote(next.note);
  spotlight.select(next.root.prompt_id);
  panel.closeDrawer();
  if (!narrowScreen.matches) panel.setOpen(true);
}

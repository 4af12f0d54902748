// Lays a whiteboard's frame over each Mermaid diagram. The frames stand outside the body, so the
// page's own nodes stay as they are, and a diagram whose frame cannot load is simply left showing.
import { onMovement, outlineOf } from "./mark/geometry.ts";
import { elementNumbered, parentOf } from "./positions.ts";
import type { BoardLayout, FromPage, Sender } from "./protocol/index.ts";

interface Slot {
  number: number;
  frame?: HTMLIFrameElement;
  layout?: BoardLayout;
  /** Gives the diagram the board's size, as a style attribute would without being one. */
  sizing?: Animation;
}

const leastHeight = 200;
/** Room for the buttons that decks keep at the foot of the screen. */
const slideControls = 64;

export interface Boards {
  /** Takes the numbers of the elements that are to be whiteboards. */
  set(elements: number[]): void;
  resize(slot: number, layout: BoardLayout): void;
  diagramIn(slot: number): Element | undefined;
}

/** The path of the frame, under the token that the page has. */
export const boardFrame = () => `/whiteboard/frame/${location.pathname.split("/")[2]}`;

export function layBoards(send: Sender<FromPage>): Boards {
  const slots = new Map<Element, Slot>();
  const host = document.createElement("lavish-boards");
  const root = host.attachShadow({ mode: "open" });
  host.setAttribute("data-lavish-ui", "");
  host.style.cssText = "all: initial";
  let lastNumber = 0;

  // The whiteboard is large, so a diagram gets its frame only as it comes near the screen.
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const slot = slots.get(target);
        if (slot && isIntersecting) slot.frame ??= root.appendChild(makeFrame(target, slot.number));
      }
      placeAll();
    },
    { rootMargin: "200px" },
  );
  const resizes = new ResizeObserver(placeAll);

  function placeAll(): void {
    for (const [diagram, slot] of slots) place(diagram, slot);
  }
  onMovement(placeAll);

  const diagramIn = (number: number) => [...slots].find(([, slot]) => slot.number === number)?.[0];
  return {
    diagramIn,
    set(numbers) {
      // Nothing can be laid over a modal dialog or a popover.
      const wanted = new Map(
        numbers
          .map((number) => [elementNumbered(number), number] as const)
          .filter(([each]) => each?.isConnected && !each.closest("dialog, [popover]")),
      );
      for (const [diagram, { frame, sizing }] of slots) {
        if (wanted.has(diagram)) continue;
        frame?.remove();
        sizing?.cancel();
        slots.delete(diagram);
      }
      for (const diagram of wanted.keys()) {
        if (!diagram || slots.has(diagram)) continue;
        const slot = { number: ++lastNumber };
        slots.set(diagram, slot);
        hold(diagram, slot, { maxWidth: "100%", overflowX: "auto" });
        for (const observer of [nearing, resizes]) observer.observe(diagram);
      }
      if (slots.size > 0 && !host.isConnected) document.documentElement.append(host);
      send(
        "boardSlots",
        [...slots].map(([diagram, { number }]) => ({ slot: number, element: wanted.get(diagram) ?? 0 })),
      );
      placeAll();
    },
    resize(number, layout) {
      const diagram = diagramIn(number);
      const slot = diagram && slots.get(diagram);
      if (!slot) return;
      slot.layout = layout;
      fill(diagram, slot, layout.height);
      const lost = overhangOf(diagram);
      if (lost > 0) fill(diagram, slot, Math.max(layout.height - lost, leastHeight));
      placeAll();
    },
  };
}

function hold(diagram: Element, slot: Slot, styles: Keyframe): void {
  slot.sizing?.cancel();
  slot.sizing = diagram.animate([styles, styles], { fill: "forwards" });
  slot.sizing.persist();
}

function fill(diagram: Element, slot: Slot, height: number): void {
  hold(diagram, slot, {
    height: `${height}px`,
    minHeight: "0",
    maxHeight: "none",
    width: "100%",
    boxSizing: "border-box",
    overflow: "clip",
    clipPath: "inset(50%)",
  });
}

/** How much too tall a diagram is for a slide, or another box that cuts what does not fit. */
function overhangOf(diagram: Element): number {
  const { bottom } = diagram.getBoundingClientRect();
  for (let at = parentOf(diagram); at; at = parentOf(at)) {
    const { overflowY } = getComputedStyle(at);
    if (overflowY === "auto" || overflowY === "scroll") break;
    const edge = at.matches("html, body") ? innerHeight : at.getBoundingClientRect().bottom;
    if (overflowY !== "visible" && bottom > edge + 1) return bottom - edge + slideControls;
  }
  return 0;
}

function makeFrame(diagram: Element, slot: number): HTMLIFrameElement {
  const frame = document.createElement("iframe");
  // Light text means a dark page, whatever the system's scheme is.
  const isDark = Number(/[\d.]+, ([\d.]+)/.exec(getComputedStyle(diagram).color)?.[1]) > 150;
  frame.title = "Whiteboard";
  frame.src = new URL(`${boardFrame()}#slot=${slot}${isDark ? "&dark" : ""}`, location.href).href;
  return frame;
}

function place(diagram: Element, { frame, layout }: Slot): void {
  if (!frame) return;
  const plain = "box-sizing: border-box; margin: 0; padding: 0;";
  if (layout?.full) {
    frame.style.cssText = `${plain} position: fixed; inset: 0; width: 100%; height: 100%; border: 0; z-index: 2147483647`;
    return;
  }
  const {
    box,
    parts: [shown],
  } = outlineOf(diagram);
  const isShown = layout && shown && diagram.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const cuts = shown
    ? [
        shown.y - box.y,
        box.x + box.width - shown.x - shown.width,
        box.y + box.height - shown.y - shown.height,
        shown.x - box.x,
      ]
    : [0];
  // A frame that is out of sight is not drawn at all, so until it is ready it is only clear.
  frame.style.cssText = `${plain} position: absolute; left: ${isShown || !layout ? box.x + scrollX : 0}px; top: ${isShown || !layout ? box.y + scrollY : 0}px;
    width: ${box.width}px; height: ${box.height}px; z-index: ${stackOf(diagram)}; border: 1px solid #8884; border-radius: 12px;
    clip-path: inset(${cuts.join("px ")}px); ${isShown ? "" : "opacity: 0; pointer-events: none"}`;
  frame.inert = !isShown;
}

/** The frame must rise as high as the outermost box that holds its diagram. */
function stackOf(diagram: Element): string {
  let stack = "auto";
  for (let at: Element | null = diagram; at; at = parentOf(at)) {
    const { zIndex } = getComputedStyle(at);
    if (zIndex !== "auto") stack = zIndex;
  }
  return stack;
}

// Lays a whiteboard's frame over each Mermaid diagram. The frames stand outside the body, so the
// page's own nodes stay as they are, and a diagram whose frame cannot load is simply left showing.

import { parentOf } from "../../core/dom/tree.ts";
import type { Feature } from "../../core/feature.ts";
import { elementNumbered } from "../../core/locate/positions.ts";
import { onMovement, outlineOf } from "../../core/mark/geometry.ts";
import { overlaid } from "../../core/mark/ink.ts";
import type { BoardLayout, FromPage, Sender } from "../../protocol/index.ts";

interface Slot {
  number: number;
  frame?: HTMLIFrameElement;
  layout?: BoardLayout;
  /** Gives the diagram the board's size, as a style attribute would without being one. */
  sizing?: Animation;
}

const minHeight = 200;
/** In less than this, the tools leave no room to draw. */
const minEditingHeight = 400;
/** Room for the buttons that decks keep at the foot of the screen. */
const slideControls = 64;

export interface BoardsNeeds {
  /** Opens a note on a diagram. */
  pick(diagram: Element): void;
}

export interface Boards extends Feature<"boards" | "boardLayout" | "pickBoard" | "wakeBoard"> {
  hasDiagrams(): boolean;
  framePath(): string;
}

/** The path of the frame, under the token that the page has. */
const framePath = () => `/whiteboard/frame/${location.pathname.split("/")[2]}`;

export function startBoards(send: Sender<FromPage>, needs: BoardsNeeds): Boards {
  const slots = new Map<Element, Slot>();
  const host = document.createElement("lavish-boards");
  const root = host.attachShadow({ mode: "open" });
  host.setAttribute("data-lavish-ui", "");
  host.style.cssText = "all: initial";
  let lastNumber = 0;

  // The whiteboard is large, so a diagram gets its frame only as it comes near the screen.
  const nearScreen = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) wake(target);
      }
      placeAll();
    },
    { rootMargin: "200px" },
  );
  const resizes = new ResizeObserver(placeAll);

  function wake(diagram: Element): void {
    const slot = slots.get(diagram);
    if (slot) slot.frame ??= root.appendChild(makeFrame(diagram, slot.number));
  }

  function placeAll(): void {
    for (const [diagram, slot] of slots) place(diagram, slot);
  }
  onMovement(placeAll);

  const diagramIn = (number: number) => [...slots].find(([, slot]) => slot.number === number)?.[0];
  return {
    framePath,
    hasDiagrams: () => document.querySelector(".mermaid") !== null,
    handlers: {
      pickBoard(number) {
        const diagram = diagramIn(number);
        if (diagram) needs.pick(diagram);
      },
      wakeBoard(number) {
        const diagram = diagramIn(number);
        if (diagram) wake(diagram);
        placeAll();
      },
      boards(numbers) {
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
          overlaid.delete(diagram);
        }
        for (const diagram of wanted.keys()) {
          if (!diagram || slots.has(diagram)) continue;
          const slot = { number: ++lastNumber };
          slots.set(diagram, slot);
          applySizing(diagram, slot, { maxWidth: "100%", overflowX: "auto" });
          for (const observer of [nearScreen, resizes]) observer.observe(diagram);
        }
        if (slots.size > 0 && !host.isConnected) document.documentElement.append(host);
        send(
          "boardSlots",
          [...slots].map(([diagram, { number }]) => ({ slot: number, element: wanted.get(diagram) ?? 0 })),
        );
        placeAll();
      },
      boardLayout({ slot: number, ...layout }) {
        const diagram = diagramIn(number);
        const slot = diagram && slots.get(diagram);
        if (!slot) return;
        const isUnlockedByHand = layout.unlocked && !slot.layout?.unlocked && root.activeElement === slot.frame;
        slot.layout = layout;
        overlaid.add(diagram);
        // The tools are at a board's head and its buttons at its foot, and editing needs both on the screen.
        const room = layout.unlocked ? Math.max(innerHeight, minEditingHeight) : Number.POSITIVE_INFINITY;
        const height = Math.min(layout.height, room);
        fill(diagram, slot, height);
        const lost = overhangOf(diagram);
        if (lost > 0) fill(diagram, slot, Math.max(height - lost, minHeight));
        if (isUnlockedByHand) diagram.scrollIntoView({ block: "nearest", behavior: "instant" });
        placeAll();
      },
    },
  };
}

function applySizing(diagram: Element, slot: Slot, styles: Keyframe): void {
  slot.sizing?.cancel();
  slot.sizing = diagram.animate([styles, styles], { fill: "forwards" });
  slot.sizing.persist();
}

function fill(diagram: Element, slot: Slot, height: number): void {
  applySizing(diagram, slot, {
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
  frame.src = new URL(`${framePath()}#slot=${slot}${isDark ? "&dark" : ""}`, location.href).href;
  return frame;
}

function place(diagram: Element, { frame, layout }: Slot): void {
  if (!frame) return;
  const plain = "box-sizing: border-box; margin: 0; padding: 0;";
  if (layout?.full) {
    frame.style.cssText = `${plain} position: fixed; inset: 0; width: 100%; height: 100%; border: 0;
      z-index: 2147483647`;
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
  // Browsers do not draw a frame that is out of sight, so until it is ready it stays in place but transparent.
  const [left, top] = isShown || !layout ? [box.x + scrollX, box.y + scrollY] : [0, 0];
  frame.style.cssText = `${plain} position: absolute; left: ${left}px; top: ${top}px;
    width: ${box.width}px; height: ${box.height}px; z-index: ${zIndexOf(diagram)};
    border: 1px solid #8884; border-radius: 12px;
    clip-path: inset(${cuts.join("px ")}px); ${isShown ? "" : "opacity: 0; pointer-events: none"}`;
  frame.inert = !isShown;
}

/** The frame must rise as high as the outermost box that holds its diagram. */
function zIndexOf(diagram: Element): string {
  let stack = "auto";
  for (let at: Element | null = diagram; at; at = parentOf(at)) {
    const { zIndex } = getComputedStyle(at);
    if (zIndex !== "auto") stack = zIndex;
  }
  return stack;
}

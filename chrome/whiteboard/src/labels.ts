// Makes the words of a converted diagram easy to change.
import { mutateElement } from "@excalidraw/excalidraw";
import type { ExcalidrawElement, ExcalidrawLinearElement } from "@excalidraw/excalidraw/element/types";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { flushSync } from "react-dom";
import type { Kind } from "./mermaid.ts";
import { wholeId } from "./roles.ts";

/** Excalidraw keeps 5 pixels on each side of a label, and rounds. */
const padding = 12;
/** A longer word, such as an address, is broken. */
const widestWord = 320;
/** What a box that widens leaves between itself and the next. */
const leastGap = 16;

/** How much wider than its label's room each type of box is. */
const widthRatios: Record<string, number> = { rectangle: 1, ellipse: Math.SQRT2, diamond: 2 };

/** Lines break at spaces, and anywhere in these scripts. */
const breaks = /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/**
 * A class, an actor or a subgraph is a group, which a double click would only enter. With the words selected by
 * themselves first, it edits them. Returns what stops this.
 */
export function editOnDoubleClick(api: ExcalidrawImperativeAPI): () => void {
  let pressed: ExcalidrawElement | null = null;
  let isOpen = false;

  function select({ target }: MouseEvent): void {
    if (!(target instanceof HTMLCanvasElement) || !pressed?.groupIds[0]) return;
    if (pressed.type !== "text" && !pressed.boundElements?.some(({ type }) => type === "text")) return;
    const selectedElementIds = { [pressed.id]: true } as const;
    const appState = { selectedElementIds, selectedGroupIds: {}, editingGroupId: pressed.groupIds[0] };
    flushSync(() => api.updateScene({ appState }));
  }

  // The editor leaves the words selected apart from their group, and the next drag would tear them from it.
  const stopWatching = api.onChange((_, { editingTextElement }) => {
    const hasClosed = isOpen && !editingTextElement;
    isOpen = Boolean(editingTextElement && editingTextElement.groupIds.length > 0);
    if (hasClosed) api.updateScene({ appState: { selectedElementIds: {} } });
  });
  const stopHearing = api.onPointerDown((tool, { hit }) => {
    pressed = tool.type === "selection" ? hit.element : null;
  });
  addEventListener("dblclick", select, true);
  return () => {
    stopWatching();
    stopHearing();
    removeEventListener("dblclick", select, true);
  };
}

function longestWord({ value, style }: HTMLTextAreaElement): number {
  const ruler = document.createElement("canvas").getContext("2d");
  if (!ruler) return 0;
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const widths = value.split(breaks).map((word) => ruler.measureText(word).width);
  return widths.reduce((most, width) => (width > widestWord ? most : Math.max(most, width)), 0);
}

/** How far a box can grow on each side. To reach over another could change what a subgraph holds. */
function roomBeside(box: ExcalidrawElement, elements: readonly ExcalidrawElement[]): number {
  const level = elements.filter(
    ({ type, y, height }) => type in widthRatios && y < box.y + box.height && y + height > box.y,
  );
  const gaps = level.map(({ x, width }) => Math.max(x - box.x - box.width, box.x - x - width));
  return Math.min(...gaps.filter((gap) => gap > 0)) - leastGap;
}

const point = (x: number, y: number) => [x, y] as ExcalidrawLinearElement["points"][number];

/** Moves the ends that are tied to a box as its sides are about to move. */
function carryEnds(arrow: ExcalidrawLinearElement, box: ExcalidrawElement, growth: number): void {
  const last = arrow.points.length - 1;
  const points = arrow.points.map(([x, y], i) => {
    const tie = i === 0 ? arrow.startBinding : i === last ? arrow.endBinding : null;
    if (tie?.elementId !== box.id) return [x, y] as const;
    const side = (2 * (arrow.x + x - box.x)) / box.width - 1;
    return [x + growth * Math.max(-1, Math.min(side, 1)), y] as const;
  });
  // An arrow's points are measured from its first.
  const shift = points[0]?.[0] ?? 0;
  mutateElement(arrow, { x: arrow.x + shift, points: points.map(([x, y]) => point(x - shift, y)) });
}

/** A box, and the parts of its figure that span it, such as a class's dividers or the frame around a title. */
function spanning(box: ExcalidrawElement, elements: readonly ExcalidrawElement[], kind: Kind): ExcalidrawElement[] {
  const [group] = box.groupIds;
  return elements.filter((each) => {
    const isPart = wholeId(each, kind) === wholeId(box, kind) || (group !== undefined && each.groupIds[0] === group);
    const canStretch = each.type in widthRatios || (each.type === "line" && each.height < 1);
    return isPart && canStretch && each.x < box.x + 2 && each.x + each.width > box.x + box.width - 2;
  });
}

/** Widens a shape about its middle. */
function widen(shape: ExcalidrawElement, growth: number, elements: readonly ExcalidrawElement[]): void {
  const tied = new Set(shape.boundElements?.map(({ id }) => id));
  for (const arrow of elements) if (arrow.type === "arrow" && tied.has(arrow.id)) carryEnds(arrow, shape, growth);
  const [x, width] = [shape.x - growth, shape.width + 2 * growth];
  if (shape.type === "line") mutateElement(shape, { x, points: [point(0, 0), point(width, 0)] });
  else mutateElement(shape, { x, width });
}

/**
 * The converter makes a box just wide enough for its words, and Excalidraw would break a longer one in the middle. This
 * widens the box as each key is typed, before the editor lays the words out. Returns what stops this.
 */
export function widenForWords(api: ExcalidrawImperativeAPI, kind: Kind): () => void {
  function makeRoom({ target }: Event): void {
    const label = api.getAppState().editingTextElement;
    if (!(target instanceof HTMLTextAreaElement) || label?.type !== "text") return;
    const elements = api.getSceneElements();
    const box = elements.find(({ id }) => id === label.containerId);
    const ratio = box && widthRatios[box.type];
    if (!box || !ratio) return;
    const needed = ratio * (longestWord(target) + padding);
    const parts = spanning(box, elements, kind);
    const growth = Math.min((needed - box.width) / 2, ...parts.map((part) => roomBeside(part, elements)));
    if (growth > 0) for (const part of parts) widen(part, growth, elements);
  }

  addEventListener("input", makeRoom, true);
  return () => removeEventListener("input", makeRoom, true);
}

/**
 * A message that is drawn close to a block's condition gets tied to it, and would be pulled off its lifeline as those
 * words are changed. This unties it first. Returns what stops this.
 */
export function keepMessagesStill(api: ExcalidrawImperativeAPI): () => void {
  function untie(): void {
    const text = api.getAppState().editingTextElement;
    if (!text) return;
    for (const arrow of api.getSceneElements()) {
      if (arrow.type !== "arrow") continue;
      if (arrow.startBinding?.elementId === text.id) mutateElement(arrow, { startBinding: null });
      if (arrow.endBinding?.elementId === text.id) mutateElement(arrow, { endBinding: null });
    }
  }

  addEventListener("input", untie, true);
  return () => removeEventListener("input", untie, true);
}

import { getCommonBounds, restoreElements } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { LibraryItem } from "@excalidraw/excalidraw/types";
import type { Library } from "../../../sdk/src/protocol/index.ts";

/** Each element carries its item's name, and so does every copy that is dropped on the canvas. */
export function itemsOf(libraries: Library[]): LibraryItem[] {
  return libraries
    .flatMap(({ items }) => items)
    .flatMap(({ ref, elements }): LibraryItem[] => {
      try {
        const named = restoreElements(elements as ExcalidrawElement[], null).map((element, i) => ({
          ...element,
          groupIds: [...element.groupIds, ref],
          customData: { item: ref, isFirst: i === 0 },
        }));
        return named.length > 0 ? [{ id: ref, name: ref, status: "published", created: 0, elements: named }] : [];
      } catch {
        return [];
      }
    });
}

/** The icon that each `%% lavish-icon <node> <ref>` asks for, if it is there. */
export function iconsIn(source: string, items: LibraryItem[]): Map<string, LibraryItem> {
  const asked = [...source.matchAll(/^\s*%%\s*lavish-icon\s+(\S+)\s+(.+?)\s*$/gm)];
  return new Map(
    asked.flatMap(([, node = "", ref = ""]) => {
      const item = items.find(({ id }) => id.toLowerCase() === ref.toLowerCase());
      return item ? [[node, item] as const] : [];
    }),
  );
}

export const iconSize = 52;

/** An item's elements, scaled to an icon and centred on a point. */
export function placeIcon({ elements }: LibraryItem, node: string, x: number, y: number): ExcalidrawElement[] {
  const [left, top, right, bottom] = getCommonBounds(elements);
  const scale = iconSize / Math.max(right - left, bottom - top, 1);
  return elements.map((element, i) => ({
    ...element,
    id: `${node}-icon-${i}`,
    x: x + (element.x - (left + right) / 2) * scale,
    y: y + (element.y - (top + bottom) / 2) * scale,
    width: element.width * scale,
    height: element.height * scale,
    strokeWidth: Math.max(element.strokeWidth * Math.min(scale, 1), 0.5),
    groupIds: [`${node}-icon`],
    boundElements: null,
    index: null,
    customData: { node, isPart: true },
    ...("points" in element && {
      points: element.points.map(([px, py]) => [px * scale, py * scale]),
      startBinding: null,
      endBinding: null,
    }),
    ...(element.type === "text" && { fontSize: element.fontSize * scale, containerId: null }),
  })) as ExcalidrawElement[];
}

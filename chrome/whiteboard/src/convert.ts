import { convertToExcalidrawElements, exportToCanvas } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { BinaryFiles, LibraryItem } from "@excalidraw/excalidraw/types";
import { parseMermaidToExcalidraw } from "@excalidraw/mermaid-to-excalidraw";
import { iconSize, iconsIn, placeIcon } from "./libraries.ts";
import { type Kind, kindOf, nodeOf } from "./mermaid.ts";

export interface Scene {
  elements: readonly ExcalidrawElement[];
  files: BinaryFiles;
}

/** What is read or mended here of the converter's output. */
interface Skeleton {
  type: string;
  id?: string;
  x: number;
  y: number;
  width?: number;
  height?: number;
  backgroundColor?: string;
  label?: { text: string; verticalAlign?: string; groupIds?: string[] };
  groupIds?: string[];
  startArrowhead?: string | null;
  endArrowhead?: string | null;
  customData?: { node: string };
}

type Skeletons = NonNullable<Parameters<typeof convertToExcalidrawElements>[0]>;

/** The converter speaks of a later Excalidraw's arrowheads. */
const arrowheads: Record<string, string> = {
  cardinality_one: "crowfoot_one",
  cardinality_exactly_one: "crowfoot_one",
  cardinality_zero_or_one: "crowfoot_one",
  cardinality_many: "crowfoot_many",
  cardinality_zero_or_many: "crowfoot_many",
  cardinality_one_or_many: "crowfoot_one_or_many",
};

const activationFill = "#e9ecef";

function mend(skeletons: Skeleton[], kind: Kind): void {
  const taken = new Set<string>();
  // Shapes first: an edge a_b must not take the id of a node of that name.
  for (const [i, each] of [...skeletons]
    .sort((a, b) => Number(a.type === "arrow") - Number(b.type === "arrow"))
    .entries()) {
    if (each.id && ["rectangle", "ellipse", "diamond"].includes(each.type))
      each.customData = { node: nodeOf(each, kind) };
    // Parallel edges come with one id, and all but one would be dropped.
    if (!each.id || taken.has(each.id)) each.id = `${each.id ?? each.type}~${i}`;
    taken.add(each.id);
    for (const end of ["startArrowhead", "endArrowhead"] as const) {
      const head = each[end];
      if (head) each[end] = arrowheads[head] ?? head;
    }
  }
}

/** The converter lays activation bars over the messages that cross them. Here, what has no words lies lowest. */
function wordsOnTop(skeletons: Skeleton[]): Skeleton[] {
  // An actor's limbs must stay next to its name, since they are a group.
  const isBackdrop = ({ type, label, groupIds }: Skeleton) =>
    (type === "line" || type === "rectangle") && !label?.text && !groupIds;
  const backdrop = skeletons.filter(isBackdrop);
  // A black outline would read as strokes of the letters over it.
  for (const bar of backdrop.filter(({ backgroundColor }) => backgroundColor === activationFill))
    Object.assign(bar, { strokeColor: "#adb5bd", strokeWidth: 1 });
  return [...backdrop, ...skeletons.filter((each) => !isBackdrop(each))];
}

/** A node with an icon keeps its box, unseen, so that its edges stay attached. */
function makeRoomForIcons(skeletons: Skeleton[], icons: Map<string, LibraryItem>): ExcalidrawElement[] {
  return skeletons.flatMap((node) => {
    const item = node.type !== "arrow" && icons.get(node.id ?? "");
    const { id = "", x, y, width = 0, height = 0, label } = node;
    if (!item) return [];
    const [tall, groupIds] = [
      Math.max(height, iconSize + 12 + 24 * (label?.text.split("\n").length ?? 1)),
      [`${id}-icon`],
    ];
    const top = y + (height - tall) / 2;
    Object.assign(node, {
      type: "rectangle",
      y: top,
      height: tall,
      strokeColor: "transparent",
      backgroundColor: "transparent",
      groupIds,
    });
    if (label) Object.assign(label, { verticalAlign: "bottom", strokeColor: "#1e1e1e", groupIds });
    return placeIcon(item, id, x + width / 2, top + iconSize / 2 + 2);
  });
}

/** Text that is measured before its font has loaded gets a box that is too small. Drawing it once loads the font. */
async function loadFont(text: string): Promise<void> {
  const elements = convertToExcalidrawElements([
    { type: "text", x: 0, y: 0, text: [...new Set(text.replace(/\s/g, ""))].join("") },
  ]);
  await exportToCanvas({ elements, files: null, maxWidthOrHeight: 16 }).catch(() => {});
}

/** Rejects with the parser's own words if the source is not Mermaid. */
export async function convert(source: string, items: LibraryItem[]): Promise<Scene> {
  await loadFont(source);
  const { elements, files = {} } = await parseMermaidToExcalidraw(source, { themeVariables: { fontSize: "18px" } });
  const skeletons = elements as Skeleton[];
  const kind = kindOf(source);
  mend(skeletons, kind);
  const icons = kind === "flowchart" ? makeRoomForIcons(skeletons, iconsIn(source, items)) : [];
  const layered = kind === "sequence" ? wordsOnTop(skeletons) : skeletons;
  return {
    elements: [...convertToExcalidrawElements(layered as Skeletons, { regenerateIds: false }), ...icons],
    files,
  };
}

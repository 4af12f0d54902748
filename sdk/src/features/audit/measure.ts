import { clip, collapse } from "../../core/dom/text.ts";
import type { Box, Colour, Part, Scene, Sliced } from "./scene.ts";
import { isFolded, isThere, sideOf, traitsOf } from "./traits.ts";

const leaves = new Set(["select", "textarea", "iframe", "video", "audio", "canvas", "object", "math"]);
const shapes = "rect, circle, ellipse, polygon, path, image, use";

/**
 * Measures every rendered element. `elements` is filled with the one behind each part, and `folded`
 * with what hides others.
 */
export function* measure(elements: Element[], folded: Element[]): Sliced<Scene> {
  const root = document.documentElement;
  const parts: Part[] = [];
  const colourOf = makeColourReader();
  const animated = new Set(document.getAnimations().flatMap(targetIfMoving));
  const range = new Range();
  // The body's overflow is the viewport's, unless the root has its own.
  const ownsViewport = getComputedStyle(root).overflow === "visible" && document.body ? document.body : root;
  const waiting: [Element, Part | undefined, boolean][] = [[root, undefined, false]];

  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [element, parent] = next;
    const style = getComputedStyle(element);
    if (isFolded(element, style)) folded.push(element);
    if (!isThere(element, style)) continue;
    const inViewport = next[2] || (style.position === "fixed" && !lineageHas(parent, "transformed"));
    const boxOf = ({ left, top, right, bottom }: DOMRect): Box =>
      inViewport
        ? { left, top, right, bottom }
        : { left: left + scrollX, top: top + scrollY, right: right + scrollX, bottom: bottom + scrollY };
    const is = traitsOf(element, style, parent?.is);
    if (animated.has(element)) is.add("animated");
    const shown = style.visibility === "visible";
    const clips = element !== root && element !== ownsViewport && !is.has("inline");
    const part: Part = {
      index: parts.length,
      parent,
      children: [],
      tag: element.localName,
      box: boxOf(element.getBoundingClientRect()),
      position: style.position === "static" ? "flow" : (style.position as Part["position"]),
      z: Number(style.zIndex) || 0,
      overflow: clips
        ? [sideOf(element, style, style.overflowX), sideOf(element, style, style.overflowY)]
        : ["shows", "shows"],
      lines: [],
      words: "",
      fontSize: Number.parseFloat(style.fontSize),
      paint: shown ? paintOf(element, style, is, colourOf) : undefined,
      opacity: Number(style.opacity) * (parent?.opacity ?? 1),
      is,
    };
    parts.push(part);
    elements.push(element);
    parent?.children.push(part);
    if (!shown) is.delete("control");

    const nodes = leaves.has(part.tag) ? [] : drawnChildren(element);
    for (const node of nodes) {
      if (!(node instanceof Text) || !shown || !/\S/.test(node.data)) continue;
      range.selectNodeContents(node);
      for (const line of range.getClientRects()) if (line.width > 1) part.lines.push(lettersOf(boxOf(line), part));
      part.words ||= clip(collapse(node.data.slice(0, 400)).trim(), 40);
    }
    if (part.lines.length > 0) part.ink = colourOf(is.has("svg") ? style.fill : style.webkitTextFillColor);
    else if (is.has("control"))
      part.words = clip(element.getAttribute("aria-label") || collapse(element.textContent).trim() || part.tag, 40);
    for (const node of nodes.reverse()) if (node instanceof Element) waiting.push([node, part, inViewport]);
    yield;
  }

  const { overflowX, overflowY } = getComputedStyle(ownsViewport);
  const { clientWidth: width, scrollWidth, scrollHeight } = document.scrollingElement ?? root;
  const left = getComputedStyle(document.body ?? root).direction === "rtl" ? width - scrollWidth : 0;
  return {
    parts,
    viewport: { width, height: innerHeight },
    extent: { left, top: 0, right: left + scrollWidth, bottom: scrollHeight },
    scrolls: [!/hidden|clip/.test(overflowX), !/hidden|clip/.test(overflowY)],
    canvas: isDark(root) ? [18, 18, 18, 1] : [255, 255, 255, 1],
  };
}

function lineageHas(part: Part | undefined, trait: "transformed"): boolean {
  return part !== undefined && (part.is.has(trait) || lineageHas(part.parent, trait));
}

/** An animation that follows the scroll, or has ended, counts as still. */
function targetIfMoving({ effect, playState, timeline }: Animation): Element[] {
  const target = effect instanceof KeyframeEffect && !effect.pseudoElement ? effect.target : null;
  return target && playState !== "finished" && timeline instanceof DocumentTimeline ? [target] : [];
}

function drawnChildren(element: Element): Node[] {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (element instanceof HTMLDetailsElement && !element.open) return [...element.querySelectorAll(":scope > summary")];
  return slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
}

/** A line's box has the font's spacing above and below, where tight lines may overlap and be cut without harm. */
function lettersOf(line: Box, { fontSize, is }: Part): Box {
  const height = line.bottom - line.top;
  const spare = is.has("rotated") ? 0 : (height - Math.min(height * 0.7, is.has("svg") ? height : fontSize * 0.85)) / 2;
  return { ...line, top: line.top + spare, bottom: line.bottom - spare };
}

function paintOf(
  element: Element,
  style: CSSStyleDeclaration,
  is: Part["is"],
  colourOf: (css: string) => Colour | undefined,
): Part["paint"] {
  if (is.has("svg") && element.localName !== "svg") {
    if (!element.matches(shapes) || style.fill === "none") return undefined;
    const fill = element.localName === "rect" && !is.has("rotated") && colourOf(style.fill);
    return fill && style.fillOpacity === "1" ? fill : "unknown";
  }
  if (style.backgroundImage !== "none" || (is.has("media") && element.localName !== "svg")) return "unknown";
  const colour = colourOf(style.backgroundColor);
  return colour?.[3] === 0 ? undefined : (colour ?? "unknown");
}

function isDark(root: Element): boolean {
  const own = getComputedStyle(root).colorScheme;
  const schemes =
    own === "normal" ? (document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "") : own;
  return schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
}

/** A canvas reads every way of writing a colour. */
function makeColourReader(): (css: string) => Colour | undefined {
  const known = new Map<string, Colour | undefined>();
  let canvas: OffscreenCanvasRenderingContext2D | null | undefined;
  function read(css: string): Colour | undefined {
    const plain = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css);
    if (plain) return [Number(plain[1]), Number(plain[2]), Number(plain[3]), Number(plain[4] ?? 1)];
    canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas || !CSS.supports("color", css)) return undefined;
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = css;
    canvas.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  }
  return (css) => {
    if (!known.has(css)) known.set(css, read(css));
    return known.get(css);
  };
}

// Text that cannot be told from what is behind it. This is no accessibility check: dim text passes.
import { labelOf, type Piece } from "./clipping.ts";
import { type Colour, isOpaque, lineage, type Part, quoted, type Scene, shareUnder, type Verdict } from "./scene.ts";

const unreadable = 1.4;

function over([red, green, blue, alpha]: Colour, under: Colour): Colour {
  const mix = (top: number, bottom: number) => top * alpha + bottom * (1 - alpha);
  return [mix(red, under[0]), mix(green, under[1]), mix(blue, under[2]), 1];
}

function luminance([red, green, blue]: Colour): number {
  const linear = (value: number) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

export function contrast(a: Colour, b: Colour): number {
  const [light, dark] = [luminance(a), luminance(b)].sort((x, y) => y - x) as [number, number];
  return (light + 0.05) / (dark + 0.05);
}

function hex(colour: Colour): string {
  return `#${colour
    .slice(0, 3)
    .map((value) => Math.round(value).toString(16).padStart(2, "0"))
    .join("")}`;
}

/**
 * `painted` gives every painted part that the line touches. Any that cannot be accounted for leaves
 * the text unjudged.
 */
export function judgeContrast({ part, box }: Piece, painted: () => Part[], scene: Scene): Verdict | undefined {
  const { ink } = part;
  if (
    !ink ||
    ink[3] < 0.05 ||
    part.is.has("embellished") ||
    part.fontSize >= 48 ||
    !/[\p{L}\p{N}].*[\p{L}\p{N}]/u.test(part.words)
  )
    return undefined;
  const ancestors = lineage(part);
  const shapes = part.is.has("svg")
    ? painted().filter((each) => each.is.has("svg") && each.index < part.index && !ancestors.includes(each))
    : [];
  const stack = [...shapes.sort((a, b) => b.index - a.index), ...ancestors.filter(({ paint }) => paint)];
  // Where a label runs off the end of its bar, it stands on what is under the bar.
  const [bar] = stack;
  const runsOff =
    bar?.parent?.parent &&
    !part.is.has("svg") &&
    box.right - bar.box.right > 2 * part.fontSize &&
    ancestors.every(({ overflow }) => overflow[0] === "shows");
  const floor = stack.findIndex((each) => isOpaque(each.paint) && !(runsOff && each === bar));
  const layers = stack.slice(runsOff ? 1 : 0, floor < 0 ? undefined : floor + 1);
  const fillsScreen = ({ tag }: Part) => tag === "html" || tag === "body";
  if (
    layers.some(
      (each) =>
        each.paint === "unknown" || each.opacity < 1 || (!fillsScreen(each) && shareUnder(box, each.box) < 0.95),
    )
  )
    return undefined;
  const background = layers.reduceRight((under, { paint }) => over(paint as Colour, under), scene.canvas);
  if (contrast(over(ink, background), background) >= unreadable) return undefined;
  // What was painted before an opaque floor is under it, unless it is positioned.
  const isBuried = (each: Part) => floor >= 0 && each.index < (stack[floor]?.index ?? 0) && each.position === "flow";
  if (painted().some((each) => !stack.includes(each) && !isBuried(each))) return undefined;
  const [backdrop] = runsOff ? stack : layers;
  // Where other words in the box can be read, it is this text that has the wrong colour.
  const isOddOneOut = [backdrop, ...(backdrop?.children.slice(0, 50) ?? [])].some(
    (each) => each?.ink && (each === backdrop || !each.paint) && contrast(each.ink, background) > 3,
  );
  const culprit = part.is.has("svg") ? labelOf(part) : (!isOddOneOut && backdrop) || part;
  return {
    rule: "unreadable-text",
    axis: "horizontal",
    overflow_px: 0,
    culprit: fillsScreen(culprit) ? part : culprit,
    detail: `${quoted(part)} is ${hex(ink)} on ${hex(background)}, which cannot be read`,
    cause: `${hex(ink)} ${hex(background)}`,
  };
}

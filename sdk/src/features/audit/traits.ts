// Reads from an element's styles and markup what its author meant by them.
import type { Overflow, Trait } from "./scene.ts";

const controls = "button, input:not([type=hidden]), select, textarea, [role=button]";
const media = "img, video, canvas, iframe, object, embed, svg:not(svg *)";
const floating =
  "dialog, [popover], [aria-modal], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=tabpanel]";
// A diagram's source shows only until a script or a whiteboard has drawn it.
const unread = "[aria-hidden=true], [inert], :disabled, [aria-disabled=true], textPath, .mermaid:not(:has(svg))";
const undrawn = "[data-lavish-ui], defs, symbol, marker, clipPath, mask, pattern";

export function isThere(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === "contents") return true;
  return (
    style.display !== "none" &&
    Number(style.opacity) > 0.05 &&
    !element.matches(undrawn) &&
    element.checkVisibility({ contentVisibilityAuto: true })
  );
}

/** A tab, a slide or a fold whose content cannot be judged until the person opens it. */
export function isFolded(element: Element, style = getComputedStyle(element)): boolean {
  if (element instanceof HTMLDetailsElement && !element.open) return true;
  const isHidden = !isThere(element, style) || style.visibility !== "visible";
  return isHidden && element.firstElementChild !== null && !element.matches(`head, ${undrawn}`);
}

/** A box that clips, and that a script scrolls, is a scroller. */
export function sideOf(element: Element, style: CSSStyleDeclaration, overflow: string): Overflow {
  if (overflow === "visible") return /paint|content|strict/.test(style.contain) ? "clips" : "shows";
  const isDriven =
    style.scrollSnapType !== "none" ||
    style.scrollBehavior === "smooth" ||
    element.scrollLeft !== 0 ||
    element.scrollTop !== 0;
  return overflow === "auto" || overflow === "scroll" || isDriven ? "scrolls" : "clips";
}

export function traitsOf(element: Element, style: CSSStyleDeclaration, inherited: Set<Trait> | undefined): Set<Trait> {
  const isSvg = element instanceof SVGElement;
  const isMedia = element.matches(media);
  const isMasked = style.clipPath !== "none" || style.clip !== "auto" || style.backfaceVisibility === "hidden";
  const matrix = style.transform === "none" ? undefined : new DOMMatrix(style.transform);
  const turned =
    (element instanceof SVGGraphicsElement && element.hasAttribute("transform") && element.getCTM()) || matrix;
  const traits: Record<Trait, unknown> = {
    svg: isSvg,
    inline: (style.display === "inline" || style.display === "contents") && !isMedia,
    control: element.matches(controls),
    media: isMedia,
    rigid: isMedia || (element instanceof HTMLTableElement && !hasRoomToSpare(element)) || hasFixedWidth(element),
    nowrap: style.whiteSpace === "pre" || style.whiteSpace === "nowrap",
    arranges: /flex|grid/.test(style.display),
    transformed: !isSvg && (matrix || style.translate !== "none" || style.scale !== "none"),
    rotated:
      inherited?.has("rotated") ||
      style.rotate !== "none" ||
      Math.abs(turned?.b ?? 0) > 0.01 ||
      style.writingMode !== "horizontal-tb",
    unscrolled:
      /auto|scroll/.test(style.overflowX) &&
      style.direction === "ltr" &&
      style.flexDirection !== "row-reverse" &&
      element.scrollLeft === 0,
    animated: inherited?.has("animated"),
    truncates: sideOf(element, style, style.overflow) !== "shows" && truncates(element, style),
    floats: element.matches(floating) || (style.boxShadow !== "none" && style.position === "absolute"),
    decorative: inherited?.has("decorative") || isMasked || element.matches(unread),
    embellished:
      inherited?.has("embellished") ||
      style.textShadow !== "none" ||
      style.filter !== "none" ||
      style.mixBlendMode !== "normal" ||
      style.boxShadow.includes("inset") ||
      (isSvg ? element.localName === "text" && style.stroke !== "none" : style.webkitTextStrokeWidth !== "0px") ||
      ((style.position !== "static" || element === document.body) && hasOverlay(element)) ||
      /spoiler/i.test(element.getAttribute("class") ?? ""),
  };
  return new Set((Object.keys(traits) as Trait[]).filter((trait) => traits[trait]));
}

/** Only a wide box is checked, since a narrow one cannot widen the page. */
function hasFixedWidth(element: Element): boolean {
  if (element.clientWidth < 200) return false;
  const styles = element.computedStyleMap?.();
  return ["width", "min-width"].some((name) => /^[1-9][\d.]*px$/.test(String(styles?.get(name))));
}

/** Whether a table only fills a box that is wider than it needs. */
function hasRoomToSpare(table: HTMLTableElement): boolean {
  const [mostRows, clearlySpare] = [50, 48];
  const isShareOfBox = String(table.computedStyleMap?.().get("width")).endsWith("%");
  if (!isShareOfBox || table.rows.length > mostRows || table.offsetWidth > (table.parentElement?.clientWidth ?? 0)) {
    return false;
  }
  const content = new Range();
  return [...table.rows]
    .flatMap((row) => [...row.cells])
    .every((cell) => {
      content.selectNodeContents(cell);
      return cell.clientWidth - content.getBoundingClientRect().width > clearlySpare;
    });
}

function hasOverlay(element: Element): boolean {
  return ["::before", "::after"].some((pseudo) => {
    const { content, position } = getComputedStyle(element, pseudo);
    return content !== "none" && (position === "absolute" || position === "fixed");
  });
}

function truncates(element: Element, style: CSSStyleDeclaration): boolean {
  const opener = "[aria-expanded=false], button, label, summary";
  const isFold =
    (style.transitionDuration !== "0s" && /height|grid-template-rows/.test(style.transitionProperty)) ||
    (style.maxHeight !== "none" &&
      (hasOverlay(element) ||
        [element.previousElementSibling, element.nextElementSibling].some((each) => each?.matches(opener))));
  return style.textOverflow !== "clip" || style.webkitLineClamp !== "none" || style.maskImage !== "none" || isFold;
}

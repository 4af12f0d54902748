import type { App } from "../../app.ts";
import { fill, h } from "../../core/dom.ts";
import { computed, type ReadonlySignal } from "../../core/signals.ts";
import type { Outline, Point } from "../../protocol.ts";
import { focusAtEnd } from "../../ui/text-box.ts";
import type { Card } from "../editor.ts";

const gap = 10;
/** A target taller than this gets the card at the pointer instead of under its far edge. */
const tall = 180;
/** How long after a pick the frame may still take the focus. */
const lateFocus = 400;

/** Shows the card's element while a card is open, keeps it beside its target, and gives its text box the keyboard. */
export function cardLayer(
  { outlines, writing }: App,
  open: ReadonlySignal<Card | undefined>,
  card: HTMLElement,
  box: HTMLTextAreaElement,
): HTMLElement {
  const layer = h("div", { class: "card-layer" });
  const openId = computed(() => open.value?.promptId);
  const outline = computed(() => outlines.byMark.value.get(openId.value ?? ""));
  let shownId: string | undefined;

  function position(): void {
    if (!open.value || !card.isConnected) return;
    // While a new revision is being measured, the card stays where it was.
    if (!outline.value && card.style.left) return;
    const { x, y } = placeCard(outline.value, open.value.grip, card, layer);
    card.style.left = `${x}px`;
    card.style.top = `${y}px`;
  }

  /**
   * The frame runs in another process, and word that a tap gave it the focus can arrive after the
   * pick that the same tap made. If that word is still to come, the focus is taken back when it does.
   */
  function takeKeyboard(): void {
    if (!(document.activeElement instanceof HTMLIFrameElement)) {
      const takeBack = () => setTimeout(() => card.isConnected && focusAtEnd(box));
      addEventListener("blur", takeBack, { once: true, signal: AbortSignal.timeout(lateFocus) });
    }
    if (document.activeElement !== box) focusAtEnd(box);
  }

  openId.subscribe((promptId) => {
    shownId = promptId;
    fill(layer, promptId && card);
    if (!promptId) return;
    card.style.left = "";
    position();
    takeKeyboard();
  });
  // A pick of the open note's own target opens nothing new, but has taken the keyboard to the frame.
  writing.picks.listen(() => openId.value === shownId && takeKeyboard());
  outline.subscribe(position);
  const resizes = new ResizeObserver(position);
  resizes.observe(card);
  resizes.observe(layer);
  return layer;
}

/** Under the target if there is room, else over it, and always on screen. */
function placeCard(outline: Outline | undefined, grip: Point, card: HTMLElement, area: HTMLElement): Point {
  const maxX = area.clientWidth - card.offsetWidth - gap;
  const maxY = area.clientHeight - card.offsetHeight - gap;
  if (!outline) return { x: Math.max(gap, maxX), y: gap };
  const { box } = outline;
  const isTall = box.height > tall;
  const top = isTall ? box.y + grip.y - gap : box.y;
  const bottom = isTall ? box.y + grip.y + gap : box.y + box.height;
  const y = bottom + gap <= maxY ? bottom + gap : top - gap - card.offsetHeight;
  const x = Math.max(box.x - 4, box.x + grip.x - card.offsetWidth / 2);
  return { x: Math.max(gap, Math.min(x, maxX)), y: Math.max(gap, Math.min(y, maxY)) };
}

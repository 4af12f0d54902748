import type { Outline, Point } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { isBlank, notesOf, oversize } from "../store/notes.ts";
import { type Card, isClosed } from "../store/state.ts";
import { placementOf } from "../store/targets.ts";
import { anchorLine } from "./anchor-line.ts";
import { imageInput } from "./attachments.ts";
import { button, fill, h, setText } from "./dom.ts";
import { icon } from "./icons.ts";
import { send } from "./send.ts";
import { textBox } from "./text-box.ts";

const gap = 10;
/** A target taller than this gets the card at the pointer instead of under its far edge. */
const tall = 180;
const lateFocus = 400;

/** The note card. It is drawn over the frame, where no page can restyle it, read it or trap its focus. */
export function card(app: App): HTMLElement {
  const { store, writing, artifact, navigation } = app;
  const images = imageInput(app, () => store.state.card);
  const withCard =
    <Args extends unknown[]>(act: (open: Card, ...args: Args) => void) =>
    (...args: Args) => {
      if (store.state.card) act(store.state.card, ...args);
    };
  const queue = withCard((open, now: boolean) => {
    if (!writing.queue(open)) return;
    artifact.focus();
    if (now) send(app, { withMessage: false });
  });
  const cancel = withCard((open) => {
    writing.discard(open);
    artifact.focus();
  });
  const box = textBox("Note", "What should change?", {
    input: withCard((open, text: string) => writing.type(open, text)),
    enter: queue,
    escape: withCard((open) => {
      const note = notesOf(store.state).get(open.promptId);
      if (open.original !== undefined || !note || isBlank(note)) cancel();
    }),
  });
  const about = h("div", { class: "anchor", id: "card-about" });
  const problem = h("p", { class: "problem", role: "alert" });
  const confirm = button("button primary", () => queue(false));
  const suggest = button(
    "button quiet aside",
    withCard((open) => writing.suggest(open)),
    icon("edit"),
    "Suggest edit",
  );
  const applyNow = withCard((open) => {
    writing.apply(open);
    artifact.focus();
  });
  const apply = button("button aside", applyNow, "Apply to file");
  const followLink = withCard((open) => {
    writing.closeEditors();
    navigation.follow(open.link ?? "");
  });
  const follow = button("button quiet aside", followLink, "Follow link");
  // Selected words stay highlighted while the card has the keyboard, so Copy should take them.
  box.element.addEventListener("copy", (event) => {
    const anchor = store.state.card?.anchor;
    if (anchor?.kind !== "text" || box.element.selectionStart !== box.element.selectionEnd) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", store.state.card?.selected || anchor.quote);
  });
  const actions = h(
    "div",
    { class: "actions" },
    images.picker,
    suggest,
    follow,
    apply,
    button("button quiet", cancel, "Cancel"),
    confirm,
  );
  const element = h(
    "div",
    { class: "card", role: "dialog", "aria-labelledby": "card-about" },
    about,
    box.element,
    images.list,
    problem,
    actions,
  );
  images.listen(element);
  const holder = h("div", { class: "card-layer" });

  function position(): void {
    const open = store.state.card;
    const outline = open && store.state.outlines.get(open.promptId);
    // While a new revision is being measured, the card stays where it was.
    if (!open || !element.isConnected || (!outline && element.style.left)) return;
    const { x, y } = placeCard(outline, open.grip, element, holder);
    element.style.left = `${x}px`;
    element.style.top = `${y}px`;
  }

  /**
   * The frame runs in another process, and word that a tap gave it the focus can arrive after the
   * pick that the same tap made. If that word is still to come, the focus is taken back when it does.
   */
  function takeKeyboard(): void {
    if (!(document.activeElement instanceof HTMLIFrameElement)) {
      const takeBack = () => setTimeout(() => element.isConnected && box.focus());
      addEventListener("blur", takeBack, { once: true, signal: AbortSignal.timeout(lateFocus) });
    }
    if (document.activeElement !== box.element) box.focus();
  }

  let shownId: string | undefined;
  store.watch(
    (state) => [
      state.card,
      notesOf(state),
      state.placements,
      state.unfound,
      state.uploads,
      state.connection,
      isClosed(state),
    ],
    (state) => {
      const open = isClosed(state) ? undefined : state.card;
      const opened = open?.promptId !== shownId;
      shownId = open?.promptId;
      if (opened) fill(holder, open && element);
      if (!open) return;
      const note = notesOf(state).get(open.promptId);
      box.show(note?.prompt ?? open.old ?? "");
      images.show(note);
      images.picker.hidden = open.old !== undefined;
      fill(about, ...anchorLine(open.anchor, state, placementOf(state, open.promptId, open.anchor)));
      setText(problem, oversize(note) ?? "");
      setText(confirm, open.original === undefined ? "Queue" : "Save");
      follow.hidden = !open.link?.startsWith("http");
      suggest.hidden = !open.selected || open.old !== undefined || !follow.hidden;
      apply.hidden = Boolean(state.guest) || open.old === undefined || !state.placements.get(open.promptId)?.editable;
      box.element.setAttribute("aria-label", open.old === undefined ? "Note" : "New text");
      box.element.placeholder = open.old === undefined ? "What should change?" : "Leave empty to delete these words";
      if (!opened) return;
      element.style.left = "";
      position();
    },
  );
  // Each pick makes a new Card value, even a pick of the open note's own target.
  store.watch(
    (state) => [state.card, isClosed(state)],
    () => element.isConnected && takeKeyboard(),
  );
  store.watch((state) => [state.outlines], position);
  const resizes = new ResizeObserver(position);
  resizes.observe(element);
  resizes.observe(holder);
  return holder;
}

/** Under the target if there is room, else over it, and always on screen. */
function placeCard(outline: Outline | undefined, grip: Point, card: HTMLElement, area: HTMLElement): Point {
  const maxX = area.clientWidth - card.offsetWidth - gap;
  const maxY = area.clientHeight - card.offsetHeight - gap;
  if (!outline) return { x: Math.max(gap, maxX), y: gap };
  const { box } = outline;
  const [top, bottom] = box.height > tall ? [box.y + grip.y - gap, box.y + grip.y + gap] : [box.y, box.y + box.height];
  const y = bottom + gap <= maxY ? bottom + gap : top - gap - card.offsetHeight;
  const x = Math.max(box.x - 4, box.x + grip.x - card.offsetWidth / 2);
  return { x: Math.max(gap, Math.min(x, maxX)), y: Math.max(gap, Math.min(y, maxY)) };
}

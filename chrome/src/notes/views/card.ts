import type { App } from "../../app.ts";
import { chips } from "../../attachments/views/chips.ts";
import { imageInput } from "../../attachments/views/image-input.ts";
import { bind, button, h } from "../../core/dom.ts";
import { computed, type ReadonlySignal } from "../../core/signals.ts";
import { icon } from "../../ui/icons.ts";
import { problemLine } from "../../ui/problem.ts";
import { textBox } from "../../ui/text-box.ts";
import { whyNotApplicable } from "../applying.ts";
import type { Card } from "../editor.ts";
import { hintFor, intentLabels } from "../kinds.ts";
import { isBlank, lengthProblem } from "../note.ts";
import { cardLayer } from "./card-layer.ts";
import { kindSwitches, switchesFor } from "./kinds.ts";
import { send } from "./send.ts";
import { anchorLine } from "./target.ts";

/** The note card. It is drawn over the frame, where no page can restyle it, read it or trap its focus. */
export function card(app: App): HTMLElement {
  const { boot, artifact, notes, placements, writing, navigation } = app;
  const open = computed(() => (notes.isClosed.value ? undefined : writing.card.value));
  const note = computed(() => notes.get(open.value?.promptId));
  const isRetyping = computed(() => open.value?.old !== undefined);
  const isLink = computed(() => Boolean(open.value?.link?.startsWith("http")));
  const canSuggest = () => Boolean(open.value?.selected) && !isRetyping.value && !isLink.value;
  const placement = () => placements.byMark.value.get(open.value?.promptId ?? "");
  // Words that have changed since they were picked are not the ones that were retyped.
  const canApply = () => !boot.guest && isRetyping.value && placement()?.editable && !placement()?.words;
  const obstacle = computed(() =>
    open.value && isRetyping.value && !boot.guest ? whyNotApplicable(open.value.anchor, placement()) : undefined,
  );

  /** Makes a handler that acts on the card that is open at the time. */
  function onCard<Args extends unknown[]>(act: (card: Card, ...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      if (open.value) act(open.value, ...args);
    };
  }

  const queue = onCard((card, andSend: boolean) => {
    if (!writing.queue(card)) return;
    artifact.focus();
    if (andSend) send(app, { withMessage: false });
  });
  const cancel = onCard((card) => {
    writing.discard(card);
    artifact.focus();
  });
  const apply = onCard((card) => {
    writing.apply(card);
    artifact.focus();
  });
  const suggest = onCard((card) => writing.suggest(card));
  const followLink = onCard((card) => {
    writing.closeEditors();
    navigation.follow(card.link ?? "");
  });
  // Selected words stay highlighted while the card has the keyboard, so Copy should take them.
  const copySelected = onCard(({ anchor, selected }, event: ClipboardEvent) => {
    if (anchor.kind !== "text" || box.selectionStart !== box.selectionEnd) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", selected || anchor.quote);
  });

  function placeholder(): string {
    if (isRetyping.value) return "Leave empty to delete these words";
    return hintFor(note.value) ?? "What should change?";
  }

  const box: HTMLTextAreaElement = textBox({
    label: () => (isRetyping.value ? "New text" : "Note"),
    placeholder,
    text: () => note.value?.prompt ?? open.value?.old ?? "",
    input: onCard((card, text: string) => writing.type(card, text)),
    enter: queue,
    // Escape is too easy to press by accident for it to throw a draft away.
    escape: onCard((card) => {
      if (card.original || !note.value || isBlank({ ...note.value, intent: undefined })) cancel();
    }),
  });
  box.addEventListener("copy", copySelected);
  const images = imageInput(app, () => open.value);
  bind(images.picker, { hidden: () => isRetyping.value });
  const kinds = kindSwitches(app, {
    editor: () => open.value,
    note: () => note.value,
    offered: () => (open.value ? switchesFor(open.value) : []),
  });

  const about = () => {
    const card = open.value;
    return card ? anchorLine(app, card.anchor, placements.of(card.promptId, card.anchor)) : [];
  };
  const confirmLabel = () => (open.value?.original ? "Save" : "Queue");
  const element = h(
    "div",
    { class: "card", role: "dialog", "aria-labelledby": "card-about" },
    h("div", { class: "anchor", id: "card-about" }, about),
    earlierNote(app, open),
    box,
    h("p", { class: "why", hidden: () => !obstacle.value }, () => obstacle.value),
    kinds.element,
    chips(app, () => note.value),
    problemLine(() => lengthProblem(note.value)),
    h(
      "div",
      { class: "actions" },
      images.picker,
      button({ class: "button quiet aside", hidden: () => !canSuggest() }, suggest, icon("edit"), "Suggest edit"),
      button({ class: "button quiet aside", hidden: () => !isLink.value }, followLink, "Follow link"),
      button({ class: "button aside", hidden: () => !canApply() }, apply, "Apply to file"),
      button("button quiet", cancel, "Cancel"),
      button("button primary", () => queue(false), confirmLabel),
    ),
  );
  images.listen(element);
  kinds.listen(element);
  return cardLayer(app, open, element, box);
}

/** Offers the note that is already queued on the card's target. */
function earlierNote({ pins, writing }: App, open: ReadonlySignal<Card | undefined>): HTMLElement {
  const pin = computed(() => {
    const found = pins.byMark.value.get(open.value?.earlier ?? "");
    return found?.note.state === "queued" && !found.note.sending ? found : undefined;
  });
  const words = () => {
    const note = pin.value?.note;
    return note?.prompt || (note?.intent ? intentLabels[note.intent] : "");
  };
  return button(
    { class: "earlier-note", hidden: () => !pin.value },
    () => open.value && writing.openEarlier(open.value),
    h("strong", {}, () => `Edit note ${pin.value?.number ?? ""}`),
    h("span", { dir: "auto" }, words),
  );
}

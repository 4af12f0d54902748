import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { computed } from "../../core/signals.ts";
import { icon } from "../../ui/icons.ts";
import { sectionNames } from "../sections.ts";
import { unsentEntries } from "./entries.ts";
import { watchReading } from "./reading.ts";
import { manageScrolling } from "./scrolling.ts";
import { section } from "./section.ts";

/** The notes and messages, in their groups. */
export function conversation(app: App): HTMLElement {
  const unsent = computed(() => unsentEntries(app));
  const isBare = computed(() => app.conversation.found.value.length + unsent.value.length === 0);
  const scroller = h("div", {
    class: "conversation",
    role: "group",
    "aria-label": "Notes and messages",
    tabindex: "0",
  });
  scroller.append(
    emptyState(app, () => isBare.value && !app.conversation.isNarrowed.value),
    noMatch(app, () => isBare.value),
    ...sectionNames.map((name) => section(app, name, () => (name === "queued" ? unsent.value : []), scroller)),
  );
  manageScrolling(app, scroller);
  watchReading(app, scroller);
  return scroller;
}

function noMatch({ conversation }: App, isBare: () => boolean): HTMLElement {
  return h(
    "div",
    { class: "no-match", role: "status", hidden: () => !conversation.isNarrowed.value || !isBare() },
    h("p", {}, "Nothing matches."),
    button("link", () => conversation.showEverything(), "Show everything"),
  );
}

function emptyState({ review, notes, writing }: App, isBare: () => boolean): HTMLElement {
  function isEmpty(): boolean {
    if (!review.isSynced.value || notes.isClosed.value) return false;
    // The first note does not count while it is being written.
    const openCount = writing.card.value || writing.message.value ? 1 : 0;
    return isBare() && review.replies.value.length === 0 && notes.all.value.size <= openCount;
  }

  const how = matchMedia("(pointer: coarse)").matches
    ? "Tap a heading, a cell or a shape, or hold to select some words."
    : "Click a heading, a cell or a shape, or select some words.";
  return h(
    "div",
    { class: "empty", hidden: () => !isEmpty() },
    h("span", { class: "empty-icon" }, icon("annotate")),
    h("h3", {}, "Point at anything"),
    h("p", {}, `${how} Your notes gather here until you send them.`),
  );
}

import type { App } from "../../app.ts";
import { button, type Child, classes, h } from "../../core/dom.ts";
import { computed, effect, signal } from "../../core/signals.ts";

/** Holds the frame, and the layers that are drawn over it, at the chosen width. */
export function viewportBox(app: App, ...layers: Child[]): HTMLElement {
  const { artifact, viewport, boards, rechecks } = app;
  const isFull = () => boards.fullSlot.value !== undefined;
  const element = h(
    "div",
    { class: () => classes("viewport", isFull() && "full") },
    artifact.element,
    rechecks.element,
    ...layers,
    gate(app),
  );
  effect(() => {
    const width = viewport.chosenWidth.value;
    element.style.maxWidth = width && !isFull() ? `${width}px` : "";
  });
  return element;
}

/** Masks the page for a moment while it is first checked, or for as long as it has never loaded. */
function gate({ connection, review, artifact, navigation, audit }: App): HTMLElement {
  const isWaived = signal(false);
  const hasFailed = computed(() => artifact.silentPage.value !== undefined && !artifact.shown.value);
  const showAnyway = () => button("button", () => (isWaived.value = true), "Show anyway");

  function checking(): HTMLElement {
    const actions = h("div", { class: "actions" }, showAnyway());
    return h("div", { class: "gate passing" }, h("h2", {}, "Checking the layout"), h("p"), actions);
  }

  function failure(): HTMLElement {
    const detail = signal("It cannot take notes until it does.");
    const check = async () => (detail.value = (await connection.checkAndReload()) ?? detail.value);
    const entryPage = review.entryPage.value;
    const isElsewhere = artifact.page.value !== entryPage;
    const recheck = button(classes("button", !isElsewhere && "primary"), check, "Check and reload");
    const back = isElsewhere && button("button primary", () => navigation.goToEntryPage(), `Back to ${entryPage}`);
    return h(
      "div",
      { class: "gate" },
      h("h2", {}, "The page did not load"),
      h("p", {}, () => detail.value),
      h("div", { class: "actions" }, showAnyway(), recheck, back),
    );
  }

  let hasEverFailed = false;
  return h("div", {}, () => {
    if (isWaived.value) return undefined;
    hasEverFailed ||= hasFailed.value;
    if (hasFailed.value) return failure();
    // The frame that failed stays in front until the next one is ready.
    if (hasEverFailed && !artifact.shown.value) return h("div", { class: "gate" });
    return audit.isGated.value && checking();
  });
}

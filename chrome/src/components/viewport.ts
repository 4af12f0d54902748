import { CompactWidth, MobileWidth } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { checkAndReload } from "./banner.ts";
import { button, type Child, fill, h } from "./dom.ts";
import { iconButton } from "./icons.ts";

export function widthSwitch({ store }: App): HTMLElement {
  const choices = (
    [
      ["phone", "Phone width", MobileWidth],
      ["tablet", "Tablet width", CompactWidth],
      ["screen", "Full width", undefined],
    ] as const
  ).map(([name, label, viewWidth]) => {
    const element = iconButton(name, label, () => store.update({ viewWidth }));
    store.watch(
      (state) => [state.viewWidth],
      (state) => element.setAttribute("aria-pressed", String(state.viewWidth === viewWidth)),
    );
    return element;
  });
  return h("div", { class: "widths", role: "group", "aria-label": "Width of the page" }, ...choices);
}

/** Holds the frame, and all that is drawn over it, at the chosen width. */
export function viewport(app: App, ...layers: Child[]): HTMLElement {
  const element = h("div", { class: "viewport" }, ...layers, gate(app));
  app.store.watch(
    (state) => [state.viewWidth, state.fullBoard],
    ({ viewWidth, fullBoard }) => {
      element.classList.toggle("full", fullBoard !== undefined);
      element.style.maxWidth = viewWidth && fullBoard === undefined ? `${viewWidth}px` : "";
    },
  );
  return element;
}

/** Masks the page for a moment while it is first checked, or for as long as it has never loaded. */
function gate({ store, api }: App): HTMLElement {
  const holder = h("div");
  let waived = false;
  const showAnyway = () => {
    waived = true;
    fill(holder);
  };
  store.watch(
    (state) => [state.gated, state.silent !== undefined && !state.shown],
    ({ gated, silent, shown }) => {
      const failed = silent !== undefined && !shown;
      if (waived || (!gated && !failed)) return fill(holder);
      const detail = h("p", {}, failed ? "It cannot take notes until it does." : "");
      const actions = h(
        "div",
        { class: "actions" },
        button("button", showAnyway, "Show anyway"),
        failed && button("button primary", () => void checkAndReload(api, detail), "Check and reload"),
      );
      fill(
        holder,
        h(
          "div",
          { class: failed ? "gate" : "gate passing" },
          h("h2", {}, failed ? "The page did not load" : "Checking the layout"),
          detail,
          actions,
        ),
      );
    },
  );
  return holder;
}

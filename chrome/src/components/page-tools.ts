import type { App } from "../app.ts";
import { button, h } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";

/** Back and forward, once the person has been to a second page. */
export function trailButtons({ store }: App): HTMLElement {
  const back = iconButton("back", "Back", () => history.back());
  const forward = iconButton("forward", "Forward", () => history.forward());
  const element = h("div", { class: "trail" }, back, forward);
  store.watch(
    (state) => [state.trail],
    ({ trail: { at, last } }) => {
      element.hidden = last === 0;
      back.disabled = at === 0;
      forward.disabled = at === last;
    },
  );
  return element;
}

/** A patch does not run the page's scripts again, so what they made of the old text may be out of date. */
export function reloadOffer({ store, artifact }: App): HTMLElement {
  const element = button("button quiet reload", () => void artifact.open(), icon("reload"), h("span", {}, "Reload"));
  element.title = "The page was updated in place. Reload to run its scripts again.";
  store.watch(
    (state) => [state.patchedOverScripts],
    (state) => (element.hidden = !state.patchedOverScripts),
  );
  return element;
}

// The top bar's controls for the frame.
import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { CompactWidth, isApple, MobileWidth, type Mode } from "../../protocol.ts";
import { type IconName, icon, iconButton } from "../../ui/icons.ts";
import { repeatable } from "../../ui/presses.ts";

/** Back and forward, once the person has been to a second page. */
export function trailButtons({ navigation: { trail } }: App): HTMLElement {
  return h(
    "div",
    { class: "trail", hidden: () => trail.value.last === 0 },
    iconButton("back", "Back", () => history.back(), { ...repeatable, disabled: () => trail.value.at === 0 }),
    iconButton("forward", "Forward", () => history.forward(), {
      ...repeatable,
      disabled: () => trail.value.at === trail.value.last,
    }),
  );
}

export function modeSwitch({ modes }: App): HTMLElement {
  function choice(mode: Mode, label: string, hint: string): HTMLElement {
    const attributes = {
      class: "mode",
      title: `${hint} (${isApple ? "⌘I" : "Ctrl+I"} switches)`,
      "aria-pressed": () => String(modes.current.value === mode),
      disabled: () => modes.isLocked.value,
    };
    return button(attributes, () => modes.choose(mode), icon(mode), h("span", {}, label));
  }

  return h(
    "div",
    { class: "modes", role: "group", "aria-label": "Mode" },
    choice("annotate", "Annotate", "Clicks write notes"),
    choice("explore", "Explore", "Clicks go to the page"),
  );
}

export function widthSwitch({ viewport }: App): HTMLElement {
  function choice(name: IconName, label: string, width: number | undefined): HTMLElement {
    const isChosen = () => String(viewport.chosenWidth.value === width);
    return iconButton(name, label, () => viewport.choose(width), { "aria-pressed": isChosen });
  }

  return h(
    "div",
    { class: "widths", role: "group", "aria-label": "Width of the page" },
    choice("phone", "Phone width", MobileWidth),
    choice("tablet", "Tablet width", CompactWidth),
    choice("screen", "Full width", undefined),
  );
}

/** A patch does not run the page's scripts again, so what they made of the old text may be out of date. */
export function reloadOffer({ artifact }: App): HTMLElement {
  const attributes = {
    class: "button quiet reload",
    title: "The page was updated in place. Reload to run its scripts again.",
    hidden: () => !artifact.isPatchedOverScripts.value,
  };
  return button(attributes, () => artifact.reload(), icon("reload"), h("span", {}, "Reload"));
}

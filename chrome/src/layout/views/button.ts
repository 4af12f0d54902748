import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { icon } from "../../ui/icons.ts";

export function issuesButton({ panel, issues }: App): HTMLElement {
  const count = () => issues.unresolved.value.length;
  return button(
    {
      class: "button quiet issues-button",
      hidden: () => count() === 0,
      "aria-expanded": () => String(panel.drawer.value === "issues"),
    },
    () => panel.toggleDrawer("issues"),
    icon("warning"),
    h("span", {}, "Layout issues"),
    " ",
    h("span", { class: "badge asking" }, () => String(count())),
  );
}

import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import type { Changes } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";
import { otherChanges, summaryOf } from "./summary.ts";

export function changesButton({ review, panel, artifact, changes }: App): HTMLElement {
  const hasLegend = () => Boolean(artifact.about.value?.legend.length);
  const hasBeenSaved = () => Object.values(review.revisions.value).some((revision) => revision > 1);
  return button(
    {
      class: "button quiet changes-button",
      hidden: () => !hasLegend() && !hasBeenSaved(),
      disabled: () => artifact.viewing.value !== undefined,
      title: () => summaryOf(changes.current.value),
      "aria-expanded": () => String(panel.drawer.value === "changes"),
    },
    () => panel.toggleDrawer("changes"),
    icon("changes"),
    h("span", {}, "Changes"),
    " ",
    h("span", { class: "badge" }, () => badgeOf(changes.current.value)),
  );
}

function badgeOf(changes: Changes | undefined): string {
  if (!changes) return "";
  if (changes.total > 0) return String(changes.total);
  return otherChanges(changes) ? "•" : "";
}

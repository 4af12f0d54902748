import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import type { ChangeList } from "../../protocol.ts";
import { icon } from "../../ui/icons.ts";

export function changesButton(app: App): HTMLElement {
  const { comparison, changes } = app;
  return button(
    {
      class: "button quiet changes-button",
      hidden: () => !hasAnythingToShow(app),
      title: () => comparison.list.value?.summary,
      "aria-controls": "changes",
      "aria-expanded": () => String(changes.isOpen.value),
    },
    () => changes.toggle(),
    icon("changes"),
    h("span", {}, "Changes"),
    " ",
    h("span", { class: "badge" }, () => badgeOf(comparison.list.value)),
  );
}

/** After a send nothing may differ yet, but there is an earlier round to compare with. */
function hasAnythingToShow({ review, artifact, comparison, changes }: App): boolean {
  if (changes.isOpen.value || artifact.about.value?.legend.length) return true;
  const list = comparison.list.value;
  if (list && (badgeOf(list) || list.rounds.length > 1)) return true;
  return Object.values(review.revisions.value).some((revision) => revision > 1);
}

/** A dot stands for files that could not be compared. */
function badgeOf(list: ChangeList | undefined): string {
  if (!list) return "";
  if (list.total > 0) return String(list.total);
  return list.complete ? "" : "•";
}

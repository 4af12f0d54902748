import type { App } from "../../app.ts";
import { changesButton } from "../../changes/views/button.ts";
import { button, h } from "../../core/dom.ts";
import { modeSwitch, reloadOffer, trailButtons, widthSwitch } from "../../frame/views/controls.ts";
import { issuesButton } from "../../layout/views/button.ts";
import { endReview } from "../../notes/views/ending.ts";
import { icon, iconButton } from "../../ui/icons.ts";
import { menu } from "./menu.ts";

export function topBar(app: App): HTMLElement {
  const { boot, review, artifact } = app;
  return h(
    "header",
    { class: "top-bar" },
    h(
      "div",
      { class: "identity" },
      h("span", { class: "logo" }, icon("logo")),
      trailButtons(app),
      h("h1", { title: boot.file }, () => artifact.shown.value?.page ?? review.entryPage.value),
      h("span", { class: "page-title" }, () => artifact.about.value?.title ?? ""),
      boot.guest && h("span", { class: "guest", title: "You are a guest" }, boot.guest),
    ),
    h("div", { class: "centre" }, modeSwitch(app), widthSwitch(app)),
    h(
      "div",
      { class: "tools" },
      reloadOffer(app),
      issuesButton(app),
      changesButton(app),
      !boot.guest && approveButton(app),
      panelToggle(app),
      menu(app),
    ),
  );
}

function approveButton(app: App): HTMLElement {
  const attributes = {
    class: "button approve",
    title: "Send what is queued, and end the review as approved",
    disabled: () => app.notes.isClosed.value,
  };
  return button(attributes, () => endReview(app, "approve"), icon("done"), h("span", {}, "Approve"));
}

/** While the panel is closed, a badge counts what waits in it for the person. */
function panelToggle({ review, panel, notes }: App): HTMLElement {
  function badge(): string {
    if (panel.isOpen.value || notes.isClosed.value) return "";
    const { questions, answers, queued, new_reply } = review.status.value.tally;
    // A new message is often the very question or answer that is counted.
    const waiting = queued + Math.max(questions + answers, new_reply ? 1 : 0);
    return waiting > 0 ? String(waiting) : "";
  }

  const element = iconButton("panel", "Conversation", () => panel.toggle(), {
    class: "icon-button panel-toggle",
    "aria-controls": "panel",
    "aria-expanded": () => String(panel.isOpen.value),
  });
  element.append(h("span", { class: "badge", "aria-hidden": "true" }, badge));
  return element;
}

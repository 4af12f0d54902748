import { isApple, type Mode } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { chooseMode } from "../services/tab.ts";
import { queueOf } from "../store/notes.ts";
import { isClosed, modeOf } from "../store/state.ts";
import { changesButton } from "./changes.ts";
import { button, h, setText } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { issuesButton } from "./issues.ts";
import { menu } from "./menu.ts";
import { reloadOffer, trailButtons } from "./page-tools.ts";
import { endReview } from "./send.ts";
import { widthSwitch } from "./viewport.ts";

export function topBar(app: App): HTMLElement {
  const { store, boot } = app;
  const name = h("h1", { title: boot.file });
  const title = h("span", { class: "page-title" });
  store.watch(
    (state) => [state.shown?.page, state.title],
    (state) => {
      const page = state.shown?.page ?? state.entryPage;
      setText(name, page);
      setText(title, state.title);
    },
  );
  return h(
    "header",
    { class: "top-bar" },
    h(
      "div",
      { class: "identity" },
      h("span", { class: "logo" }, icon("logo")),
      trailButtons(app),
      name,
      title,
      boot.guest && h("span", { class: "guest", title: "You are a guest" }, boot.guest),
    ),
    h(
      "div",
      { class: "centre" },
      h(
        "div",
        { class: "modes", role: "group", "aria-label": "Mode" },
        modeButton(app, "annotate"),
        modeButton(app, "explore"),
      ),
      widthSwitch(app),
    ),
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

function modeButton({ store }: App, mode: Mode): HTMLElement {
  const [label, effect] =
    mode === "annotate" ? ["Annotate", "Clicks write notes"] : ["Explore", "Clicks go to the page"];
  // Annotate is a toggle, as the shortcut is.
  const choose = () => chooseMode(store, mode === "explore" ? mode : undefined);
  const element = button("mode", choose, icon(mode), h("span", {}, label));
  element.title = `${effect} (${isApple ? "⌘I" : "Ctrl+I"} switches)`;
  store.watch(
    (state) => [modeOf(state), isClosed(state), state.viewing],
    (state) => {
      element.setAttribute("aria-pressed", String(modeOf(state) === mode));
      element.disabled = isClosed(state) || state.viewing !== undefined;
    },
  );
  return element;
}

function approveButton(app: App): HTMLElement {
  const element = button("button approve", () => endReview(app, "approve"), icon("done"), h("span", {}, "Approve"));
  element.title = "Send what is queued, and end the review as approved";
  app.store.watch(
    (state) => [isClosed(state)],
    (state) => (element.disabled = isClosed(state)),
  );
  return element;
}

function panelToggle({ store }: App): HTMLElement {
  const element = iconButton("panel", "Conversation", () => store.update({ panelOpen: !store.state.panelOpen }));
  const badge = h("span", { class: "badge", "aria-hidden": "true" });
  element.classList.add("panel-toggle");
  element.setAttribute("aria-controls", "panel");
  element.append(badge);
  let repliesRead = 0;
  store.watch(
    (state) => [state.panelOpen, queueOf(state).length, state.replies.length],
    (state) => {
      if (state.panelOpen) repliesRead = state.replies.length;
      const waiting = queueOf(state).length + state.replies.length - repliesRead;
      element.setAttribute("aria-expanded", String(state.panelOpen));
      setText(badge, !state.panelOpen && waiting > 0 ? String(waiting) : "");
    },
  );
  return element;
}

import { fromPage } from "../../answers/page-calls.ts";
import type { App } from "../../app.ts";
import { catchStrayDrops } from "../../attachments/views/image-input.ts";
import { earlierLabel } from "../../changes/views/earlier.ts";
import { changesPane } from "../../changes/views/pane.ts";
import { h } from "../../core/dom.ts";
import { viewportBox } from "../../frame/views/viewport.ts";
import { overlay } from "../../marks/views/overlay.ts";
import { card } from "../../notes/views/card.ts";
import { endForPage } from "../../notes/views/ending.ts";
import { send } from "../../notes/views/send.ts";
import { fitAboveKeyboard } from "../keyboard.ts";
import { banner } from "./banner.ts";
import { sidePanel } from "./panel.ts";
import { scrim } from "./sheet.ts";
import { toasts } from "./toasts.ts";
import { topBar } from "./top-bar.ts";

/** Fills the document with the review page. */
export function drawPage(app: App): void {
  fitAboveKeyboard();
  const stage = h(
    "div",
    { class: "stage" },
    viewportBox(app, overlay(app), card(app), app.earlier.element, earlierLabel(app)),
    toasts(app),
  );
  const main = h("main", {}, banner(app), stage);
  document.body.replaceChildren(topBar(app), main, changesPane(app), scrim(app), sidePanel(app));
  catchStrayDrops(app);
  // These two requests of the page's may need a dialog first.
  app.pageCalls.sendRequests.listen(() => send(app, fromPage));
  app.pageCalls.endRequests.listen(({ byPerson }) => endForPage(app, byPerson));
}

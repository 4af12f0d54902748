import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { button, type Child, h } from "../../core/dom.ts";
import { signal } from "../../core/signals.ts";
import { reopenReview } from "../../notes/views/ending.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { type Banner, bannerOf } from "./banner-words.ts";

const icons: Record<Banner["kind"], IconName> = {
  offline: "warning",
  frame: "warning",
  outdated: "reload",
  ended: "done",
  undelivered: "warning",
  reopened: "warning",
  reattaching: "annotate",
};

/** The strip above the page that says when something is not as usual. A dismissed one stays away until the next. */
export function banner(app: App): HTMLElement {
  const current = stable(() => bannerOf(app));
  const dismissed = signal<Banner>();
  return h("div", { role: "status" }, () => {
    const shown = current.value;
    return shown && shown !== dismissed.value && strip(app, shown, () => (dismissed.value = shown));
  });
}

function strip(app: App, { kind, title, detail }: Banner, dismiss: () => void): HTMLElement {
  const { connection, artifact, writing, releases } = app;
  const checkFailure = signal<string>();
  const check = async () => (checkFailure.value = await connection.checkAndReload());

  function buttons(): Child[] {
    switch (kind) {
      case "offline":
        return [button("button", check, "Check and reload"), button("button quiet", dismiss, "Dismiss")];
      case "outdated":
        return [
          button("button", check, "Check and reload"),
          button("button quiet", () => releases.dismiss(), "Dismiss"),
        ];
      case "frame":
        return [button("button", () => artifact.reload(), "Reload"), button("button quiet", dismiss, "Dismiss")];
      case "reattaching":
        return [button("button", () => writing.reattachOnPick(undefined), "Cancel")];
      case "ended":
      case "undelivered":
        return [!app.boot.guest && button("button", () => reopenReview(app), "Reopen review")];
      case "reopened":
        return [button("button quiet", dismiss, "Dismiss")];
    }
  }

  const explanation = h("span", {}, () => checkFailure.value ?? detail);
  const words = h("p", {}, h("strong", {}, title), " ", explanation);
  return h("div", { class: `banner ${kind}` }, icon(icons[kind]), words, ...buttons());
}

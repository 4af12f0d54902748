import type { App } from "../../app.ts";
import { type Attributes, button, h } from "../../core/dom.ts";
import { inboxLink } from "../../inbox/link.ts";
import { endReview } from "../../notes/views/ending.ts";
import { copyText, type Snapshot } from "../../protocol.ts";
import { exportPage } from "../../sharing/views/export.ts";
import { showPhoneLink } from "../../sharing/views/phone.ts";
import { showPublishing } from "../../sharing/views/publish.ts";
import { confirmStart } from "../../tasks/views/dialogs.ts";
import { copyField } from "../../ui/copy-field.ts";
import { showDialog } from "../../ui/dialog.ts";
import { type IconName, icon, iconButton } from "../../ui/icons.ts";
import { canNotify, notifies, toggleNotifications } from "../notifications.ts";
import { showShortcuts } from "./shortcuts.ts";

export function menu(app: App): HTMLElement {
  const { boot, notices, artifact, notes } = app;
  const list = h("div", { class: "menu", popover: "auto", role: "group", "aria-label": "Actions" });
  const opener = iconButton("more", "More actions", () => {});
  opener.popoverTargetElement = list;

  function item(name: IconName, label: string, act: () => unknown, more?: Attributes): HTMLButtonElement {
    const choose = () => {
      list.hidePopover();
      return act();
    };
    return button({ class: "menu-item", ...more }, choose, icon(name), label);
  }

  const forDesk = { class: "menu-item for-desk" };
  const reload = item("reload", "Reload artifact", () => artifact.reload());
  const phone = item("phone", "Open on phone", () => showPhoneLink(app), forDesk);
  const keys = item("keys", "Keyboard shortcuts", showShortcuts, forDesk);
  const switchNotifications = async () => notices.say(await toggleNotifications());
  const notify = item("bell", "Notify me of replies", switchNotifications, { hidden: !canNotify });
  // The browser's permission can change without a word to this page.
  list.addEventListener("beforetoggle", () => notify.setAttribute("aria-pressed", String(notifies())));

  const ownerItems = () => [
    item("copy", "Copy path", () => copy(app, "Path", boot.file)),
    reload,
    item("outline", "Copy DOM snapshot", () => copy(app, "Snapshot", artifact.snapshot().then(asText))),
    item("export", "Export standalone HTML", () => exportPage(app, false)),
    item("export", "Export with notes", () => exportPage(app, true)),
    item("link", "Publish link", () => showPublishing(app)),
    item("agent", "Give notes to an agent", () => confirmStart(app), { disabled: () => !needsAgent(app) }),
    item("inbox", "Open inbox", openInbox),
    phone,
    notify,
    keys,
    h("hr"),
    item("end", "End session", () => endReview(app, "end"), {
      class: "menu-item danger",
      disabled: () => notes.isClosed.value,
    }),
  ];
  list.append(...(boot.guest ? [reload, phone, notify, keys] : ownerItems()));
  list.firstElementChild?.setAttribute("autofocus", "");
  list.addEventListener("keydown", (event) => moveFocus(list, event));
  // A click in the frame never reaches this document, but it does take the focus.
  addEventListener("blur", () => list.hidePopover());
  return h("div", {}, opener, list);
}

/** A review's link does not grant the inbox, so this leads there only in a browser that has had the inbox's link. */
function openInbox(): void {
  const link = inboxLink();
  if (link) {
    open(link, "_blank", "noreferrer");
    return;
  }
  const body = h(
    "div",
    { class: "sharing" },
    h("p", {}, "The inbox lists all of your reviews, so it has a link of its own. Run this where Lavish runs."),
    copyField("Command", "lavish inbox"),
    h("p", {}, "Once this browser has opened the inbox at this address, the menu leads straight there."),
  );
  showDialog("Open the inbox", body);
}

function needsAgent({ review }: App): boolean {
  const hasAgent = review.presence.value.state === "listening" || review.task.value?.state === "running";
  return !hasAgent && review.unanswered.value.length > 0;
}

function moveFocus(list: HTMLElement, { key, target }: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step) return;
  const items = [...list.querySelectorAll("button")].filter((each) => !each.disabled && each.checkVisibility());
  const current = items.indexOf(target as HTMLButtonElement);
  items.at((current + step) % items.length)?.focus();
}

async function copy({ notices }: App, what: string, text: string | Promise<string>): Promise<void> {
  try {
    await copyText(await text);
    notices.say(`${what} copied`);
  } catch {
    notices.alert(`${what} could not be copied: the page or the clipboard did not answer.`);
  }
}

function asText({ rows, omitted }: Snapshot): string {
  const lines = rows.map(({ depth, tag, text, value }) => {
    const parts = ["  ".repeat(depth) + tag, text && JSON.stringify(text), value && `= ${JSON.stringify(value)}`];
    return parts.filter(Boolean).join(" ");
  });
  if (omitted > 0) lines.push(`… and ${omitted} more`);
  return lines.join("\n");
}

import { copyText, type Snapshot } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { canNotify, notifies, toggleNotifications } from "../services/attention.ts";
import { isClosed } from "../store/state.ts";
import { unansweredOf } from "../store/tasks.ts";
import { showShortcuts } from "./dialogs.ts";
import { button, h } from "./dom.ts";
import { confirmStart } from "./handoff.ts";
import { type IconName, icon, iconButton } from "./icons.ts";
import { showPhoneLink } from "./phone.ts";
import { endReview } from "./send.ts";
import { exportPage, showPublishing } from "./sharing.ts";

function asText({ rows, omitted }: Snapshot): string {
  const lines = rows.map(({ depth, tag, text, value }) =>
    ["  ".repeat(depth) + tag, text && JSON.stringify(text), value && `= ${JSON.stringify(value)}`]
      .filter(Boolean)
      .join(" "),
  );
  return [...lines, ...(omitted > 0 ? [`… and ${omitted} more`] : [])].join("\n");
}

export function menu(app: App): HTMLElement {
  const { store, boot, artifact } = app;
  const list = h("div", { class: "menu", popover: "auto", role: "group", "aria-label": "Actions" });
  const opener = iconButton("more", "More actions", () => {});
  opener.popoverTargetElement = list;

  function item(name: IconName, label: string, act: () => void): HTMLButtonElement {
    const choose = () => {
      list.hidePopover();
      act();
    };
    return button("menu-item", choose, icon(name), label);
  }

  async function copy(what: string, text: string | Promise<string>): Promise<void> {
    try {
      await copyText(await text);
      store.update({ toast: { text: `${what} copied` } });
    } catch {
      store.update({
        problem: `${what} could not be copied: the page or the clipboard did not answer.`,
        panelOpen: true,
      });
    }
  }

  const end = item("end", "End session", () => endReview(app, "end"));
  end.classList.add("danger");
  const [phone, keys] = [
    item("phone", "Open on phone", () => void showPhoneLink(app)),
    item("keys", "Keyboard shortcuts", showShortcuts),
  ];
  for (const each of [phone, keys]) each.classList.add("for-desk");
  const reload = item("reload", "Reload artifact", () => void artifact.open());
  const notify = item(
    "bell",
    "Notify me of replies",
    () => void toggleNotifications().then((text) => store.update({ toast: { text } })),
  );
  notify.hidden = !canNotify;
  const toAgent = item("agent", "Give notes to an agent", () => void confirmStart(app));
  list.addEventListener("beforetoggle", () => {
    const { presence, task } = store.state;
    notify.setAttribute("aria-pressed", String(notifies()));
    toAgent.disabled =
      presence.state === "listening" || task?.state === "running" || unansweredOf(store.state).length === 0;
  });
  const items = boot.guest
    ? [reload, phone, notify, keys]
    : [
        item("copy", "Copy path", () => void copy("Path", boot.file)),
        reload,
        item("outline", "Copy DOM snapshot", () => void copy("Snapshot", artifact.snapshot().then(asText))),
        item("export", "Export standalone HTML", () => void exportPage(app, false)),
        item("export", "Export with notes", () => void exportPage(app, true)),
        item("link", "Publish link", () => void showPublishing(app)),
        toAgent,
        phone,
        notify,
        keys,
        end,
      ];
  list.append(...items.flatMap((each) => (each === end ? [h("hr"), end] : [each])));
  items[0]?.setAttribute("autofocus", "");
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const enabled = items.filter((each) => !each.disabled && each.checkVisibility());
    if (step) enabled.at((enabled.indexOf(event.target as HTMLButtonElement) + step) % enabled.length)?.focus();
  });
  // A click in the frame never reaches this document, but it does take the focus.
  addEventListener("blur", () => list.hidePopover());
  store.watch(
    (state) => [isClosed(state)],
    (state) => (end.disabled = isClosed(state)),
  );
  return h("div", {}, opener, list);
}

import type { App } from "../../app.ts";
import { stable } from "../../core/derive.ts";
import { button, classes, fill, h } from "../../core/dom.ts";
import { effect } from "../../core/signals.ts";
import type { ChangeList, Round } from "../../protocol.ts";
import { iconButton } from "../../ui/icons.ts";
import { repeatable } from "../../ui/presses.ts";
import { roundName } from "../entries.ts";
import { legend } from "./legend.ts";
import { changeList } from "./list.ts";

/** Changes stands above the conversation, or on a narrow screen between the page and the dock. */
export function changesPane(app: App): HTMLElement {
  const { changes } = app;
  const isEmpty = () => changes.entries.value.length === 0;

  function close(): void {
    changes.close();
    document.querySelector<HTMLElement>(".changes-button")?.focus();
  }

  const stepper = (name: "back" | "forward", label: string, key: string, by: 1 | -1) =>
    iconButton(name, label, () => changes.step(by), {
      ...repeatable,
      title: `${label} ( ${key} )`,
      "aria-keyshortcuts": key,
      disabled: isEmpty,
    });

  const element = h(
    "section",
    { id: "changes", class: "changes", "aria-labelledby": "changes-title", hidden: () => !changes.isOpen.value },
    h(
      "div",
      { class: "changes-header" },
      h("h2", { id: "changes-title" }, "Changes"),
      position(app),
      stepper("back", "Previous change", "{", -1),
      stepper("forward", "Next change", "}", 1),
      iconButton("remove", "Close changes", close),
    ),
    h("div", { class: "compare" }, roundChooser(app), versionSwitch(app)),
    h("div", { class: "changes-body" }, summary(app), changeList(app), legend(app)),
  );
  element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  return element;
}

/** A screen reader is also told what the entry is, since stepping leaves the focus where it was. */
function position({ changes }: App): HTMLElement {
  return h("p", { class: "position", role: "status" }, () => {
    const entries = changes.entries.value;
    const at = entries.findIndex(({ id }) => id === changes.selected.value);
    const change = entries[at]?.change;
    if (!change) return undefined;
    return [
      `${at + 1} of ${entries.length}`,
      h("span", { class: "visually-hidden" }, `: ${change.name}, ${change.kind}`),
    ];
  });
}

function summary({ comparison, connection }: App): HTMLElement {
  function words(): string {
    const list = comparison.list.value;
    if (!list) return comparison.hasFailed.value ? "The changes could not be listed." : "Comparing…";
    return connection.isOpen.value ? list.summary : `Before the connection was lost: ${list.summary}`;
  }
  const retry = button(
    { class: "link", hidden: () => !comparison.hasFailed.value },
    () => comparison.refresh(),
    "Try again",
  );
  const look = () => classes("summary", isPartial(comparison.list.value) && "partial");
  return h("div", { class: look }, h("p", { role: "status" }, words), retry);
}

/** Whether there may be changes that the list does not show. */
function isPartial(list: ChangeList | undefined): boolean {
  return list !== undefined && (!list.complete || list.total > list.changes.length);
}

function roundChooser({ boot, comparison, changes }: App): HTMLElement {
  const rounds = stable(() => comparison.list.value?.rounds ?? []);
  const round = stable(() => comparison.list.value?.round);
  const select: HTMLSelectElement = h("select", {
    "aria-label": "Compare with",
    disabled: () => rounds.value.length === 0,
    onchange: () => comparison.compareWith(Number(select.value)),
  });
  const option = (each: Round) =>
    h("option", { value: `${each.number}` }, `Since ${roundName(each, Boolean(boot.guest))}`);
  effect(() => {
    // Formatting the first time of day is slow, and must not hold up a page on which Changes is never opened.
    if (!changes.isOpen.value) return;
    fill(select, ...rounds.value.toReversed().map(option));
    select.value = String(round.value);
  });
  return select;
}

function versionSwitch({ earlier }: App): HTMLElement {
  const hint = () =>
    earlier.isAvailable.value ? "Flip between the versions ( \\ )" : "This page has no earlier version";
  const choice = (label: string, isEarlier: boolean, choose: () => void) =>
    button(
      {
        class: "version",
        ...(isEarlier && repeatable),
        "aria-pressed": () => String(isEarlier === (earlier.state.value !== "hidden")),
        "aria-busy": () => String(isEarlier && earlier.state.value === "coming"),
        disabled: () => !earlier.isAvailable.value,
      },
      choose,
      label,
    );
  return h(
    "div",
    { class: "versions", role: "group", "aria-label": "Version on screen", title: hint },
    // Earlier is a toggle, so that the versions can be flipped without moving the pointer.
    choice("Earlier", true, () => earlier.flip()),
    choice("Current", false, () => void earlier.showCurrent()),
  );
}

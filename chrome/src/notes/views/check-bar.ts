import type { App } from "../../app.ts";
import { button, h } from "../../core/dom.ts";
import { effect } from "../../core/signals.ts";
import { narrowScreen } from "../../shell/panel.ts";
import { iconButton } from "../../ui/icons.ts";
import { repeatable } from "../../ui/presses.ts";

/** The controls of "Check the round". They stay under the pointer while the notes pass. */
export function checkBar({ panel, notes, spotlight, roundCheck }: App): HTMLElement {
  const isAsked = () => roundCheck.current.value?.last.status === "asked";
  const isUnanswered = () => !roundCheck.current.value?.last.done_at;
  const keyed = (key: string, label: () => string, act: () => void, disabled: () => boolean) =>
    button(
      { class: "button", "aria-keyshortcuts": key, disabled },
      act,
      h("span", {}, label),
      h("kbd", { "aria-hidden": "true" }, key),
    );
  const reopen = keyed(
    "R",
    () => (isAsked() ? "Answer" : "Reopen"),
    () => roundCheck.reopenCurrent(),
    () => isUnanswered() || notes.isClosed.value,
  );
  const resolve = keyed(
    "E",
    () => (isAsked() ? "Dismiss" : "Resolve"),
    () => roundCheck.resolveCurrent(),
    isUnanswered,
  );
  const next = iconButton("forward", "Next answer", () => roundCheck.step(1), {
    ...repeatable,
    title: "Next answer ( J )",
  });
  const element = h(
    "div",
    {
      class: "check-bar",
      role: "group",
      "aria-label": "Check the round",
      hidden: () => !roundCheck.isOn.value || panel.drawer.value !== undefined,
    },
    h("p", { role: "status" }, () => `${roundCheck.position.value || "–"} of ${roundCheck.total.value}`),
    reopen,
    resolve,
    iconButton("back", "Previous answer", () => roundCheck.step(-1), { ...repeatable, title: "Previous answer ( K )" }),
    next,
    iconButton("remove", "Stop checking", () => roundCheck.stop(), { title: "Stop checking ( Esc )" }),
  );

  function revealCurrent(): void {
    const thread = roundCheck.current.value;
    if (thread) spotlight.revealNote(thread.last);
  }

  effect(() => {
    if (!roundCheck.isOn.value) return;
    queueMicrotask(() => next.focus());
    // The page has just lost half of a narrow screen, and the first target may be in that half.
    if (narrowScreen.matches) requestAnimationFrame(() => requestAnimationFrame(revealCurrent));
    return () => {
      const isFocusLost = document.activeElement === document.body || element.contains(document.activeElement);
      if (isFocusLost) element.parentElement?.querySelector<HTMLElement>(".conversation")?.focus();
    };
  });
  return element;
}

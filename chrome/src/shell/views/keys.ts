// The keys of the panel. `showShortcuts` lists them.
import type { App } from "../../app.ts";
import { action } from "../../core/signals.ts";
import { type PanelKey, panelKeyOf, plainKeyOf } from "../../protocol.ts";
import { showShortcuts } from "./shortcuts.ts";

export function listenToKeys(app: App, element: HTMLElement): void {
  const { artifact, panel, notices, roundCheck } = app;
  const hasDialog = () => document.querySelector("dialog[open]") !== null;
  const isListShown = () => panel.isOpen.value && panel.drawer.value === undefined;

  function pressPanelKey(key: PanelKey): void {
    if (key === "help") showShortcuts();
    else panel.toggle();
  }

  function search(): void {
    panel.closeDrawer();
    panel.setOpen(true);
    // The box can take the focus only once it is shown.
    queueMicrotask(() => element.querySelector<HTMLElement>("input[type=search]")?.focus());
  }

  const keys = new Map<string | undefined, () => unknown>([
    ["/", search],
    ["j", () => roundCheck.step(1)],
    ["k", () => roundCheck.step(-1)],
    ["c", () => roundCheck.start()],
    ["e", () => isListShown() && roundCheck.resolveCurrent()],
    ["r", () => isListShown() && roundCheck.reopenCurrent()],
    ["z", () => notices.undo()],
  ]);

  function handle(event: KeyboardEvent): void {
    if (hasDialog()) return;
    const panelKey = panelKeyOf(event);
    if (panelKey) pressPanelKey(panelKey);
    const key = plainKeyOf(event)?.toLowerCase();
    if (key === "escape") roundCheck.stop();
    const act = keys.get(key);
    if (!act) return;
    // The letter must not land in a box that the key opens.
    event.preventDefault();
    // A key that is held down may step, and do nothing else twice.
    if (!event.repeat || key === "j" || key === "k") act();
  }

  addEventListener("keydown", action(handle));
  artifact.on("panelKey", (key) => {
    // A real key in the frame activates this window too, and a script's message does not.
    if (navigator.userActivation.isActive && !hasDialog()) pressPanelKey(key);
  });
}

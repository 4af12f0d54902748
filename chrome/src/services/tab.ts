import type { Boot, Mode } from "../../../sdk/src/protocol/index.ts";
import { unsentOf } from "../store/notes.ts";
import { type AppStore, modeOf } from "../store/state.ts";
import { recall, remember } from "./remembered.ts";
import type { Writing } from "./writing.ts";

export const narrowScreen = matchMedia("(max-width: 859.98px)");

export function chooseMode(
  store: AppStore,
  mode: Mode = modeOf(store.state) === "annotate" ? "explore" : "annotate",
): void {
  store.update({ chosenMode: mode, hover: null });
}

/** Carries the mode, the panel and the open card across a reload of the review page. */
export function resumeTab(store: AppStore, writing: Writing, { key }: Boot): void {
  const mode = recall("sessionStorage", `mode:${key}`);
  const panelOpen = recall("sessionStorage", `panel:${key}`);
  const card = recall("sessionStorage", `card:${key}`);
  store.update({
    chosenMode: mode === "annotate" || mode === "explore" ? mode : undefined,
    panelOpen: typeof panelOpen === "boolean" ? panelOpen : !narrowScreen.matches,
  });
  narrowScreen.addEventListener("change", () => store.update({ panelOpen: !narrowScreen.matches }));

  let resumed = false;
  store.watch(
    (state) => [state.synced, state.shown],
    (state) => {
      if (resumed || !state.synced || !state.shown) return;
      resumed = true;
      const draft = unsentOf(state).find((note) => note.prompt_id === card && note.state === "draft");
      if (draft && !state.card) writing.open(draft, false);
    },
  );
  store.watch(
    (state) => [state.chosenMode, state.panelOpen, state.card?.promptId],
    (state) => {
      remember("sessionStorage", `mode:${key}`, state.chosenMode);
      remember("sessionStorage", `panel:${key}`, state.panelOpen);
      if (resumed) remember("sessionStorage", `card:${key}`, state.card?.promptId);
    },
  );
}

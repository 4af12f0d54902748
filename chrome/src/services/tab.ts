import type { Boot, Mode } from "../../../sdk/src/protocol/index.ts";
import { unsentOf } from "../store/notes.ts";
import { type AppStore, modeOf } from "../store/state.ts";
import { questionCount } from "../store/threads.ts";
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

/** Shows the page's title on the tab, and marks the title and the icon while a question waits. */
export function labelTab(store: AppStore): void {
  const link = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  const plain = link?.href ?? "";
  const dotted = plain.replace(
    "%3C/svg%3E",
    "%3Ccircle cx='18' cy='6' r='5.5' fill='%23f59e0b' stroke='%23fff'/%3E%3C/svg%3E",
  );
  store.watch(
    (state) => [state.title, state.shown?.page, state.entryPage, questionCount(state)],
    (state) => {
      const count = questionCount(state);
      const waiting = count > 0 ? `(${count}) ${count === 1 ? "Question" : "Questions"} · ` : "";
      document.title = `${waiting}${state.title || state.shown?.page || state.entryPage} · Lavish`;
      if (link) link.href = count > 0 ? dotted : plain;
    },
  );
}

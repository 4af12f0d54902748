import type { Changes, ChangesRequest } from "../../../sdk/src/protocol/index.ts";
import type { AppStore, State } from "../store/state.ts";
import { roundsOf } from "../store/threads.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";
import { narrowScreen } from "./tab.ts";

/** The send to compare with: the chosen one, or else the last. 0 stands for the first version. */
export function sinceOf(state: State): number {
  return state.since ?? roundsOf(state).at(-1)?.revision ?? 0;
}

/** Keeps the store's list of changes current. */
export function followChanges(store: AppStore, api: Api): void {
  store.watch(
    (state) => [state.shown, state.notes, state.since, state.connection === "open"],
    (state) => void refresh(state),
  );

  let current = "";
  async function refresh(state: State): Promise<void> {
    if (!state.shown || state.connection !== "open" || state.viewing) return;
    const request: ChangesRequest = { revision: state.shown.revision, since: sinceOf(state) };
    const name = JSON.stringify(request);
    if (name === current) return;
    current = name;
    const changes = await api.post<Changes>("changes", request).catch(() => undefined);
    if (name !== current) return;
    store.update({ changes });
    if (!changes) current = "";
  }
}

/** Shows an earlier revision, or with none the latest again. */
export function viewRevision(store: AppStore, artifact: Artifact, viewing: State["viewing"]): void {
  store.update({
    viewing,
    card: undefined,
    drawer: undefined,
    panelOpen: store.state.panelOpen && !narrowScreen.matches,
  });
  void artifact.open();
}

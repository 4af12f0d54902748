// What the agent asks of the open page: scripts and snapshots.
import type { ScriptReport, SnapshotReport } from "../../../sdk/src/protocol/index.ts";
import type { AppStore } from "../store/state.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";

/** The first snapshot wins, and that should be from the tab that the person is looking at. */
const hiddenDelay = 500;

export function followScripts(store: AppStore, api: Api, artifact: Artifact): void {
  const report = (each: ScriptReport) => store.state.guest || void api.post("script-reports", each).catch(() => {});
  let given = { loads: 0, through: 0 };
  let known = 0;
  artifact.on("ran", report);
  store.watch(
    (state) => [state.scripts, state.shown, state.synced],
    ({ scripts, shown, loads, entryPage, viewing, synced }) => {
      if (!shown || !synced) return;
      const replay = given.loads !== loads;
      const due = scripts.filter(
        ({ id, revision }) => (replay || id > given.through) && revision === shown.revision && !viewing,
      );
      given = { loads, through: due.at(-1)?.id ?? (replay ? 0 : given.through) };
      if (due.length > 0) artifact.send("run", { scripts: due, replay });
      for (const { id } of scripts)
        if (id > known && (viewing || shown.page !== entryPage)) report({ id, skipped: true });
      known = scripts.at(-1)?.id ?? known;
    },
  );
}

export function answerSnapshotCalls(store: AppStore, api: Api, artifact: Artifact): void {
  async function answer(call: string): Promise<void> {
    if (document.hidden) await new Promise((later) => setTimeout(later, hiddenDelay));
    const snapshot = await artifact.snapshot();
    const { shown } = store.state;
    if (shown) await api.post("snapshot-reports", { ...snapshot, call, shown } satisfies SnapshotReport);
  }
  store.watch(
    // A save that is on its way to the screen is waited for.
    (state) => [state.snapshotCall, state.shown, state.loading],
    ({ snapshotCall, shown, loading, revisions, viewing }) => {
      if (!snapshotCall || !shown || loading || (!viewing && (revisions[shown.page] ?? 0) > shown.revision)) return;
      store.update({ snapshotCall: undefined });
      answer(snapshotCall).catch(() => {});
    },
  );
}

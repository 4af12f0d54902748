// What the agent asks of the open page: scripts and snapshots.
import type { Needs } from "../app.ts";
import { computed, effect, signal } from "../core/signals.ts";
import { sleep } from "../core/time.ts";
import type { ScriptReport } from "../protocol.ts";

type Parts = Needs<"boot" | "api" | "review" | "artifact">;

/** The first snapshot wins, and that should be from the tab that the person is looking at. */
const hiddenDelay = 500;

/** Runs each script once in each document that shows its revision. */
export function runScripts({ boot, api, review, artifact }: Parts): void {
  let given = { documentNumber: 0, lastId: 0 };
  let lastKnownId = 0;

  function report(outcome: ScriptReport): void {
    if (!boot.guest) api.tell("script-reports", outcome);
  }

  artifact.on("ran", report);
  effect(() => {
    const shown = artifact.shown.value;
    if (!shown || !review.isSynced.value) return;
    const scripts = review.scripts.value;
    const documentNumber = artifact.documentNumber.value;

    const replay = given.documentNumber !== documentNumber;
    if (replay) given = { documentNumber, lastId: 0 };
    const due = scripts.filter(({ id, revision }) => id > given.lastId && revision === shown.revision);
    if (due.length > 0) {
      given.lastId = due.at(-1)?.id ?? 0;
      artifact.send("run", { scripts: due, replay });
    }

    const isElsewhere = shown.page !== review.entryPage.value;
    for (const { id } of scripts) {
      if (id > lastKnownId && isElsewhere) report({ id, skipped: true });
    }
    lastKnownId = scripts.at(-1)?.id ?? lastKnownId;
  });
}

export function answerSnapshotCalls({ api, review, artifact }: Parts): void {
  const unanswered = signal<string>();
  /** False while a save is on its way to the screen. */
  const isUpToDate = computed(() => {
    const shown = artifact.shown.value;
    if (!shown || artifact.isLoading.value) return false;
    return (review.revisions.value[shown.page] ?? 0) <= shown.revision;
  });

  async function answer(call: string): Promise<void> {
    if (document.hidden) await sleep(hiddenDelay);
    const snapshot = await artifact.snapshot();
    const shown = artifact.shown.value;
    if (shown) await api.post("snapshot-reports", { ...snapshot, call, shown });
  }

  review.updates.listen(({ snapshot_call }) => {
    if (snapshot_call) unanswered.value = snapshot_call;
  });
  effect(() => {
    const call = unanswered.value;
    if (!call || !isUpToDate.value) return;
    unanswered.value = undefined;
    answer(call).catch(() => {});
  });
}

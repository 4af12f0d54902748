import type { Release, ServerMessage } from "../../../sdk/src/protocol/index.ts";
import { notesOf } from "../store/notes.ts";
import type { AppStore, State } from "../store/state.ts";

/** Whether the person is in the middle of something that a reload would take off the screen. */
function isWriting(state: State): boolean {
  const open = [state.card?.promptId, state.editor?.promptId, state.composerId];
  return (
    open.some((id) => id && notesOf(state).get(id)?.prompt) || state.pending.length > 0 || Boolean(state.fullBoard)
  );
}

/** Returns what to do with each message, so that a page which a newer server has outdated says so. */
export function followReleases(store: AppStore, own: Release): (message: ServerMessage) => void {
  let farewell: ServerMessage = {};
  return (message) => {
    const { release, stopping } = message;
    if (stopping) farewell = message;
    if (!release) return;
    const isRebuilt = release.assets !== own.assets || farewell.stopping === "local-build";
    const outdated = release.version !== own.version ? "upgrade" : isRebuilt ? "local-build" : undefined;
    if (outdated && farewell.reload && !isWriting(store.state)) location.reload();
    else if (outdated) store.update({ outdated });
    farewell = {};
  };
}

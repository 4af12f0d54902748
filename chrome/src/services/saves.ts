import {
  AnyFile,
  type FilesRequest,
  isFirefox,
  type Load,
  type Sources,
  type SourcesRequest,
} from "../../../sdk/src/protocol/index.ts";
import { awaitsFixes } from "../store/issues.ts";
import type { AppStore, State } from "../store/state.ts";
import type { Api } from "./api.ts";
import type { Artifact } from "./artifact.ts";

/** A file that has gone is usually about to be written again. */
const missingPatience = 1500;
const fixPatience = 900;

/** Brings each save to the screen: as a patch where that is possible, and by loading the page again where not. */
export function followSaves(store: AppStore, api: Api, artifact: Artifact): void {
  let patching = false;
  let coalescing: ReturnType<typeof setTimeout> | undefined;

  async function catchUp(): Promise<void> {
    const { shown, revisions, connection, loading, silent } = store.state;
    if (store.state.viewing) return;
    const revision = revisions[shown?.page ?? ""] ?? 0;
    if (!shown || revision <= shown.revision || connection !== "open" || loading || patching || silent === shown.page)
      return;
    patching = true;
    const patched = await patchTo(shown, revision).catch(() => false);
    patching = false;
    if (patched || store.state.shown !== shown || store.state.loading) await catchUp();
    else await artifact.open();
  }

  async function patchTo(shown: Load, revision: number): Promise<boolean> {
    const sources = await api.post<Sources>("sources", {
      before: shown.revision,
      after: revision,
    } satisfies SourcesRequest);
    if (store.state.shown !== shown || !(await artifact.patch(sources, revision))) return false;
    store.update(withoutMended(store.state, sources));
    return true;
  }

  store.watch(
    (state) => [state.revisions, state.shown, state.connection, state.loading],
    (state) => {
      // A batch of fixes is often several saves, and each check of a half-done one would say Still present.
      clearTimeout(coalescing);
      if (awaitsFixes(state)) coalescing = setTimeout(catchUp, fixPatience);
      else void catchUp();
    },
  );
  // A page that did not load gets another try whenever its file, or the server, comes back.
  store.watch(
    (state) => [state.revisions[artifact.page], state.unreadable.includes(artifact.page), state.connection === "open"],
    ({ silent, connection, unreadable }) => {
      if (silent === artifact.page && connection === "open" && !unreadable.includes(silent)) void artifact.open();
    },
  );
  followFiles(store, api, artifact);
}

/** A patch fetches nothing again, so a file that failed is forgiven once the page stops naming it. */
function withoutMended({ files, strays }: State, { before, after }: Sources): Partial<State> {
  const mentions = (source: string, path: string) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    return source.includes(name) || source.includes(encodeURI(name));
  };
  const mended = (path: string) => mentions(before, path) && !mentions(after, path);
  // A stray path is usually mended by writing the same file's address in another way.
  const stillStrays = (path: string) =>
    !mended(path) && (!mentions(before, path) || addressIn(before, path) === addressIn(after, path));
  return {
    files: new Map([...files].filter(([name, file]) => !file.failed || !mended(name))),
    strays: strays.filter(stillStrays),
  };
}

/** The first address in a source that ends with this path's file name, as far back as its quote. */
function addressIn(source: string, path: string): string | undefined {
  const at = source.indexOf(path.slice(path.lastIndexOf("/") + 1));
  return source
    .slice(Math.max(at - 500, 0), at)
    .split(/["'(=]/)
    .at(-1);
}

function followFiles(store: AppStore, api: Api, artifact: Artifact): void {
  let seen: State["files"] = new Map();
  const changed = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function apply(): void {
    const files = [...changed].map((name) => store.state.files.get(name));
    changed.clear();
    // Firefox never fetches a stylesheet twice for one document.
    const canSwap = !isFirefox && files.every((file) => file?.stylesheet && file.stamp);
    if (canSwap && !store.state.loading) artifact.send("restyle", null);
    else void artifact.open();
  }

  store.watch(
    (state) => [state.files],
    ({ files }) => {
      const before = changed.size;
      let returned = false;
      for (const [name, { stamp }] of files) {
        const known = seen.get(name);
        if (name === artifact.page || (known ? known.stamp === stamp : name !== AnyFile)) continue;
        returned ||= changed.has(name);
        changed.add(name);
      }
      seen = files;
      if (changed.size === before && !returned) return;
      clearTimeout(timer);
      timer = setTimeout(apply, [...changed].some((name) => !files.get(name)?.stamp) ? missingPatience : 0);
    },
  );
  store.watch(
    (state) => [state.connection === "open"],
    ({ connection, files }) => {
      const request: FilesRequest = { files: [...files.values()] };
      if (connection === "open" && files.size > 0) api.post("files", request).catch(() => {});
    },
  );
}

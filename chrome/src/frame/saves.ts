// Brings each save to the screen: as a patch where that is possible, and by loading the page again where not.
import type { Needs } from "../app.ts";
import { computed } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";
import { AnyFile, isFirefox, type Load } from "../protocol.ts";
import type { LoadedFiles } from "./resources.ts";

type Parts = Needs<"api" | "connection" | "review" | "artifact" | "resources" | "issues">;

/** A revision that is newer than the one on screen. */
interface Save {
  shown: Load;
  revision: number;
}

/** A file that has gone is usually about to be written again. */
const missingFileDelay = 1500;
/** A batch of fixes is often several saves, and each check of a half-done one would say "Still present". */
const fixDelay = 900;

export function followSaves(parts: Parts): void {
  followPage(parts);
  retrySilentPage(parts);
  followFiles(parts);
}

function followPage({ api, connection, review, artifact, resources, issues }: Parts): void {
  const due = computed((): Save | undefined => {
    const shown = artifact.shown.value;
    if (!shown || !connection.isOpen.value) return undefined;
    if (artifact.isLoading.value || artifact.silentPage.value === shown.page) return undefined;
    const revision = review.revisions.value[shown.page] ?? 0;
    return revision > shown.revision ? { shown, revision } : undefined;
  });
  let isPatching = false;
  let timer: Timer | undefined;

  async function catchUp(): Promise<void> {
    const save = due.value;
    if (!save || isPatching) return;
    isPatching = true;
    const isPatched = await patch(save).catch(() => false);
    isPatching = false;
    const hasMovedOn = artifact.shown.value !== save.shown || artifact.isLoading.value;
    if (isPatched || hasMovedOn) await catchUp();
    else artifact.reload();
  }

  async function patch({ shown, revision }: Save): Promise<boolean> {
    const sources = await api.post("sources", { before: shown.revision, after: revision });
    await new Promise<void>((resolve) => artifact.hold.after(resolve));
    if (artifact.shown.value !== shown) return false;
    const isPatched = await artifact.patch(sources, revision);
    if (isPatched) resources.forgiveMended(sources);
    return isPatched;
  }

  due.subscribe((save) => {
    clearTimeout(timer);
    if (save && issues.awaitsFixes.value) timer = setTimeout(catchUp, fixDelay);
    else void catchUp();
  });
}

/** A page that did not load gets another try whenever it is saved, or its file or the server comes back. */
function retrySilentPage({ connection, review, artifact }: Parts): void {
  const servableRevision = computed(() => {
    const page = artifact.page.value;
    if (!connection.isOpen.value || review.unreadable.value.includes(page)) return undefined;
    return review.revisions.value[page] ?? 0;
  });
  servableRevision.subscribe((revision) => {
    if (revision !== undefined && artifact.silentPage.value === artifact.page.value) artifact.reload();
  });
}

function followFiles({ artifact, resources }: Parts): void {
  const changed = new Set<string>();
  let seen: LoadedFiles = new Map();
  let timer: Timer | undefined;

  function showChanged(): void {
    if (changed.size === 0) return;
    const files = [...changed].map((name) => resources.files.value.get(name));
    changed.clear();
    // Firefox never fetches a stylesheet twice for one document.
    const canSwap = !isFirefox && files.every((file) => file?.stylesheet && file.stamp);
    // Only a new load shows whether the stylesheet still asks for what failed.
    if (canSwap && !artifact.isLoading.value && !resources.hasFailures.value) artifact.send("restyle", null);
    else artifact.reload();
  }

  resources.files.subscribe((files) => {
    const names = savedBetween(seen, files).filter((name) => name !== artifact.page.value);
    seen = files;
    if (names.length === 0) return;
    for (const name of names) changed.add(name);
    const isAnyMissing = [...changed].some((name) => !files.get(name)?.stamp);
    clearTimeout(timer);
    timer = setTimeout(() => artifact.hold.after(showChanged), isAnyMissing ? missingFileDelay : 0);
  });
}

/** A file that is new to the list has only been loaded. The watched folder is listed only once something changed. */
function savedBetween(before: LoadedFiles, after: LoadedFiles): string[] {
  const saved = [...after.values()].filter(({ name, stamp }) => {
    const known = before.get(name);
    return known ? known.stamp !== stamp : name === AnyFile;
  });
  return saved.map(({ name }) => name);
}

import type { Needs } from "../app.ts";
import { batch, computed, type ReadonlySignal, signal } from "../core/signals.ts";
import type { LoadedFile, Sources, Update } from "../protocol.ts";

export type LoadedFiles = ReadonlyMap<string, LoadedFile>;

const maxStrays = 50;

/** The files that the page has asked for, and which of them it did not get. */
export class Resources {
  readonly #files = signal<LoadedFiles>(new Map());
  readonly files: ReadonlySignal<LoadedFiles> = this.#files;
  readonly #strays = signal<readonly string[]>([]);
  /** The paths that it asked for outside the served folder. */
  readonly strays: ReadonlySignal<readonly string[]> = this.#strays;
  readonly hasFailures = computed(
    () => this.#strays.value.length > 0 || [...this.#files.value.values()].some((file) => file.failed),
  );

  /** The entry page of the last update. A new one means that every file has a new name. */
  #entryPage: string | undefined;

  constructor({ api, connection, review, artifact }: Needs<"api" | "connection" | "review" | "artifact">) {
    review.updates.listen((update) => this.#apply(update));
    artifact.on("strayed", (path) => {
      const strays = this.#strays.value;
      if (!strays.includes(path) && strays.length <= maxStrays) this.#strays.value = [...strays, path];
    });
    // Whatever is still missing, the new frame will fail to get again.
    artifact.openings.listen(() => {
      this.#keepFiles((file) => !file.failed);
      this.#strays.value = [];
    });
    // A server that has restarted does not know which files to watch.
    connection.isOpen.subscribe((isOpen) => {
      const files = [...this.#files.value.values()];
      if (isOpen && files.length > 0) api.tell("files", { files });
    });
  }

  /** A patch fetches nothing again, so a file that failed is forgiven once the page stops naming it. */
  forgiveMended({ before, after }: Sources): void {
    const isDropped = (path: string) => mentions(before, path) && !mentions(after, path);
    // A stray path is usually mended by writing the same file's address in another way.
    const isRewritten = (path: string) => mentions(before, path) && addressIn(before, path) !== addressIn(after, path);
    batch(() => {
      this.#keepFiles((file) => !file.failed || !isDropped(file.name));
      this.#strays.value = this.#strays.value.filter((path) => !isDropped(path) && !isRewritten(path));
    });
  }

  #keepFiles(keep: (file: LoadedFile) => boolean): void {
    this.#files.value = new Map([...this.#files.value].filter(([, file]) => keep(file)));
  }

  #apply({ full, page, files = [] }: Update): void {
    const known = this.#files.value;
    const isReconnect = full && this.#entryPage !== undefined;
    const isRenamed = page !== this.#entryPage;
    this.#entryPage = page;
    // After a reconnect, the server may still list a failure that this tab has seen mended.
    const news = files.filter((file) => !(isReconnect && file.failed && !known.has(file.name)));
    if (news.length === 0 && !isRenamed) return;
    const next = new Map(isRenamed ? [] : known);
    for (const file of news) next.set(file.name, file);
    this.#files.value = next;
  }
}

function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function mentions(source: string, path: string): boolean {
  const name = fileNameOf(path);
  return source.includes(name) || source.includes(encodeURI(name));
}

/** The first address in a source that ends with this path's file name, as far back as its quote. */
function addressIn(source: string, path: string): string | undefined {
  const at = source.indexOf(fileNameOf(path));
  const textBefore = source.slice(Math.max(at - 500, 0), at);
  return textBefore.split(/["'(=]/).at(-1);
}

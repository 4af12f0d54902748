import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { type ReadonlySignal, signal } from "../core/signals.ts";
import type { Timer } from "../core/time.ts";
import type { Edition, FromPage } from "../protocol.ts";

type Parts = Needs<"boot" | "api" | "connection" | "review" | "artifact" | "viewport" | "resources" | "boards">;

/** What one check is of. When any of it changes, the page is checked again. */
export interface Subject {
  page: string;
  documentNumber: number;
  edition: Edition;
  width: number;
}

/** How long the page may be held back for its first check. */
const gateDuration = 300;
/** Saves, and the steps of a resize, come in bursts. */
export const burstDelay = 200;

/** Has the page's layout checked, and files what is found. A guest's tab checks nothing. */
export class Audit {
  readonly #parts: Parts;
  readonly #isGated = signal(false);
  /** Whether the page is masked until its first check. */
  readonly isGated: ReadonlySignal<boolean> = this.#isGated;
  readonly #checked = signal<Subject>();
  /** What the page on screen was checked as, for as long as it stays so. */
  readonly checked: ReadonlySignal<Subject | undefined> = this.#checked;
  /** Undefined while the page cannot be checked. */
  readonly #subject = stable((): Subject | undefined => {
    const { connection, review, artifact, viewport, boards } = this.#parts;
    const shown = artifact.shown.value;
    if (!shown || artifact.isLoading.value) return undefined;
    if (!connection.isOpen.value || review.endedBy.value || boards.fullSlot.value) return undefined;
    return {
      page: shown.page,
      documentNumber: artifact.documentNumber.value,
      edition: this.#edition(),
      width: viewport.width.value,
    };
  });

  #callCount = 0;
  /** The subject of the last call, for as long as its answer would be true. */
  #asked: Subject | undefined;
  #timer: Timer | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { boot, api, artifact } = parts;
    if (boot.guest) return;
    this.#isGated.value = !new URLSearchParams(location.search).has("no-gate");
    setTimeout(() => (this.#isGated.value = false), gateDuration);

    this.#subject.subscribe(() => this.#checkSoon());
    artifact.on("unfolded", () => this.#checkSoon());
    artifact.on("audited", (audit) => this.#file(audit));
    artifact.silentPage.subscribe((page) => {
      if (!page) return;
      api.tell("layout", { page, edition: this.#edition(), complete: false, width: 0, findings: [], folded: [] });
    });
  }

  #checkSoon(): void {
    clearTimeout(this.#timer);
    this.#asked = undefined;
    this.#checked.value = undefined;
    const subject = this.#subject.value;
    if (!subject) return;
    const ask = () => {
      this.#asked = subject;
      this.#parts.artifact.send("audit", ++this.#callCount);
    };
    this.#timer = setTimeout(ask, this.#isGated.value ? 0 : burstDelay);
  }

  #file({ call, ...audit }: FromPage["audited"]): void {
    const asked = this.#asked;
    this.#isGated.value = false;
    if (!asked || call !== this.#callCount) return;
    this.#asked = undefined;
    this.#parts.api.tell("layout", { ...audit, page: asked.page, edition: asked.edition });
    this.#checked.value = asked;
  }

  #edition(): Edition {
    const { artifact, resources } = this.#parts;
    const code = [...resources.files.value.values()].filter(({ name }) => /\.(css|[cm]?[jt]sx?)$/.test(name));
    // A stamp starts with the file's time in nanoseconds.
    const times = code.map(({ stamp }) => Number(stamp.split("-")[0]) / 1e6);
    return { revision: artifact.shown.value?.revision ?? 0, files_at: Math.round(Math.max(0, ...times)) };
  }
}

import type { Needs } from "../app.ts";
import { stable } from "../core/derive.ts";
import { effect, type ReadonlySignal, signal } from "../core/signals.ts";
import { decodePath } from "../core/text.ts";
import type { FailureReport, FailureResult } from "../protocol.ts";

type Parts = Needs<"boot" | "api" | "connection" | "review" | "artifact" | "resources" | "retries">;

// An agent writes a page and its files one after another, and some editors delete a file to
// save it. Neither is a failure unless it lasts.
const fileDelay = 400;
const pageDelay = 3000;
const retryDelay = 2000;

const nothingFound: FailureResult = { causes: [] };

/** Tells the server what did not load, which wakes the agent, and keeps the causes for the reviewer. */
export class Failures {
  readonly #found = signal(nothingFound);
  readonly found: ReadonlySignal<FailureResult> = this.#found;
  /** Counts the reports that did not get through, so that each is followed by another. */
  readonly #lostReports = signal(0);

  readonly #parts: Parts;
  /** Undefined while nothing has failed. */
  readonly #report = stable((): FailureReport | undefined => {
    const { review, artifact, resources, retries } = this.#parts;
    const page = artifact.page.value;
    const silentPage = retries.trouble.value ? undefined : artifact.silentPage.value;
    const names = new Set([
      ...review.unreadable.value.filter((name) => name === page),
      ...[...resources.files.value.values()].filter((file) => file.failed).map((file) => file.name),
      ...resources.strays.value.map(decodePath),
    ]);
    if (silentPage === undefined && names.size === 0) return undefined;
    return { page: silentPage ?? page, silent: silentPage !== undefined, names: [...names] };
  });

  constructor(parts: Parts) {
    this.#parts = parts;
    const { boot, connection, artifact } = parts;
    if (boot.guest) {
      // A guest's reports do not reach the agent, and the causes are not theirs to know.
      this.#report.subscribe((report) => {
        this.#found.value = report?.silent
          ? { causes: ["It is not part of the review, or did not load"] }
          : nothingFound;
      });
      return;
    }

    // The same report can have other causes in another revision, or once the server is back.
    const occasion = stable(() => ({
      report: this.#report.value,
      revision: artifact.shown.value?.revision,
      isLoading: artifact.isLoading.value,
      isOnline: connection.isOpen.value,
      lostReports: this.#lostReports.value,
    }));
    effect(() => {
      const { report, isLoading } = occasion.value;
      if (!report && !isLoading) this.#found.value = nothingFound;
      if (!report) return;
      const timer = setTimeout(() => this.#send(report), delayOf(report));
      return () => clearTimeout(timer);
    });
  }

  async #send(report: FailureReport): Promise<void> {
    const result = await this.#parts.api.post("failures", report).catch(() => undefined);
    if (this.#report.value !== report) return;
    if (result) this.#found.value = { ...result, causes: newestFirst(result.causes, this.#found.value.causes) };
    else if (this.#parts.connection.isOpen.value) setTimeout(() => this.#lostReports.value++, retryDelay);
  }
}

/** The banner has room for few causes, and must show the one for what the person has just done. */
function newestFirst(causes: string[], earlier: string[]): string[] {
  return causes.toSorted((one, other) => earlier.indexOf(one) - earlier.indexOf(other));
}

function delayOf({ silent, page, names }: FailureReport): number {
  if (silent) return 0;
  return names.includes(page) ? pageDelay : fileDelay;
}

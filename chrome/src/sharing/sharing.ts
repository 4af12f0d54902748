import { Refusal } from "../api/api.ts";
import type { Needs } from "../app.ts";
import { type ReadonlySignal, signal } from "../core/signals.ts";
import type { ExportReport, PhoneLink, Site } from "../protocol.ts";

export type Access = "public" | "generated" | "own";

export interface Exported {
  blob: Blob;
  /** Whether nothing was left out or changed. */
  isWhole: boolean;
}

/** A page as it was published. */
export interface Published extends Site {
  page: string;
  /** The one that was sent, whoever chose it. A public page has none. */
  password?: string;
}

export interface FailedPublish {
  access: Access;
  message: string;
}

/** Longer than the server waits for the host. */
const publishTimeout = 90_000;
const unanswered = "Lavish did not answer, so the page may exist. Publishing again could make a second copy";

/** The ways in which a page leaves this tab: as a file, as a published link, and as a link for a phone. */
export class Sharing {
  readonly #parts: Needs<"api">;
  readonly #lastFailure = signal<FailedPublish>();
  /** The last try that failed. Its page may exist, which must still be known when the dialog is opened again. */
  readonly lastFailure: ReadonlySignal<FailedPublish | undefined> = this.#lastFailure;
  readonly #published = signal<readonly Published[]>([]);
  /** What this tab has published, oldest first. The keys are in its memory, and nowhere else. */
  readonly published: ReadonlySignal<readonly Published[]> = this.#published;

  constructor(parts: Needs<"api">) {
    this.#parts = parts;
  }

  report(page: string): Promise<ExportReport> {
    return this.#parts.api.post("export-report", { page });
  }

  async export(page: string, withNotes: boolean): Promise<Exported> {
    const response = await this.#parts.api.export(page, withNotes);
    // Were it typed as HTML and opened instead of saved, it would run in this page's origin.
    const blob = new Blob([await response.blob()], { type: "application/octet-stream" });
    const hasNo = (kind: string) => response.headers.get(`X-Lavish-Export-${kind}-Count`) === "0";
    return { blob, isWhole: hasNo("Warning") && hasNo("Notice") };
  }

  /** Resolves to undefined if it fails, and `lastFailure` says why. */
  async publish(page: string, access: Access, password: string): Promise<Published | undefined> {
    const own = access === "own" ? password.trim() : "";
    const request = { page, generate_password: access === "generated", password: own };
    try {
      const site = await this.#parts.api.post("share", request, { timeout: publishTimeout });
      const before = this.#lastFailure.value;
      this.#lastFailure.value = before && { access: before.access, message: "" };
      const published = { ...site, page, password: own || site.password };
      this.#published.value = [...this.#published.value, published];
      return published;
    } catch (error) {
      const sentences = error instanceof Refusal ? [error.message, ...error.help] : [unanswered];
      this.#lastFailure.value = { access, message: `${sentences.join(". ")}.` };
      return undefined;
    }
  }

  phoneLink(): Promise<PhoneLink> {
    return this.#parts.api.post("phone-link", {});
  }
}

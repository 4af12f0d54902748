import type { Needs } from "../app.ts";
import type { ExportReport, PhoneLink } from "../protocol.ts";

export interface Exported {
  blob: Blob;
  /** Whether nothing was left out or changed. */
  isWhole: boolean;
}

/** A page as a file, and the review's link for a phone. */
export class Sharing {
  readonly #parts: Needs<"api">;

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

  phoneLink(): Promise<PhoneLink> {
    return this.#parts.api.post("phone-link", {});
  }
}

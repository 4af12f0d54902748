import type { Database } from "../core/database.ts";
import type { Attachment } from "../protocol.ts";

/** A row of the database, under the key [review, upload]. An earlier release may have left it. */
export interface Held {
  attachment: Attachment;
  blob: Blob;
  /** When it was attached. */
  at: number;
}

/** Keeps one review's files in IndexedDB until the server has them. */
export class Shelf {
  readonly #database: Database;
  readonly #review: string;

  constructor(database: Database, review: string) {
    this.#database = database;
    this.#review = review;
  }

  read(): Promise<Held[]> {
    return this.#database.rows<Held>("uploads", this.#review).catch(() => []);
  }

  async put(held: Held): Promise<void> {
    try {
      const table = await this.#database.table("uploads", "readwrite");
      table.put(held, [this.#review, held.attachment.upload]);
      await new Promise((resolve, reject) => {
        table.transaction.oncomplete = resolve;
        table.transaction.onabort = reject;
      });
    } catch {
      this.#database.markUnreliable();
    }
  }

  remove(upload: string): void {
    this.#database
      .table("uploads", "readwrite")
      .then((table) => table.delete([this.#review, upload]))
      .catch(() => {});
  }
}

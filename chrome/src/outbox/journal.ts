import type { Database } from "../core/database.ts";
import type { Write } from "../protocol.ts";

/**
 * Keeps one review's unconfirmed writes in IndexedDB, where they outlive the tab. A row is a Write under the key
 * [review, writer, seq]. Rows that an earlier release left must still be sent, so that shape cannot change.
 */
export class Journal {
  readonly #database: Database;
  readonly #review: string;

  constructor(database: Database, review: string) {
    this.#database = database;
    this.#review = review;
  }

  /** Every tab's writes, each writer's in order. A writer's name starts with when it began. */
  async read(): Promise<Write[]> {
    try {
      return await this.#database.rows<Write>("writes", this.#review);
    } catch {
      this.#database.markUnreliable();
      return [];
    }
  }

  /** Adds and removes in one step, so that a replaced write is never simply gone. */
  async change({ add = [], remove = [] }: { add?: Write[]; remove?: Write[] }): Promise<void> {
    const keyOf = (write: Write) => [this.#review, write.writer, write.seq];
    try {
      const table = await this.#database.table("writes", "readwrite");
      for (const write of add) table.put(write, keyOf(write));
      for (const write of remove) table.delete(keyOf(write));
      table.transaction.onabort = () => this.#database.markUnreliable();
      table.transaction.commit();
    } catch {
      this.#database.markUnreliable();
    }
  }
}

import type { Needs } from "../app.ts";
import type { Write } from "../protocol.ts";
import { hasOwnMark, isMarked } from "./link-marks.ts";

type Parts = Needs<"boot" | "api" | "database">;

/**
 * Keeps one review's unconfirmed writes in IndexedDB, where they outlive the tab. A row is a Write under the key
 * [review, writer, seq]. Rows that an earlier release left must still be sent, so that shape cannot change.
 */
export class Journal {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /**
   * The writes of this link's tabs, each writer's in order. A writer's name starts with when it began. Only the server
   * can say whose the writes of an earlier release are, and if it did not, they are left out and `isComplete` is false.
   */
  async read(): Promise<{ writes: Write[]; isComplete: boolean }> {
    const all = await this.#readAll();
    const unmarked = new Set(all.map(({ writer }) => writer).filter((writer) => !isMarked(writer)));
    const adoptable = await this.#adoptable([...unmarked]);
    const writes = all.filter(({ writer }) => hasOwnMark(writer, this.#parts.boot) || adoptable?.includes(writer));
    return { writes, isComplete: adoptable !== undefined };
  }

  /** Adds and removes in one step, so that a replaced write is never simply gone. */
  async change({ add = [], remove = [] }: { add?: Write[]; remove?: Write[] }): Promise<void> {
    const { boot, database } = this.#parts;
    const keyOf = (write: Write) => [boot.key, write.writer, write.seq];
    try {
      const table = await database.table("writes", "readwrite");
      for (const write of add) table.put(write, keyOf(write));
      for (const write of remove) table.delete(keyOf(write));
      table.transaction.onabort = () => database.markUnreliable();
      table.transaction.commit();
    } catch {
      database.markUnreliable();
    }
  }

  async #readAll(): Promise<Write[]> {
    const { boot, database } = this.#parts;
    try {
      return await database.rows<Write>("writes", boot.key);
    } catch {
      database.markUnreliable();
      return [];
    }
  }

  async #adoptable(writers: string[]): Promise<string[] | undefined> {
    if (writers.length === 0) return [];
    const answer = await this.#parts.api.post("writers", { writers }).catch(() => undefined);
    return answer?.writers;
  }
}

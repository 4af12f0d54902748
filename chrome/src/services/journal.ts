import type { Write } from "../../../sdk/src/protocol/index.ts";
import { resultOf, table, under } from "./database.ts";

/** Keeps one review's unconfirmed writes in IndexedDB, where they outlive the tab. */
export class Journal {
  readonly #review: string;
  readonly #onFailure: () => void;

  constructor(review: string, onFailure: () => void) {
    this.#review = review;
    this.#onFailure = onFailure;
  }

  /** Every tab's writes, each writer's in order. A writer's name starts with when it began. */
  async read(): Promise<Write[]> {
    try {
      return await resultOf<Write[]>((await table("writes")).getAll(under(this.#review)));
    } catch {
      this.#onFailure();
      return [];
    }
  }

  /** Adds and removes in one step, so that a replaced write is never simply gone. */
  change(add: Write[], remove: Write[]): void {
    const key = (write: Write) => [this.#review, write.writer, write.seq];
    table("writes", "readwrite")
      .then((writes) => {
        for (const write of add) writes.put(write, key(write));
        for (const write of remove) writes.delete(key(write));
        writes.transaction.onabort = this.#onFailure;
        writes.transaction.commit();
      })
      .catch(this.#onFailure);
  }
}

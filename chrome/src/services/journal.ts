import type { Write } from "../../../sdk/src/protocol/index.ts";

const table = "writes";

/** Keeps one review's unconfirmed writes in IndexedDB, where they outlive the tab. */
export class Journal {
  readonly #review: string;
  readonly #onFailure: () => void;
  readonly #db: Promise<IDBDatabase>;

  constructor(review: string, onFailure: () => void) {
    this.#review = review;
    this.#onFailure = onFailure;
    this.#db = new Promise<IDBDatabase>((resolve) => {
      const opening = indexedDB.open("lavish-outbox", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(table);
      resolve(resultOf(opening));
    });
  }

  /** Every tab's writes, each writer's in order. A writer's name starts with when it began. */
  async read(): Promise<Write[]> {
    try {
      const store = (await this.#db).transaction(table).objectStore(table);
      return await resultOf<Write[]>(store.getAll(IDBKeyRange.bound([this.#review], [this.#review, []])));
    } catch {
      this.#onFailure();
      return [];
    }
  }

  /** Adds and removes in one step, so that a replaced write is never simply gone. */
  change(add: Write[], remove: Write[]): void {
    const key = (write: Write) => [this.#review, write.writer, write.seq];
    this.#db
      .then((db) => {
        const transaction = db.transaction(table, "readwrite");
        for (const write of add) transaction.objectStore(table).put(write, key(write));
        for (const write of remove) transaction.objectStore(table).delete(key(write));
        transaction.onabort = this.#onFailure;
        transaction.commit();
      })
      .catch(this.#onFailure);
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

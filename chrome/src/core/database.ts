import { type ReadonlySignal, signal } from "./signals.ts";

// Other releases read and write the same database, so its name, version and tables are stored data.
const tables = ["writes", "page-storage", "uploads"] as const;

export type Table = (typeof tables)[number];

/** The browser's own database. Every key starts with a review's key. */
export class Database {
  readonly #isDurable = signal(true);
  /** False once the browser has refused to keep something that the person wrote. */
  readonly isDurable: ReadonlySignal<boolean> = this.#isDurable;
  #opened: Promise<IDBDatabase> | undefined;

  async table(name: Table, mode: IDBTransactionMode = "readonly"): Promise<IDBObjectStore> {
    this.#opened ??= openDatabase();
    const database = await this.#opened;
    return database.transaction(name, mode).objectStore(name);
  }

  /** The rows whose keys start with this review's key, in the order of their keys. */
  async rows<Row>(name: Table, review: string): Promise<Row[]> {
    const table = await this.table(name);
    return resultOf<Row[]>(table.getAll(under(review)));
  }

  markUnreliable(): void {
    this.#isDurable.value = false;
  }
}

/** The keys that start with these parts. */
export function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

async function openDatabase(): Promise<IDBDatabase> {
  const opening = indexedDB.open("lavish", 2);
  opening.onupgradeneeded = () => {
    for (const name of tables) {
      if (!opening.result.objectStoreNames.contains(name)) opening.result.createObjectStore(name);
    }
  };
  const database = await resultOf(opening);
  // An open connection would keep a tab of a later version from ever starting.
  database.onversionchange = () => database.close();
  return database;
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

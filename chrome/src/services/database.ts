const tables = ["writes", "page-storage", "uploads"] as const;

export type Table = (typeof tables)[number];

let opened: Promise<IDBDatabase> | undefined;

/** One table of the browser's own database. Every key starts with a review's key. */
export async function table(name: Table, mode: IDBTransactionMode = "readonly"): Promise<IDBObjectStore> {
  opened ??= new Promise<IDBDatabase>((resolve) => {
    const opening = indexedDB.open("lavish", 2);
    opening.onupgradeneeded = () => {
      const { result } = opening;
      for (const each of tables) if (!result.objectStoreNames.contains(each)) result.createObjectStore(each);
    };
    resolve(resultOf(opening));
    // An open connection would keep a tab of a later version from ever starting.
  }).then((database) => Object.assign(database, { onversionchange: () => database.close() }));
  return (await opened).transaction(name, mode).objectStore(name);
}

/** The keys that start with these parts. */
export function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

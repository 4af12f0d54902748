export type Table = "writes" | "page-storage";

let opened: Promise<IDBDatabase> | undefined;

/** One table of the browser's own database. Every key starts with a review's key. */
export async function table(name: Table, mode: IDBTransactionMode = "readonly"): Promise<IDBObjectStore> {
  opened ??= new Promise<IDBDatabase>((resolve) => {
    const opening = indexedDB.open("lavish", 1);
    opening.onupgradeneeded = () => {
      for (const each of ["writes", "page-storage"] satisfies Table[]) opening.result.createObjectStore(each);
    };
    resolve(resultOf(opening));
  });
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

import { type FromPage, type StorageArea, StorageNamePrefix, type StoredItems } from "../../protocol/index.ts";

type Change = FromPage["stored"];

/** The most characters of keys and values that one area holds, as in browsers. */
const quota = 5 * 1024 * 1024;

/** Gives the page localStorage, sessionStorage and cookies, all of which throw in an opaque origin. */
export function startStorage(report: (change: Change) => void): void {
  const carried = window.name.startsWith(StorageNamePrefix);
  const items: Partial<StoredItems> = carried ? JSON.parse(window.name.slice(StorageNamePrefix.length)) : {};
  const areas = { local: new Map(items.local), session: new Map(items.session), cookies: new Map(items.cookies) };

  // The frame's real name carries the items to the next document, so the page gets a name of its own.
  const setFrameName = Object.getOwnPropertyDescriptor(window, "name")?.set;
  if (carried)
    Object.defineProperty(window, "name", { value: "", writable: true, configurable: true, enumerable: true });
  let saving = false;

  function changed(change: Change): void {
    report(change);
    if (!carried || saving) return;
    saving = true;
    queueMicrotask(() => {
      saving = false;
      const now: StoredItems = { local: [...areas.local], session: [...areas.session], cookies: [...areas.cookies] };
      setFrameName?.call(window, StorageNamePrefix + JSON.stringify(now));
    });
  }

  const storageOf = (area: StorageArea) => makeStorage(areas[area], (key, value) => changed({ area, key, value }));
  for (const area of ["local", "session"] as const) {
    const storage = storageOf(area);
    Object.defineProperty(window, `${area}Storage`, { get: () => storage, configurable: true, enumerable: true });
  }
  Object.defineProperty(document, "cookie", { ...cookieJar(storageOf("cookies")), configurable: true });
}

function makeStorage(items: Map<string, string>, changed: (key: string | null, value: string | null) => void): Storage {
  const sizeOf = (key: string, value = items.get(key)) => (value === undefined ? 0 : key.length + value.length);
  let used = [...items.keys()].reduce((sum, key) => sum + sizeOf(key), 0);
  const methods = {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem(name: unknown, given: unknown) {
      const [key, value] = [String(name), String(given)];
      const size = used - sizeOf(key) + sizeOf(key, value);
      if (size > quota)
        throw new DOMException(`Setting the value of '${key}' exceeded the quota.`, "QuotaExceededError");
      used = size;
      items.set(key, value);
      changed(key, value);
    },
    removeItem(key: unknown) {
      used -= sizeOf(String(key));
      if (items.delete(String(key))) changed(String(key), null);
    },
    clear() {
      used = 0;
      items.clear();
      changed(null, null);
    },
  };
  // Items are properties too: storage.theme = "dark".
  const isItem = (key: string | symbol): key is string => typeof key === "string" && items.has(key);
  return new Proxy<Storage>(Object.create(Storage.prototype), {
    get: (_, key) => (isItem(key) && !(key in methods) ? items.get(key) : Reflect.get(methods, key)),
    set: (_, key, value) => methods.setItem(key, value) === undefined,
    deleteProperty: (_, key) => methods.removeItem(key) === undefined,
    has: (_, key) => isItem(key) || key in methods,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
}

/** Each cookie is kept as "expiry;value". Paths and domains are ignored: the review is one site. */
function cookieJar(jar: Storage): { get(): string; set(cookie: string): void } {
  return {
    get: () =>
      Object.keys(jar)
        .map((name) => [name, ...(jar.getItem(name) ?? "").split(";")])
        .filter(([, expiry]) => Number(expiry) > Date.now())
        .map(([name, , value]) => (name ? `${name}=${value}` : value))
        .join("; "),
    set(cookie) {
      const [pair = "", ...attributes] = String(cookie)
        .split(";")
        .map((part) => part.trim());
      const attribute = (name: string) =>
        attributes.find((each) => each.toLowerCase().startsWith(`${name}=`))?.slice(name.length + 1);
      const expiry = [
        Date.now() + 1000 * Number(attribute("max-age")),
        Date.parse(attribute("expires") ?? ""),
        Infinity,
      ].find((time) => !Number.isNaN(time));
      const name = pair.slice(0, Math.max(pair.indexOf("="), 0)).trim();
      if (Number(expiry) <= Date.now()) jar.removeItem(name);
      else jar.setItem(name, `${expiry};${pair.slice(pair.indexOf("=") + 1).trim()}`);
    },
  };
}

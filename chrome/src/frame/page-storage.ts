import { type Database, under } from "../core/database.ts";
import { recall, remember } from "../core/remembered.ts";
import { type FromPage, type StorageArea, StorageNamePrefix, type StoredItems } from "../protocol.ts";
import { checkedItems } from "./payloads.ts";

/** The SDK keeps to a quota, but a page's scripts can go around it. */
const maxCharacters = 16 * 1024 * 1024;

/** Keeps what the artifact stores, apart from other reviews', and hands it to each frame that shows it. */
export class PageStorage {
  readonly loaded: Promise<void>;
  readonly #database: Database;
  readonly #review: string;
  readonly #areas: Record<StorageArea, Map<string, string>>;
  #characters = 0;

  constructor(database: Database, review: string) {
    this.#database = database;
    this.#review = review;
    const session = new Map(checkedItems(recall("sessionStorage", `page:${review}`)));
    this.#areas = { local: new Map(), cookies: new Map(), session };
    // Most pages store nothing, and need not wait for the database. Without one, the items last as long as the tab.
    this.loaded = recall("localStorage", `stores:${review}`) ? this.#load().catch(() => {}) : Promise.resolve();
    addEventListener("pagehide", () => remember("sessionStorage", `page:${review}`, [...session]));
  }

  get frameName(): string {
    const { local, session, cookies } = this.#areas;
    return (
      StorageNamePrefix +
      JSON.stringify({ local: [...local], session: [...session], cookies: [...cookies] } satisfies StoredItems)
    );
  }

  change({ area, key, value }: FromPage["stored"]): void {
    const items = this.#areas[area];
    if (value !== null && this.#characters + value.length > maxCharacters) return;
    for (const each of key === null ? [...items.keys()] : [key]) this.#set(area, each, key === null ? null : value);
    if (area === "session") return;
    remember("localStorage", `stores:${this.#review}`, true);
    this.#database
      .table("page-storage", "readwrite")
      .then((stored) => {
        if (key === null) stored.delete(under(this.#review, area));
        else if (value === null) stored.delete([this.#review, area, key]);
        else stored.put([area, key, value], [this.#review, area, key]);
        stored.transaction.commit();
      })
      .catch(() => {});
  }

  #set(area: StorageArea, key: string, value: string | null): void {
    const items = this.#areas[area];
    const sizeOf = (text: string | null | undefined) => (typeof text === "string" ? key.length + text.length : 0);
    this.#characters += sizeOf(value) - sizeOf(items.get(key));
    if (value === null) items.delete(key);
    else items.set(key, value);
  }

  async #load(): Promise<void> {
    const rows = await this.#database.rows<[StorageArea, string, string]>("page-storage", this.#review);
    for (const row of rows) this.#set(...row);
  }
}

type StorageArea = "localStorage" | "sessionStorage";

/** Web Storage throws if it is blocked or over quota; the result is then undefined. */
export function tryStorageAccess<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

const itemsPrefix = "weightlab-items\n";

/** Web Storage, with the items that it rejects kept in `holder.name`. `window.name` survives a reload in any frame. */
export class FallbackStorage {
  readonly #holder: { name: string };
  readonly #fallbackKeys = new Set<string>();

  constructor(holder: { name: string }) {
    this.#holder = holder;
  }

  /** False if an item that was read or written is only in the fallback, and so is lost when the tab closes. */
  get isPersistent(): boolean {
    return this.#fallbackKeys.size === 0;
  }

  #readItems(): Record<string, string> {
    const { name } = this.#holder;
    return (name.startsWith(itemsPrefix) && tryStorageAccess(() => JSON.parse(name.slice(itemsPrefix.length)))) || {};
  }

  /** An undefined `value` deletes the item. A frame's own name is left alone until an item has to be kept. */
  #writeItem(key: string, value: string | undefined): void {
    const items = this.#readItems();
    if (value === undefined) this.#fallbackKeys.delete(key);
    else this.#fallbackKeys.add(key);
    if (items[key] !== value) this.#holder.name = itemsPrefix + JSON.stringify({ ...items, [key]: value });
  }

  /** The fallback's value, which is the newer one, and then the area's. Either may be absent. */
  getValues(area: StorageArea, key: string): string[] {
    return [this.#readItems()[key], tryStorageAccess(() => window[area].getItem(key))].filter(
      (value) => typeof value === "string",
    );
  }

  /** The newest value, or an empty string for an absent item. */
  getItem(area: StorageArea, key: string): string {
    if (this.#readItems()[key] !== undefined) this.#fallbackKeys.add(key);
    return this.getValues(area, key)[0] ?? "";
  }

  listKeys(area: StorageArea): string[] {
    return [...Object.keys(this.#readItems()), ...(tryStorageAccess(() => Object.keys(window[area])) ?? [])];
  }

  /** Returns false if the item went to the fallback. An empty `value` removes the item. */
  setItem(area: StorageArea, key: string, value: string): boolean {
    if (value === "") {
      this.removeItem(area, key);
      return true;
    }
    try {
      window[area].setItem(key, value);
      this.#writeItem(key, undefined);
      return true;
    } catch {
      this.#writeItem(key, value);
      return false;
    }
  }

  removeItem(area: StorageArea, key: string): void {
    this.#writeItem(key, undefined);
    tryStorageAccess(() => window[area].removeItem(key));
  }
}

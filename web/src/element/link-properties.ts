import type { PropertyDeclarations, ReactiveController, ReactiveElement } from "lit";
import { findSetting, type RawSettings, toKebabCase } from "#wasm/schema";
import type { LabStore } from "../state/lab-store.ts";
import { type Link, linkKeys, parseLinkEntries, settingKeys, toPropertyName } from "../state/link.ts";

type Host = ReactiveElement & { store: LabStore | undefined };

/** Every link key is a property of the element, by property name. `lang` keeps its standard meaning. */
export const linkKeysByProperty = new Map(
  linkKeys.filter((key) => key !== "lang").map((key) => [toPropertyName(key), key]),
);

/** Lit's accessors read the old value on each write, which would commit writes one by one. Hence `noAccessor`. */
export const linkPropertyDeclarations: PropertyDeclarations = Object.fromEntries(
  [...linkKeysByProperty.keys()].map((name) => [name, { attribute: toKebabCase(name), noAccessor: true }]),
);

/**
 * Backs the element's link properties with its store. Writes are buffered until the next update or read, and are
 * validated together, because one value's validity may depend on another.
 */
export class LinkPropertyController implements ReactiveController {
  readonly #host: Host;
  readonly #pendingValues = new Map<string, string | undefined>();

  constructor(host: Host) {
    this.#host = host;
    host.addController(this);
  }

  hostUpdate(): void {
    this.commitWrites();
  }

  /** The store's link or, until the store exists, the link that the pending values describe. */
  getLink(): Link {
    this.commitWrites();
    return this.#host.store?.link ?? parseLinkEntries(this.#pendingValues).link;
  }

  getValue(name: string): unknown {
    const link = this.getLink();
    if (name === "data") return link.file?.name;
    const setting = findSetting(link.lab, name);
    if (name in link) return link[name as keyof Link];
    return (
      link.rawSettings[name] ??
      (this.#host.store?.plan.settings as RawSettings | undefined)?.[name] ??
      setting?.defaultValue
    );
  }

  setValue(name: string, value: unknown): void {
    this.#pendingValues.set(name, value === null || value === undefined ? undefined : String(value));
    this.#host.requestUpdate();
  }

  replaceSettings(settings: RawSettings): void {
    for (const name of new Set([...settingKeys, ...Object.keys(settings)])) this.setValue(name, settings[name]);
  }

  commitWrites(): void {
    const { store } = this.#host;
    if (!store || this.#pendingValues.size === 0) return;
    const attributes = new Map(this.#pendingValues);
    this.#pendingValues.clear();
    store.dispatch({ type: "assignAttributes", attributes });
  }
}

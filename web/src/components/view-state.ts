import type { LabStore } from "../state/lab-store.ts";

/** Typed key of one value in a `ViewState`. It is compared by identity, so its owner declares it once. */
export interface ViewSlot<T> {
  /** Shared by every `ViewState`, so it must not be mutated. */
  readonly defaultValue: T;
  /** Returns a key for the lab state that the value refers to. The value is discarded when the key changes. */
  readonly getScope: ((store: LabStore) => string) | undefined;
}

export const createViewSlot = <T>(defaultValue: T, getScope?: ViewSlot<T>["getScope"]): ViewSlot<T> => ({
  defaultValue,
  getScope,
});

/** Transient UI state of one render root, such as open menus and selections. It is never stored or put in a link. */
export class ViewState {
  readonly requestRender: () => void;
  /** Set when the next render shows another route, which should be visible from its top. */
  shouldScrollToTop = false;
  /** Results are announced to screen readers only after the first interaction. */
  hasUserInteracted = false;
  /** Until the first result is painted, only the sections up to the first table are rendered. */
  isInitialRender = true;
  readonly #values = new Map<ViewSlot<unknown>, unknown>();
  readonly #scopes = new Map<ViewSlot<unknown>, string>();

  constructor(requestRender: () => void) {
    this.requestRender = requestRender;
  }

  get<T>(slot: ViewSlot<T>): T {
    return this.#values.has(slot) ? (this.#values.get(slot) as T) : slot.defaultValue;
  }

  /** Discards the values whose scope has changed since the previous call. Called before each render of a lab. */
  discardOutdatedValues(store: LabStore): void {
    for (const slot of this.#values.keys()) {
      const scope = slot.getScope?.(store);
      if (scope === undefined) continue;
      if ((this.#scopes.get(slot) ?? scope) === scope) this.#scopes.set(slot, scope);
      else for (const map of [this.#values, this.#scopes]) map.delete(slot);
    }
  }

  /** Stores `value` without requesting a render. */
  set<T>(slot: ViewSlot<T>, value: NoInfer<T>): void {
    this.#values.set(slot, value);
  }

  /** Stores `value` and requests a render. */
  update<T>(slot: ViewSlot<T>, value: NoInfer<T>): void {
    this.set(slot, value);
    this.requestRender();
  }
}

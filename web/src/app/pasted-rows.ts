// Pasted rows have no file to be picked again, so their text is stored in sessionStorage.
import type { LabStore } from "../state/lab-store.ts";
import { createPastedSource, findRecentFile, getPastedText, type LabState } from "../state/state.ts";

/** One sessionStorage entry. It is written only when the value that it is derived from changes. */
class SessionEntry {
  /** False if the last write failed, because storage is blocked or full. */
  isSaved = true;
  readonly #key: string;
  #lastValue: unknown;

  constructor(name: string) {
    this.#key = `weightlab ${name} ${location.pathname}`;
  }

  readText(): string | undefined {
    try {
      return sessionStorage.getItem(this.#key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** An undefined `value` removes the entry. */
  writeValue<T>(value: T | undefined, serialize: (value: T) => string): void {
    if (value === this.#lastValue) return;
    this.#lastValue = value;
    try {
      if (value === undefined) sessionStorage.removeItem(this.#key);
      else sessionStorage.setItem(this.#key, serialize(value));
      this.isSaved = true;
    } catch {
      this.isSaved = value === undefined;
    }
  }
}

/** Stores the rows that were last used as the dataset, and the paste field's text that has not been used yet. */
export class PastedRowsStorage {
  readonly #rows = new SessionEntry("pasted");
  readonly #draft = new SessionEntry("draft");

  restoreState(store: LabStore): void {
    const [rows, draft] = [this.#rows.readText(), this.#draft.readText()];
    if (rows !== undefined) store.dispatch({ type: "addRecentFile", source: createPastedSource(rows) });
    if (draft !== undefined) store.dispatch({ type: "setPastedDraft", text: draft });
  }

  /** Returns whether everything that was pasted will survive a reload. */
  saveState(state: LabState): boolean {
    this.#rows.writeValue(findRecentFile(state, "pasted"), getPastedText);
    this.#draft.writeValue(state.pastedDraft || undefined, String);
    return this.#rows.isSaved && this.#draft.isSaved;
  }
}

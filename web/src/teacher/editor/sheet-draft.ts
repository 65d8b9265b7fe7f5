import type { ExerciseSheet, LocalizedText, Question } from "#wasm/exercises";
import { buildSheet } from "../../state/draft.ts";
import type { LabStore } from "../../state/lab-store.ts";
import { replaceDraft } from "./draft-storage.ts";

const maxUndoCount = 100;

/** The store's custom sheet, with an undo history. Every change is also written to the draft storage. */
export class SheetDraft {
  /** False if the last change could not be stored. */
  isStored = true;
  readonly #store: LabStore;
  /** For each change, the sheet before it, and whether the change left that sheet in storage as a separate draft. */
  readonly #undoStack: { sheet: ExerciseSheet | undefined; isSwitch: boolean }[] = [];
  #lastField: unknown;

  constructor(store: LabStore) {
    this.#store = store;
    addEventListener("beforeunload", (event) => !this.isStored && this.sheet && event.preventDefault());
  }

  get sheet(): ExerciseSheet | undefined {
    return this.#store.state.customSheet;
  }

  get questions(): Question[] {
    return this.sheet?.questions ?? [];
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  /** Throws if the result is invalid. Consecutive changes from one `field` are undone together. */
  editSheet(title: LocalizedText | undefined, questions: Question[], field?: unknown): void {
    const sheet = buildSheet(title, questions);
    if (!field || field !== this.#lastField) this.#pushUndo(false);
    this.#lastField = field;
    this.#setSheet(sheet, false);
  }

  /** Opens another sheet, or none. The current one stays in storage. */
  switchSheet(sheet: ExerciseSheet | undefined): void {
    replaceDraft(undefined, this.sheet);
    this.#pushUndo(true);
    this.#setSheet(sheet, true);
  }

  undoChange(): void {
    const entry = this.#undoStack.pop();
    this.#lastField = undefined;
    if (entry) this.#setSheet(entry.sheet, entry.isSwitch);
  }

  #pushUndo(isSwitch: boolean): void {
    this.#lastField = undefined;
    if (this.#undoStack.push({ sheet: this.sheet, isSwitch }) > maxUndoCount) this.#undoStack.shift();
  }

  #setSheet(sheet: ExerciseSheet | undefined, isSwitch: boolean): void {
    this.isStored = replaceDraft(isSwitch ? undefined : this.sheet, sheet);
    this.#store.dispatch({ type: "setCustomSheet", sheet });
  }
}

import type { Variant } from "#wasm/exercises";
import type { Attempt, Score } from "./attempt.ts";

/** A finished question, with the last answer that was submitted for it. */
export interface QuestionOutcome {
  variant: Variant;
  answer: number;
  isCorrect: boolean;
}

/** From `computeSheetHash` and `computeLegacySheetHash`. Attempts are read under both, and written under `hash`. */
export interface SheetKey {
  hash: string;
  legacyHash: string;
}

/** Web Storage is blocked or full; the LMS rejected the last write; or no LMS session could be started. */
export type StorageFailure = "browser" | "lmsWrite" | "lmsConnection";

/** Persists attempts in the browser or in a learning management system (LMS). */
export interface AttemptStorage {
  /** An LMS receives the score. */
  readonly isLms: boolean;
  /** False if the LMS identifies the student. */
  readonly canSignOut: boolean;
  /** Why the last attempt was not saved where it belongs. */
  readonly failure: StorageFailure | undefined;
  getActiveStudentId(sheet: SheetKey): string | undefined;
  /** Returns `emptyAttempt` if no valid attempt is stored. */
  loadAttempt(sheet: SheetKey, studentId: string): Attempt;
  saveAttempt(sheet: SheetKey, studentId: string, attempt: Attempt, score: Score): void;
  /** Call it before `saveAttempt`, which commits it. */
  reportOutcome?(outcome: QuestionOutcome): void;
  /** Signs out of every sheet. `shouldErase` deletes the student's attempt at `sheet`. */
  signOut(sheet: SheetKey, studentId: string, shouldErase: boolean): void;
  /** Calls `listener` when another tab saves an attempt, and when any tab or element signs out. */
  observeChanges?(listener: () => void, signal: AbortSignal): void;
}

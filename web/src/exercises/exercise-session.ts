import { type Problem, toProblem } from "#wasm/errors";
import {
  computeLegacySheetHash,
  computeSheetHash,
  type ExerciseSheet,
  generateVariants,
  normalizeStudentId,
  type Variant,
} from "#wasm/exercises";
import type { Runtime } from "#wasm/runtime";
import type { LabStore } from "../state/lab-store.ts";
import {
  type Attempt,
  applyAnswer,
  computeScore,
  emptyAttempt,
  getQuestionStage,
  hasResponses,
  isFinalStage,
  mergeAttempts,
  reconcileAttempt,
} from "./attempt.ts";
import { type AttemptRecord, serializeWorkText } from "./attempt-format.ts";
import type { AttemptStorage, SheetKey } from "./attempt-storage.ts";
import { createFigureStore } from "./question-figure.ts";

type SessionState =
  | { kind: "signedOut" }
  | { kind: "loading"; studentId: string }
  | { kind: "failed"; studentId: string; problem: Problem }
  | ActiveSessionState;

export interface ActiveSessionState {
  kind: "active";
  studentId: string;
  variants: Variant[];
  attempt: Attempt;
  /** Computes the open question's figure; undefined on the submission page. */
  store: LabStore | undefined;
}

/** The state machine of one sheet: it signs a student in, generates their variants and saves their attempt. */
export class ExerciseSession {
  readonly sheet: ExerciseSheet;
  readonly storage: AttemptStorage;
  state: SessionState = { kind: "signedOut" };
  readonly #runtime: Runtime;
  readonly #onChange: () => void;
  readonly #sheetKey: SheetKey;
  readonly #observerController = new AbortController();
  /** The responses as last exported, in JSON. */
  #exportedResponses: string | undefined;
  #loadController: AbortController | undefined;

  constructor(runtime: Runtime, sheet: ExerciseSheet, storage: AttemptStorage, onChange: () => void) {
    this.sheet = sheet;
    this.storage = storage;
    this.#runtime = runtime;
    this.#onChange = onChange;
    this.#sheetKey = { hash: computeSheetHash(sheet), legacyHash: computeLegacySheetHash(sheet) };
    storage.observeChanges?.(() => this.#handleStorageChange(), this.#observerController.signal);
    const studentId = storage.getActiveStudentId(this.#sheetKey);
    if (studentId !== undefined) void this.startAttempt(studentId);
  }

  /** Whether the student has responses that are neither stored nor exported. */
  get hasUnsavedWork(): boolean {
    const { state } = this;
    if (state.kind !== "active" || !this.storage.failure || !hasResponses(state.attempt)) return false;
    return JSON.stringify(state.attempt.responses) !== this.#exportedResponses;
  }

  /** Resumes the student's stored attempt, merged with `newAttempt` if that is given. */
  async startAttempt(studentId: string, newAttempt?: Attempt): Promise<void> {
    const stored = this.storage.loadAttempt(this.#sheetKey, studentId);
    const attempt = newAttempt ? mergeAttempts(newAttempt, stored) : stored;
    this.#setState({ kind: "loading", studentId });
    this.#loadController = new AbortController();
    const { signal } = this.#loadController;
    try {
      // Stored answers are graded against variants seeded from this string, so its format must not change.
      const seedId = attempt.restartCount > 0 ? `${studentId}#${attempt.restartCount}` : studentId;
      const [variants = []] = await generateVariants(this.#runtime, this.sheet, [seedId], { signal });
      this.#commitState({ kind: "active", studentId, variants, attempt, store: undefined });
    } catch (error) {
      if (!signal.aborted) this.#setState({ kind: "failed", studentId, problem: toProblem(error) });
    }
  }

  restartAttempt(): void {
    const { state } = this;
    if (state.kind === "active")
      void this.startAttempt(state.studentId, { ...emptyAttempt, restartCount: state.attempt.restartCount + 1 });
  }

  /** Signs out of every sheet and, if `shouldErase`, deletes the student's stored attempt at this one. */
  signOut(shouldErase: boolean): void {
    if (this.state.kind !== "signedOut") this.storage.signOut(this.#sheetKey, this.state.studentId, shouldErase);
    this.#setState({ kind: "signedOut" });
  }

  /** Stops all computation and observation, and leaves the storage unchanged. */
  close(): void {
    this.#observerController.abort();
    this.#setState({ kind: "signedOut" });
  }

  selectQuestion(questionIndex: number): void {
    const { state } = this;
    if (state.kind === "active" && questionIndex !== state.attempt.questionIndex)
      this.#commitState({ ...state, attempt: { ...state.attempt, questionIndex }, store: undefined });
  }

  submitAnswer(answer: number): void {
    const { state } = this;
    const variant = state.kind === "active" && state.variants[state.attempt.questionIndex];
    if (!variant) return;
    const attempt = applyAnswer(state.attempt, variant, answer);
    if (attempt === state.attempt) return;
    const stage = getQuestionStage(variant, attempt.responses[attempt.questionIndex]);
    if (isFinalStage(stage)) this.storage.reportOutcome?.({ variant, answer, isCorrect: stage === "right" });
    this.#commitState({ ...state, attempt });
  }

  retrySave(): void {
    if (this.state.kind === "active") this.#commitState(this.state);
  }

  /** Returns the active attempt as a text for `parseWorkText`. */
  exportWork(): string {
    const { studentId, attempt } = this.state as ActiveSessionState;
    this.#exportedResponses = JSON.stringify(attempt.responses);
    return serializeWorkText({ sheetHash: this.#sheetKey.hash, studentId, attempt });
  }

  /** Merges `record` into its student's attempt, and signs that student in if nobody is. */
  importWork(record: AttemptRecord & { studentId: string }): "loaded" | "otherSheet" | "otherStudent" {
    if (record.sheetHash !== this.#sheetKey.hash) return "otherSheet";
    const { studentId } = this.state.kind === "signedOut" ? record : this.state;
    if (normalizeStudentId(studentId) !== normalizeStudentId(record.studentId)) return "otherStudent";
    void this.startAttempt(studentId, record.attempt);
    return "loaded";
  }

  /** Does not save, because two tabs would then notify each other forever. */
  #handleStorageChange(): void {
    const { state } = this;
    if (state.kind !== "active") return;
    const isSignedIn = this.storage.getActiveStudentId(this.#sheetKey) !== undefined;
    this.#setState(isSignedIn ? { ...state, attempt: this.#mergeStoredAttempt(state) } : { kind: "signedOut" });
  }

  /** Adds what another tab has stored. A stored attempt from another restart has other variants, and is ignored. */
  #mergeStoredAttempt({ studentId, variants, attempt }: ActiveSessionState): Attempt {
    const stored = this.storage.loadAttempt(this.#sheetKey, studentId);
    const local = reconcileAttempt(attempt, variants);
    return stored.restartCount === local.restartCount
      ? mergeAttempts(local, reconcileAttempt(stored, variants))
      : local;
  }

  /** Saves the attempt and enters `state`, creating the open question's store if `state` has none. */
  #commitState(state: ActiveSessionState) {
    const attempt = this.#mergeStoredAttempt(state);
    this.storage.saveAttempt(this.#sheetKey, state.studentId, attempt, computeScore(state.variants, attempt));
    const variant = state.variants[attempt.questionIndex];
    const store =
      state.store ?? (variant && createFigureStore(this.#runtime, variant.question, variant.settings, this.#onChange));
    this.#setState({ ...state, attempt, store });
  }

  #setState(nextState: SessionState) {
    const getStore = (state: SessionState) => (state.kind === "active" ? state.store : undefined);
    if (getStore(nextState) !== getStore(this.state)) getStore(this.state)?.setActive(false);
    this.#loadController?.abort();
    this.state = nextState;
    this.#onChange();
  }
}

import { normalizeStudentId } from "#wasm/exercises";
import { type Attempt, emptyAttempt, hasResponses, mergeAttempts, type Score } from "./attempt.ts";
import { type AttemptRecord, parseSuspendData, serializeSuspendData } from "./attempt-format.ts";
import type { AttemptStorage, QuestionOutcome, SheetKey, StorageFailure } from "./attempt-storage.ts";
import { BrowserAttemptStorage } from "./browser-storage.ts";
import { ScormConnection } from "./scorm-api.ts";

/** Separates the backup from attempts at the same sheet outside the LMS. */
const toBackupKey = ({ hash }: SheetKey): SheetKey => ({ hash: `scorm-${hash}`, legacyHash: "scorm" });

/** Stores the attempt in `cmi.suspend_data`. What the LMS does not accept is backed up in the browser until it does. */
export class ScormAttemptStorage implements AttemptStorage {
  readonly isLms = true;
  readonly #lms = new ScormConnection();
  readonly #backup = new BrowserAttemptStorage();
  readonly #reportedId = this.#lms.getValue("core.student_id");
  readonly canSignOut = ["", "null", "undefined"].includes(normalizeStudentId(this.#reportedId));
  failure: StorageFailure | undefined = this.#lms.isConnected ? undefined : "lmsConnection";
  /** An LMS keeps the last score instead of the best. */
  #bestPercent = Number(this.#lms.getValue("core.score.raw")) || 0;

  #readRecord({ hash, legacyHash }: SheetKey): AttemptRecord | undefined {
    const record = parseSuspendData(this.#lms.getValue("suspend_data"));
    if (record?.sheetHash !== hash && record?.sheetHash !== legacyHash) return undefined;
    // Release 0.1.0 seeded variants from a missing id too, so its answers are valid under that id only.
    const defaultId = !this.canSignOut || hasResponses(record.attempt) ? this.#reportedId : undefined;
    return { ...record, studentId: record.studentId ?? defaultId };
  }

  getActiveStudentId(sheet: SheetKey): string | undefined {
    return this.#readRecord(sheet)?.studentId ?? (this.canSignOut ? undefined : this.#reportedId);
  }

  loadAttempt(sheet: SheetKey, studentId: string): Attempt {
    const record = this.#readRecord(sheet);
    const isSameStudent = record && normalizeStudentId(record.studentId ?? "") === normalizeStudentId(studentId);
    const backup = this.#backup.loadAttempt(toBackupKey(sheet), studentId);
    const stored = isSameStudent ? record.attempt : emptyAttempt;
    return backup === emptyAttempt ? stored : mergeAttempts(backup, stored);
  }

  /** Writes every value each time, so that one successful commit makes up for all failed ones. */
  saveAttempt(sheet: SheetKey, studentId: string, attempt: Attempt, score: Score): void {
    const lms = this.#lms;
    const typedId = studentId === this.#reportedId && !this.canSignOut ? undefined : studentId;
    // An LMS reads the score as a percentage regardless of `score.max`, which is optional in SCORM 1.2.
    this.#bestPercent = Math.max((100 * score.points) / score.maxPoints, this.#bestPercent);
    const hasScore = score.unfinishedCount < score.maxPoints;
    if (hasScore) lms.setValues({ "core.score.min": 0, "core.score.max": 100 });
    const isAccepted = lms.setValues({
      suspend_data: serializeSuspendData({ sheetHash: sheet.hash, studentId: typedId, attempt }),
      // Otherwise the LMS would start a new attempt at the next launch.
      "core.exit": "suspend",
      ...(hasScore && { "core.score.raw": this.#bestPercent.toFixed(1) }),
      ...(lms.getValue("core.lesson_status") === "not attempted" && { "core.lesson_status": "incomplete" }),
      ...(score.unfinishedCount === 0 && { "core.lesson_status": "completed" }),
    });
    const isCommitted = lms.commitValues() && isAccepted;
    if (lms.isConnected) this.failure = isCommitted ? undefined : "lmsWrite";
    if (isCommitted) this.#backup.eraseAttempt(toBackupKey(sheet), studentId);
    else this.#backup.writeAttempt(toBackupKey(sheet), studentId, attempt);
  }

  /** Interactions are optional in SCORM 1.2, so their rejection is not a failure. */
  reportOutcome({ variant, answer: submitted, isCorrect }: QuestionOutcome): void {
    const { id, answer } = variant.question;
    const response =
      answer.kind === "choice" ? "abcdefgh"[submitted] : answer.kind === "goal" ? answer.among[submitted] : submitted;
    const interaction = `interactions.${Number(this.#lms.getValue("interactions._count")) || 0}`;
    this.#lms.setValues({
      [`${interaction}.id`]: id,
      [`${interaction}.type`]: answer.kind === "choice" ? "choice" : "numeric",
      [`${interaction}.student_response`]: response ?? "",
      [`${interaction}.result`]: isCorrect ? "correct" : "wrong",
    });
  }

  /** `suspend_data` has room for one attempt, which the next id overwrites. */
  signOut(sheet: SheetKey, studentId: string): void {
    this.#backup.writeAttempt(toBackupKey(sheet), studentId, this.loadAttempt(sheet, studentId));
  }
}

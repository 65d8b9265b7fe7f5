import {
  computeStudentHash,
  findSubmissions,
  type Handout,
  type HandoutQuestion,
  serializeSubmission,
} from "#wasm/assignments";
import { normalizeStudentId, parseTypedNumber } from "#wasm/exercises";
import type { FallbackStorage } from "../exercises/fallback-storage.ts";

/** Returns undefined if `answer` is neither one of the question's options nor a number that it can take. */
export function toResponse(question: HandoutQuestion, answer: string): string | undefined {
  if (question.optionResponses.length > 0) return question.optionResponses.find((response) => response === answer);
  return parseTypedNumber(answer, question.isInteger)?.toString();
}

/**
 * One student's answers. Each is a separate storage entry that is read on every access, so two tabs cannot overwrite
 * each other's work. The keys are a released format.
 */
export class AssignmentAttempt {
  readonly studentId: string;
  /** True if an answer has changed since the last `exportSubmission`. */
  hasUnexportedChanges = false;
  readonly #handout: Handout;
  readonly #storage: FallbackStorage;
  readonly #keyPrefix: string;

  constructor(handout: Handout, studentId: string, storage: FallbackStorage) {
    this.studentId = studentId;
    this.#handout = handout;
    this.#storage = storage;
    this.#keyPrefix = `weightlab-assignment-${handout.assignmentId}-${computeStudentHash(handout.assignmentId, studentId)}-`;
  }

  get isLocked(): boolean {
    return this.#readField("locked") !== "";
  }

  set isLocked(isLocked: boolean) {
    this.#writeField("locked", isLocked ? "1" : "");
  }

  /** The responses by question id, without those that `toResponse` rejects. */
  get responses(): Map<string, string> {
    const entries = this.#handout.questions.flatMap((question): [string, string][] => {
      const response = toResponse(question, this.getAnswer(question));
      return response === undefined ? [] : [[question.id, response]];
    });
    return new Map(entries);
  }

  /** The text as typed, or the selected option's response; empty if there is no answer. */
  getAnswer({ id }: HandoutQuestion): string {
    return this.#readField(`q.${id}`);
  }

  /** Does nothing while the attempt is locked. */
  setAnswer({ id }: HandoutQuestion, answer: string): void {
    if (this.isLocked) return;
    this.#writeField(`q.${id}`, answer);
    this.hasUnexportedChanges = true;
  }

  get submissionText(): string {
    const { studentId, responses } = this;
    return serializeSubmission({ assignmentId: this.#handout.assignmentId, studentId, responses });
  }

  exportSubmission(): string {
    this.hasUnexportedChanges = false;
    return this.submissionText;
  }

  /**
   * Fills unanswered questions from this student's last submission in `text`, and never replaces an answer. Returns
   * undefined if there is no such submission.
   */
  importSubmission(text: string): { loadedCount: number; keptCount: number } | undefined {
    const submission = findSubmissions(text)
      .filter((candidate) => "responses" in candidate)
      .filter(({ assignmentId }) => assignmentId === this.#handout.assignmentId)
      .findLast(({ studentId }) => normalizeStudentId(studentId) === normalizeStudentId(this.studentId));
    if (!submission) return undefined;
    const { responses } = this;
    const counts = { loadedCount: 0, keptCount: 0 };
    for (const question of this.#handout.questions) {
      const response = submission.responses.get(question.id);
      if (response === undefined) continue;
      if (!responses.has(question.id)) this.setAnswer(question, response);
      counts[(responses.get(question.id) ?? response) === response ? "loadedCount" : "keptCount"]++;
    }
    return counts;
  }

  eraseAnswers(): void {
    this.isLocked = false;
    for (const question of this.#handout.questions) this.setAnswer(question, "");
    this.hasUnexportedChanges = false;
  }

  #readField(field: string): string {
    return this.#storage.getItem("localStorage", this.#keyPrefix + field);
  }

  #writeField(field: string, value: string): void {
    this.#storage.setItem("localStorage", this.#keyPrefix + field, value);
  }
}

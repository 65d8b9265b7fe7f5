import { type Assignment, type ClassGrades, gradeSubmissions, type ReceivedSubmission } from "#wasm/assignments";
import { normalizeStudentId, type Student } from "#wasm/exercises";

/** An open assignment, the submissions received for it, and the teacher's choices among differing ones. */
export class GradingSession {
  /** Replaced on every change, so views can compare it by identity. */
  grades: ClassGrades;
  /** Numbers the pasted texts, which have no file name. */
  pasteCount = 0;
  #assignment: Assignment;
  #received: ReceivedSubmission[] = [];
  readonly #choices = new Map<string, number>();

  constructor(assignment: Assignment) {
    this.#assignment = assignment;
    this.grades = gradeSubmissions(assignment, []);
  }

  get hasSubmissions(): boolean {
    return this.#received.length > 0;
  }

  get assignment(): Assignment {
    return this.#assignment;
  }

  /** `assignment` must be the current one with more students. */
  set assignment(assignment: Assignment) {
    this.#assignment = assignment;
    this.#updateGrades();
  }

  /** A choice is withdrawn if the student has a new differing submission, which the teacher has not seen. */
  addSubmissions(received: ReceivedSubmission[]): void {
    this.#received = this.#received.concat(received);
    for (const [index, { student, submissions }] of gradeSubmissions(
      this.#assignment,
      this.#received,
    ).students.entries())
      if (submissions.length !== this.grades.students[index]?.submissions.length)
        this.#choices.delete(normalizeStudentId(student.id));
    this.#updateGrades();
  }

  clearSubmissions(): void {
    this.#received = [];
    this.#choices.clear();
    this.#updateGrades();
  }

  chooseSubmission({ id }: Student, index: number): void {
    this.#choices.set(normalizeStudentId(id), index);
    this.#updateGrades();
  }

  #updateGrades(): void {
    this.grades = gradeSubmissions(this.#assignment, this.#received, this.#choices);
  }
}

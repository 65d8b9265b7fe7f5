import { computeStudentHash, type Handout } from "#wasm/assignments";
import { generateRandomHex } from "#wasm/exercises";
import type { Runtime } from "#wasm/runtime";
import { signOutTokenKey } from "../exercises/browser-storage.ts";
import { FallbackStorage } from "../exercises/fallback-storage.ts";
import { createFigureStore } from "../exercises/question-figure.ts";
import type { LabStore } from "../state/lab-store.ts";
import { AssignmentAttempt } from "./attempt.ts";

/** Holds a hash of the id that signed in last, in any assignment. A tab of any other student is signed out. */
const activeStudentKey = "weightlab-assignment-active";

export interface SignedInState {
  attempt: AssignmentAttempt;
  variants: Handout["variants"][string];
  /** The index after the last question is the submission page. */
  questionIndex: number;
  /** Computes the open question's figure; undefined on the submission page. */
  store: LabStore | undefined;
}

/** One tab's student and open question. They are in `sessionStorage`, so a reload resumes and a new tab asks. */
export class StudentSession {
  readonly handout: Handout;
  readonly storage = new FallbackStorage(window);
  state: SignedInState | undefined;
  readonly #runtime: Runtime;
  readonly #onChange: () => void;
  readonly #studentKey: string;
  readonly #questionKey: string;

  constructor(runtime: Runtime, handout: Handout, onChange: () => void) {
    this.handout = handout;
    this.#runtime = runtime;
    this.#onChange = onChange;
    this.#studentKey = `weightlab-assignment-${handout.assignmentId}-student`;
    this.#questionKey = `weightlab-assignment-${handout.assignmentId}-question`;
    const studentId = this.storage.getItem("sessionStorage", this.#studentKey);
    if (studentId && this.#isActiveStudent(studentId))
      this.signIn(studentId, Number(this.storage.getItem("sessionStorage", this.#questionKey)) || 0);
    else this.#setState(undefined);
  }

  /** Returns false if `studentId` is not on the roster. */
  signIn(studentId: string, questionIndex = 0): boolean {
    const variants = this.handout.variants[computeStudentHash(this.handout.assignmentId, studentId)];
    if (!variants) return false;
    this.storage.setItem("localStorage", activeStudentKey, this.#hashActiveStudent(studentId));
    this.#openQuestion(new AssignmentAttempt(this.handout, studentId, this.storage), variants, questionIndex);
    return true;
  }

  /** Signs out of every assignment and practice sheet in every tab. The answers stay stored. */
  signOut(): void {
    this.storage.setItem("localStorage", activeStudentKey, "");
    this.storage.setItem("localStorage", signOutTokenKey, generateRandomHex(8));
    this.#setState(undefined);
  }

  selectQuestion(questionIndex: number): void {
    const { state } = this;
    if (state && questionIndex !== state.questionIndex)
      this.#openQuestion(state.attempt, state.variants, questionIndex);
  }

  /** Applies what another tab has stored: its answers, or its sign-out. */
  syncWithStorage(): void {
    if (this.state && !this.#isActiveStudent(this.state.attempt.studentId)) this.#setState(undefined);
    else this.#onChange();
  }

  #hashActiveStudent(studentId: string): string {
    return computeStudentHash(activeStudentKey + this.storage.getItem("localStorage", signOutTokenKey), studentId);
  }

  #isActiveStudent(studentId: string): boolean {
    return this.storage.getItem("localStorage", activeStudentKey) === this.#hashActiveStudent(studentId);
  }

  #openQuestion(attempt: AssignmentAttempt, variants: SignedInState["variants"], questionIndex: number): void {
    const [question, variant] = [this.handout.questions[questionIndex], variants[questionIndex]];
    const store = question && variant && createFigureStore(this.#runtime, question, variant[1], this.#onChange);
    this.#setState({ attempt, variants, questionIndex, store });
  }

  #setState(state: SignedInState | undefined): void {
    this.state?.store?.setActive(false);
    this.state = state;
    this.storage.setItem("sessionStorage", this.#studentKey, state?.attempt.studentId ?? "");
    this.storage.setItem("sessionStorage", this.#questionKey, String(state?.questionIndex ?? ""));
    this.#onChange();
  }
}

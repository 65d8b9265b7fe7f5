import { checkSheet, generateVariants, type Question, toSingleQuestionSheet, type Variant } from "#wasm/exercises";
import type { Runtime } from "#wasm/runtime";

export interface QuestionCheck {
  /** Set if the question passed. */
  variant?: Variant | undefined;
  error?: unknown;
}

interface CheckJob {
  controller: AbortController;
  completion: Promise<void>;
  result?: QuestionCheck;
}

/** Omits what affects neither a question's validity nor its variants, so that typing a text computes nothing. */
const getCheckKey = ({ id, lab, draw, settings, values, requires, answer }: Question, studentId: string) =>
  JSON.stringify([id, lab, draw, settings, values, requires, studentId]) +
  JSON.stringify(answer, (key, value) => (["text", "hint", "short", "beyond"].includes(key) ? undefined : value));

/** Checks each question of a draft in the background, and computes its variant for the preview. */
export class QuestionChecker {
  readonly #runtime: Runtime;
  readonly #onResult: () => void;
  readonly #jobsByKey = new Map<string, CheckJob>();
  /** By question id. A result stays visible until the next one is ready, so that the form does not jump. */
  readonly #lastResults = new Map<string, QuestionCheck>();

  constructor(runtime: Runtime, onResult: () => void) {
    this.#runtime = runtime;
    this.#onResult = onResult;
  }

  #startJob(question: Question, studentId: string): CheckJob {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    const computeVariant = async () => {
      const sheet = toSingleQuestionSheet(question);
      await checkSheet(this.#runtime, sheet, options);
      return { variant: (await generateVariants(this.#runtime, sheet, [studentId], options))[0]?.[0] };
    };
    const completion = computeVariant()
      .catch((error) => ({ error }))
      .then((result) => {
        job.result = result;
        if (!controller.signal.aborted) this.#onResult();
      });
    const job: CheckJob = { controller, completion };
    return job;
  }

  /** Starts the missing checks and aborts the obsolete ones. The result is parallel to `questions`. */
  checkQuestions(questions: Question[], studentId: string): (QuestionCheck | undefined)[] {
    const keys = questions.map((question) => getCheckKey(question, studentId));
    for (const [key, { controller }] of this.#jobsByKey) {
      if (keys.includes(key)) continue;
      controller.abort();
      this.#jobsByKey.delete(key);
    }
    return questions.map((question, index) => {
      const key = keys[index] as string;
      const job = this.#jobsByKey.get(key) ?? this.#startJob(question, studentId);
      this.#jobsByKey.set(key, job);
      const { variant, error } = job.result ?? {};
      if (job.result) this.#lastResults.set(question.id, { error, variant: variant && { ...variant, question } });
      return this.#lastResults.get(question.id);
    });
  }

  /** Waits for the current checks, and throws the error of one that failed. */
  async requirePassedChecks(): Promise<void> {
    for (const job of [...this.#jobsByKey.values()]) {
      await job.completion;
      if (job.result?.error) throw job.result.error;
    }
  }
}

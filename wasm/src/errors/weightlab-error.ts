import type { Problem } from "./problem.ts";

/** An error that the user can correct. `problem` describes it as data; `message` defaults to the problem's code. */
export class WeightlabError extends Error {
  override readonly name = "WeightlabError";
  readonly problem: Problem;

  constructor(problem: Problem, options?: { cause?: unknown; message?: string }) {
    super(options?.message ?? problem.code, options?.cause ? { cause: options.cause } : {});
    this.problem = problem;
  }
}

export function throwProblem(problem: Problem): never {
  throw new WeightlabError(problem);
}

/** Converts any thrown value for display. An internal error becomes `unexpected`, with its text as `reason`. */
export const toProblem = (error: unknown): Problem =>
  error instanceof WeightlabError ? error.problem : { code: "unexpected", reason: String(error) };

import type { Problem, ProblemDetails } from "../errors/problem.ts";
import { WeightlabError } from "../errors/weightlab-error.ts";
import type { MessageCatalog, SettingFormatter } from "./catalog.ts";

/** Formats setting names and numbers as they are written in code and on the command line. */
export const identifierFormatter: SettingFormatter = { formatName: (name) => name, formatNumber: String };

export const formatProblem = <Code extends keyof ProblemDetails>(
  problem: Problem<Code>,
  messages: MessageCatalog,
  formatter = identifierFormatter,
): string => messages.problems[problem.code](problem, formatter, (cause) => formatProblem(cause, messages, formatter));

/** Rethrows a `WeightlabError` from `callback` with a localized message. Inside the package its message is its code. */
export async function withLocalizedErrors<T>(messages: MessageCatalog, callback: () => Promise<T>): Promise<T> {
  try {
    return await callback();
  } catch (error) {
    if (!(error instanceof WeightlabError)) throw error;
    throw new WeightlabError(error.problem, { message: formatProblem(error.problem, messages), cause: error.cause });
  }
}

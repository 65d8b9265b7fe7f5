/**
 * A response is an answer as a submission holds it, in no particular language: a number in JavaScript's notation, a
 * goal's candidate in the same notation, or the 1-based position of a choice's option.
 */

import { formatAnswer, formatVariant } from "../exercises/format-variant.ts";
import { gradeAnswer, parseAnswer, type Variant } from "../exercises/grading.ts";
import type { Question } from "../exercises/sheet-schema.ts";
import type { MessageCatalog } from "../locales/catalog.ts";

/** The response for each option or candidate; empty for a numeric question. */
export function listOptionResponses({ answer }: Question): string[] {
  if (answer.kind === "number") return [];
  return answer.kind === "goal" ? answer.among.map(String) : answer.options.map((_, index) => String(index + 1));
}

/** Returns the argument of `gradeAnswer`, or undefined if `response` is not an answer to `question`. */
export function parseResponse(question: Question, response: string): number | undefined {
  const isCanonical = Number.isFinite(Number(response)) && String(Number(response)) === response;
  // A response that was written by hand is read as on a practice sheet.
  const number = isCanonical ? Number(response) : parseAnswer(question, response);
  if (question.answer.kind === "number") return number;
  const index = listOptionResponses(question).indexOf(String(number));
  return index < 0 ? undefined : index;
}

export function getCorrectResponse(variant: Variant, messages: MessageCatalog): string {
  const { question, answer } = variant;
  if (question.answer.kind !== "number") return listOptionResponses(question)[answer] as string;
  const rounded = formatVariant(variant, messages).answer as number;
  // A sheet's tolerance can be smaller than the rounding error.
  const exact = question.answer.percent ? 100 * answer : answer;
  return String(gradeAnswer(variant, rounded).isCorrect ? rounded : exact);
}

/** The option's text or the localized number. A response that cannot be parsed is returned unchanged. */
export function formatResponse(variant: Variant, response: string, messages: MessageCatalog): string {
  const submitted = parseResponse(variant.question, response);
  if (submitted === undefined) return response;
  if (variant.question.answer.kind === "number") return formatAnswer(submitted, messages);
  return formatVariant(variant, messages).options[submitted] as string;
}

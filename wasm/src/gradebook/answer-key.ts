import { formatAnswer, formatVariant } from "../exercises/format-variant.ts";
import type { Variant } from "../exercises/grading.ts";
import { deriveSheetSeed, type Student } from "../exercises/students.ts";
import { serializeCsv } from "../formatting/writers.ts";
import type { MessageCatalog } from "../locales/catalog.ts";

export interface StudentVariants extends Student {
  variants: Variant[];
}

export function buildQuestionJson(variant: Variant, messages: MessageCatalog) {
  const { id, prompt, task, options, answer } = formatVariant(variant, messages);
  return { id, prompt, task, options, answer, lab: variant.question.lab, settings: variant.settings };
}

/** The field names and their order are a released format. */
export const buildAnswerKeyJson = (students: StudentVariants[], messages: MessageCatalog) =>
  students.map(({ id, name, variants }) => ({
    student: id,
    name,
    seed: deriveSheetSeed(id),
    questions: variants.map((variant) => buildQuestionJson(variant, messages)),
  }));

/** One row per student and one column per question, numbered as in a student's submission. */
export function formatAnswerKeyCsv(students: StudentVariants[], messages: MessageCatalog): string {
  const formattedVariants = students.map(({ variants }) => variants.map((variant) => formatVariant(variant, messages)));
  const headings = (formattedVariants[0] ?? []).map(({ id, title }, i) => `${i + 1}. ${title || id}`);
  const rows = students.map(({ id, name }, i) => [
    id,
    name,
    ...(formattedVariants[i] ?? []).map(({ answer }) => formatAnswer(answer, messages)),
  ]);
  return serializeCsv([[messages.gradebook.student, messages.gradebook.name, ...headings], ...rows], messages);
}

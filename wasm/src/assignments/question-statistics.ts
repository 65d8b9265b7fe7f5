import { resolveLocalizedText } from "../exercises/format-variant.ts";
import type { ExerciseSheet, LocalizedText, Question } from "../exercises/sheet-schema.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import type { ClassGrades, GradedResponse } from "./grading.ts";

/** Counts over the students whose status is "graded". The field names are a released format. */
export interface QuestionStatistics {
  id: string;
  /** The question's number and heading. */
  title: string;
  right: number;
  wrong: number;
  unanswered: number;
  /** The wrong answers that the sheet names, in descending order of `count`. */
  mistakes: { description: string; count: number }[];
}

/** A placeholder has a different value for each student, so it is elided. */
const formatTemplate = (text: LocalizedText | undefined, messages: MessageCatalog) =>
  resolveLocalizedText(text, messages).replace(/\{[\w-]+%?\}/g, "…");

export const formatQuestionHeading = ({ id, title }: Question, index: number, messages: MessageCatalog): string =>
  `${index + 1}. ${formatTemplate(title, messages) || id}`;

/** Returns an empty string unless the response is a wrong answer that the sheet names. */
function describeMistake({ variant, submitted, grade }: GradedResponse, messages: MessageCatalog): string {
  if (submitted === undefined || !grade || grade.isCorrect) return "";
  const { answer, hint } = variant.question;
  if (answer.kind === "goal") return messages.assignment[submitted < variant.answer ? "shortOfGoal" : "beyondGoal"];
  if (answer.kind === "choice") return formatTemplate(answer.options[submitted]?.text, messages);
  // `gradeAnswer` falls back on the question's own hint if no mistake matches.
  return grade.hint === hint ? "" : formatTemplate(grade.hint, messages);
}

export function computeQuestionStatistics(
  { questions }: ExerciseSheet,
  { students }: ClassGrades,
  messages: MessageCatalog,
): QuestionStatistics[] {
  return questions.map((question, index) => {
    const responses = students.flatMap(({ accepted }) => accepted?.responses[index] ?? []);
    const right = responses.filter(({ grade }) => grade?.isCorrect).length;
    const unanswered = responses.filter(({ response }) => response === undefined).length;
    const mistakeCounts = new Map<string, number>();
    for (const description of responses.map((response) => describeMistake(response, messages)))
      if (description) mistakeCounts.set(description, (mistakeCounts.get(description) ?? 0) + 1);
    return {
      id: question.id,
      title: formatQuestionHeading(question, index, messages),
      right,
      wrong: responses.length - right - unanswered,
      unanswered,
      mistakes: [...mistakeCounts]
        .map(([description, count]) => ({ description, count }))
        .sort((first, second) => second.count - first.count),
    };
  });
}

/** An assignment's key and grades as JSON, CSV and text. The JSON field names are a released format. */

import type { Variant } from "../exercises/grading.ts";
import { serializeCsv } from "../formatting/writers.ts";
import { buildQuestionJson } from "../gradebook/answer-key.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import { formatExcerpt } from "../util/text.ts";
import type { Assignment } from "./assignment.ts";
import type { ClassGrades, GradedResponse, Rejection, StudentGrade } from "./grading.ts";
import { computeQuestionStatistics, formatQuestionHeading } from "./question-statistics.ts";
import { formatResponse, getCorrectResponse } from "./responses.ts";

export const buildAssignmentKeyJson = ({ students }: Assignment, messages: MessageCatalog) =>
  students.map(({ id, name, variants }) => ({
    student: id,
    name,
    questions: variants.map((variant) => ({
      ...buildQuestionJson(variant, messages),
      response: getCorrectResponse(variant, messages),
    })),
  }));

export const formatCorrectAnswer = (variant: Variant, messages: MessageCatalog): string =>
  formatResponse(variant, getCorrectResponse(variant, messages), messages);

/** Returns an empty string for an unanswered question. */
export const formatSubmittedResponse = ({ variant, response }: GradedResponse, messages: MessageCatalog): string =>
  response === undefined ? "" : formatResponse(variant, response, messages);

export function formatRejection({ code, studentId }: Rejection, messages: MessageCatalog): string {
  const reason = messages.assignment.rejectionReasons[code];
  return studentId ? `${reason} ${messages.gradebook.student}: ${formatExcerpt(studentId)}` : reason;
}

export function formatStatusCounts({ students, rejections }: ClassGrades, messages: MessageCatalog): string {
  const { statuses, rejected } = messages.assignment;
  const counts = Object.entries(statuses).map(
    ([status, label]) => `${label}: ${students.filter((grade) => grade.status === status).length}`,
  );
  return [...counts, `${rejected}: ${rejections.length}`].join(" · ");
}

export const buildGradesJson = ({ sheet }: Assignment, grades: ClassGrades, messages: MessageCatalog) => ({
  students: grades.students.map(({ student, status, accepted, submissions }) => ({
    student: student.id,
    name: student.name,
    status,
    points: accepted?.points ?? null,
    maxPoints: sheet.questions.length,
    answers: (accepted?.responses ?? []).map(({ variant, response, grade }) => ({
      id: variant.question.id,
      response: response ?? null,
      expected: getCorrectResponse(variant, messages),
      points: Number(grade?.isCorrect ?? false),
    })),
    submissions: submissions.map(({ files, points }) => ({ files, points })),
  })),
  rejected: grades.rejections.map((rejection) => ({
    file: rejection.file,
    reason: formatRejection(rejection, messages),
    code: rejection.code,
  })),
  questions: computeQuestionStatistics(sheet, grades, messages),
});

/** The points of a student who is not graded are empty, so that a spreadsheet does not average them as zeros. */
export function formatGradesCsv({ sheet }: Assignment, { students }: ClassGrades, messages: MessageCatalog): string {
  const { gradebook, assignment: labels } = messages;
  const questionHeadings = sheet.questions.flatMap((question, index) =>
    [labels.answer, labels.correctAnswer, labels.points].map(
      (label) => `${formatQuestionHeading(question, index, messages)}: ${label}`,
    ),
  );
  const formatRow = ({ student, status, accepted }: StudentGrade) => [
    student.id,
    student.name,
    labels.statuses[status],
    String(accepted?.points ?? ""),
    String(sheet.questions.length),
    ...student.variants.flatMap((variant, index) => {
      const response = accepted?.responses[index];
      const points = response ? String(Number(response.grade?.isCorrect ?? false)) : "";
      return [
        response ? formatSubmittedResponse(response, messages) : "",
        formatCorrectAnswer(variant, messages),
        points,
      ];
    }),
    accepted?.files.join(" | ") ?? "",
  ];
  const header = [gradebook.student, gradebook.name, labels.status, labels.points, labels.maxPoints];
  return serializeCsv([[...header, ...questionHeadings, labels.files], ...students.map(formatRow)], messages);
}

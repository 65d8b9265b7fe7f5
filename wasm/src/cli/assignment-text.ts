// The grades as text for a terminal.
import {
  type Assignment,
  type ClassGrades,
  computeQuestionStatistics,
  formatRejection,
  formatStatusCounts,
} from "#wasm/assignments";
import { type FormattedTable, toText } from "#wasm/formatting";
import type { MessageCatalog } from "#wasm/locales";
import { sanitizeLine } from "#wasm/util";

const createTable = (title: string, headings: string[], lines: (string | number)[][]): FormattedTable => ({
  title,
  fields: headings.map((heading, index) => ({
    heading,
    isNumeric: lines.some((line) => typeof line[index] === "number"),
    formatCell: (row) => String(row[index]),
  })),
  rows: lines.map((line) => Object.fromEntries(line.entries())),
});

/** The status counts, followed by everything that needs the teacher's attention. */
export function formatGradingNotes(grades: ClassGrades, messages: MessageCatalog): string {
  const rejections = grades.rejections.map((rejection) => `${rejection.file}: ${formatRejection(rejection, messages)}`);
  const choices = grades.students.flatMap(({ student, status, submissions }) =>
    (status === "conflict" ? submissions : []).map(
      ({ files, points }, index) =>
        `--choose ${student.id}=${index + 1}  ${messages.assignment.submissionOption(files.join(", "), points)}`,
    ),
  );
  return [formatStatusCounts(grades, messages), ...rejections, ...choices].map(sanitizeLine).join("\n");
}

export function formatGradesText({ sheet }: Assignment, grades: ClassGrades, messages: MessageCatalog): string {
  const { gradebook, assignment: labels } = messages;
  const studentTable = createTable(
    labels.grades,
    [gradebook.student, gradebook.name, labels.status, `${labels.points} / ${sheet.questions.length}`],
    grades.students.map(({ student, status, accepted }) => [
      student.id,
      student.name,
      labels.statuses[status],
      accepted?.points ?? "",
    ]),
  );
  const questionTable = createTable(
    labels.statistics,
    labels.statisticsHeadings,
    computeQuestionStatistics(sheet, grades, messages).map(({ title, right, wrong, unanswered, mistakes }) => [
      title,
      right,
      wrong,
      unanswered,
      mistakes.map(({ description, count }) => `${count} × ${description}`).join("  "),
    ]),
  );
  return `${toText([studentTable, questionTable])}\n${formatGradingNotes(grades, messages)}\n`;
}

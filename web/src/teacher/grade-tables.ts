import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import {
  computeQuestionStatistics,
  formatCorrectAnswer,
  formatQuestionHeading,
  formatRejection,
  formatSubmittedResponse,
  type GradedResponse,
  type StudentGrade,
} from "#wasm/assignments";
import type { Variant } from "#wasm/exercises";
import type { MessageCatalog } from "#wasm/locales";
import type { GradingSession } from "./grading-session.ts";

const renderTable = (id: string, title: string, headings: string[], rows: TemplateResult[]) =>
  html`<h3>${title}</h3><div class="table-scroller scroll-y" tabindex="0" role="region" aria-label=${title}>
    <table class="has-row-headers" data-table=${id}>
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${rows}</tbody>
    </table></div>`;

function renderAnswerCell(variant: Variant, graded: GradedResponse | undefined, messages: MessageCatalog) {
  const submitted = graded && formatSubmittedResponse(graded, messages);
  const isCorrect = graded?.grade?.isCorrect;
  const text = isCorrect
    ? `✓ ${submitted}`
    : `${submitted ? `✕ ${submitted}` : "–"} (${formatCorrectAnswer(variant, messages)})`;
  return html`<td class=${isCorrect ? "correct" : submitted ? "incorrect" : ""}>${text}</td>`;
}

function renderGradeTable({ assignment: { sheet }, grades }: GradingSession, messages: MessageCatalog) {
  const { gradebook, assignment: labels } = messages;
  const headings = [
    ...[gradebook.student, gradebook.name, labels.status, `${labels.points} / ${sheet.questions.length}`],
    ...sheet.questions.map((question, index) => formatQuestionHeading(question, index, messages)),
    labels.files,
  ];
  const renderRow = ({ student, status, accepted }: StudentGrade) =>
    html`<tr><th scope="row">${student.id}</th><td>${student.name}</td><td>${labels.statuses[status]}</td><td><b>${accepted?.points}</b></td>
      ${student.variants.map((variant, index) => renderAnswerCell(variant, accepted?.responses[index], messages))}<td>${accepted?.files.join(", ")}</td></tr>`;
  return html`${renderTable("grades", labels.grades, headings, grades.students.map(renderRow))}<small>${labels.tableHint}</small>`;
}

function renderStatistics({ assignment, grades }: GradingSession, messages: MessageCatalog) {
  const rows = computeQuestionStatistics(assignment.sheet, grades, messages).map(
    ({ title, right, wrong, unanswered, mistakes }) =>
      html`<tr><th scope="row">${title}</th><td>${right}</td><td>${wrong}</td><td>${unanswered}</td>
        <td class="prose">${mistakes.map(({ description, count }) => html`<div><b>${count} ×</b> ${description}</div>`)}</td></tr>`,
  );
  return renderTable("questions", messages.assignment.statistics, messages.assignment.statisticsHeadings, rows);
}

function renderRejections({ grades: { rejections } }: GradingSession, messages: MessageCatalog) {
  if (rejections.length === 0) return nothing;
  return html`<h3>${messages.assignment.rejected}</h3><ul class="rejections">
    ${rejections.map((rejection) => html`<li><b>${rejection.file}</b>: ${formatRejection(rejection, messages)}</li>`)}</ul>`;
}

function renderConflicts(session: GradingSession, messages: MessageCatalog, onChange: () => void) {
  const conflicts = session.grades.students.filter(({ submissions }) => submissions.length > 1);
  if (conflicts.length === 0) return nothing;
  const renderConflict = ({ student, submissions, accepted }: StudentGrade) => {
    const options = submissions.map((submission, index) => {
      const handleChange = () => {
        session.chooseSubmission(student, index);
        onChange();
      };
      const answers = submission.responses.map((response) => formatSubmittedResponse(response, messages) || "–");
      return html`<label class="checkbox"><input type="radio" name=${student.id} .checked=${live(submission === accepted)} @change=${handleChange}>
        <span>${messages.assignment.submissionOption(submission.files.join(", "), submission.points)} <small>${answers.join(" · ")}</small></span></label>`;
    });
    return html`<fieldset class="conflict"><legend>${student.id} ${student.name}</legend>${options}</fieldset>`;
  };
  return html`<h3>${messages.assignment.conflicts}</h3>${conflicts.map(renderConflict)}`;
}

/** What needs the teacher's attention comes first. */
export const renderGradeTables = (session: GradingSession, messages: MessageCatalog, onChange: () => void): unknown => [
  renderRejections(session, messages),
  renderConflicts(session, messages, onChange),
  renderGradeTable(session, messages),
  renderStatistics(session, messages),
];

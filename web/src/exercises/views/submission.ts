import { html, nothing, type TemplateResult } from "lit";
import { formatVariant, resolveLocalizedText } from "#wasm/exercises";
import { formatNumber, sanitizeLine } from "#wasm/util";
import { renderDisclosure } from "../../components/disclosure.ts";
import { copyWithFeedback, renderFeedback } from "../../components/feedback.ts";
import type { RenderContext } from "../../components/render-context.ts";
import { renderButton, renderNotice } from "../../components/widgets.ts";
import { createElement } from "../../views/table-format.ts";
import { computePoints, computeScore, getQuestionStage, isFinalStage } from "../attempt.ts";
import type { ActiveSessionState, ExerciseSession } from "../exercise-session.ts";
import { formatStudentId } from "../guest.ts";
import { formatSubmittedAnswer } from "./question.ts";

/** Each prompt with the student's answers. The solutions are omitted, because students share their submissions. */
function formatResponses(
  { variants, attempt }: ActiveSessionState,
  context: RenderContext,
): [question: string, answer: string][] {
  const { messages } = context;
  return variants.map((variant, i) => {
    const formatted = formatVariant(variant, messages);
    const response = attempt.responses[i];
    const stage = getQuestionStage(variant, response);
    const submittedAnswers =
      response?.submittedAnswers.map((submitted) => formatSubmittedAnswer(formatted, submitted, context)) ?? [];
    const points = formatNumber(computePoints(variant, response), messages);
    const answer =
      submittedAnswers.length > 0
        ? messages.exercise.answered(submittedAnswers.join(" → "), points)
        : messages.exercise.unanswered;
    return [
      formatted.prompt,
      isFinalStage(stage) || submittedAnswers.length === 0 ? answer : `${answer} ${messages.exercise.retryAvailable}`,
    ];
  });
}

export function renderSubmission(
  session: ExerciseSession,
  state: ActiveSessionState,
  context: RenderContext,
): TemplateResult {
  const { viewState, messages } = context;
  const labels = messages.exercise;
  const { points, maxPoints, unfinishedCount } = computeScore(state.variants, state.attempt);
  const score = labels.score(formatNumber(points, messages), String(maxPoints));
  const responses = formatResponses(state, context);
  const handleCopy = () => {
    const headerLines = [
      `weightlab: ${resolveLocalizedText(session.sheet.title, messages)}`,
      `${messages.gradebook.student}: ${formatStudentId(state.studentId, messages)}`,
      score,
    ];
    const items = responses.map(([question, answer]) =>
      createElement("li", question, createElement("br"), createElement("b", answer)),
    );
    const container = createElement(
      "div",
      ...headerLines.map((line) => createElement("p", line)),
      createElement("ol", ...items),
    );
    const numberedLines = responses.map(
      ([question, answer], i) => `${i + 1}. ${sanitizeLine(question)}\n${sanitizeLine(answer)}`,
    );
    return copyWithFeedback(
      viewState,
      "submission",
      { text: [headerLines.map(sanitizeLine).join("\n"), ...numberedLines].join("\n\n"), html: container.innerHTML },
      messages,
    );
  };
  const { isLms, failure } = session.storage;
  const renderEraseConfirmation = () =>
    html`<p class="note">${labels.eraseWarning}</p>${renderButton(labels.confirmErase, () => session.signOut(true))}`;
  return html`<div class="submission" tabindex="-1"><h3>${score}</h3>
    ${unfinishedCount > 0 ? renderNotice("", labels.openQuestionCount(String(unfinishedCount))) : nothing}
    ${isLms && !failure ? html`<p class="note">${labels.scormNote}</p>` : nothing}
    <div class="actions">${renderButton(labels.copySubmission, handleCopy, isLms ? "" : "primary")}${isLms && unfinishedCount === 0 ? renderButton(labels.restart, () => session.restartAttempt()) : nothing}</div>
    ${renderFeedback(viewState, "submission")}
    <ol>${responses.map(([question, answer]) => html`<li>${question}<br><b>${answer}</b></li>`)}</ol>
    ${isLms ? nothing : renderDisclosure(viewState, "erase", "collapsible", labels.erase, renderEraseConfirmation)}
  </div>`;
}

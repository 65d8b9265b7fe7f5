import { html, nothing, type TemplateResult } from "lit";
import { maxStudentIdLength, normalizeStudentId, resolveLocalizedText } from "#wasm/exercises";
import { formatProblem } from "#wasm/locales";
import { renderFeedback, showFeedback } from "../../components/feedback.ts";
import { keyed } from "../../components/keyed.ts";
import { createLabelFormatter, type RenderContext } from "../../components/render-context.ts";
import { renderButton, renderEntryField, renderNotice } from "../../components/widgets.ts";
import { renderCredit } from "../../views/lab.ts";
import { renderNotices } from "../../views/status.ts";
import { renderPartTabs } from "../../views/toolbar.ts";
import { getQuestionStage } from "../attempt.ts";
import type { ActiveSessionState, ExerciseSession } from "../exercise-session.ts";
import { formatStudentId, guestId } from "../guest.ts";
import { navigateToQuestion, renderQuestion } from "./question.ts";
import { renderSavedWorkPanel, renderStorageFailure } from "./saved-work.ts";
import { renderSubmission } from "./submission.ts";

function renderSignIn(session: ExerciseSession, { messages, viewState }: RenderContext): TemplateResult {
  const labels = messages.exercise;
  const handleSubmit = (text: string) => {
    showFeedback(viewState, "student", normalizeStudentId(text) ? "" : labels.studentIdRequired);
    if (normalizeStudentId(text)) void session.startAttempt(text.trim());
  };
  return html`<p>${labels.description(String(session.sheet.questions.length))}</p>
    ${renderEntryField({ id: "student", label: labels.studentId, action: labels.start, mode: "text", maxLength: maxStudentIdLength }, handleSubmit)}
    ${renderFeedback(viewState, "student")}<p class="note">${session.storage.isLms ? labels.lmsStudentIdHint : labels.studentIdHint}</p>
    ${session.storage.isLms ? nothing : html`<div class="actions">${renderButton(labels.startAsGuest, () => session.startAttempt(guestId))}</div>`}`;
}

function renderStepper(
  session: ExerciseSession,
  { variants, attempt }: ActiveSessionState,
  context: RenderContext,
): TemplateResult {
  const { messages } = context;
  const renderStep = (label: string, questionIndex: number, className: string, ariaLabel: string) =>
    html`<button type="button" class=${className} aria-label=${ariaLabel} aria-current=${questionIndex === attempt.questionIndex ? "step" : nothing} @click=${() => navigateToQuestion(session, context, questionIndex)}>${label}</button>`;
  const questionSteps = variants.map((variant, i) => {
    const stage = getQuestionStage(variant, attempt.responses[i]);
    return renderStep(
      String(i + 1),
      i,
      `is-${stage}`,
      `${messages.gradebook.question(i + 1)}: ${messages.exercise.stages[stage]}`,
    );
  });
  return html`<div class="stepper" role="group" aria-label=${messages.exercise.questions}>${questionSteps}${renderStep(messages.exercise.submission, variants.length, "", messages.exercise.submission)}</div>`;
}

function renderContents(session: ExerciseSession, context: RenderContext): unknown {
  const { messages } = context;
  const { state, storage } = session;
  if (state.kind === "signedOut") return renderSignIn(session, context);
  if (state.kind === "loading") return html`<p class="placeholder">${messages.status.loading}</p>`;
  const signOutButton = storage.canSignOut
    ? renderButton(
        state.studentId === guestId ? messages.exercise.enterStudentId : messages.exercise.switchStudent,
        () => session.signOut(false),
        "link",
      )
    : nothing;
  const studentInfo = html`<p class="student-info">${messages.gradebook.student}: <b>${formatStudentId(state.studentId, messages)}</b> ${signOutButton}</p>`;
  if (state.kind === "failed")
    return [studentInfo, renderNotice("error", formatProblem(state.problem, messages, createLabelFormatter(messages)))];
  const variant = state.variants[state.attempt.questionIndex];
  return [
    studentInfo,
    renderStepper(session, state, context),
    variant
      ? keyed(variant, renderQuestion(session, state, variant, context))
      : renderSubmission(session, state, context),
  ];
}

/** `session` is undefined if the link selects a custom sheet that is not embedded in this page. */
export function renderExerciseSheet(session: ExerciseSession | undefined, context: RenderContext): TemplateResult {
  const { messages } = context;
  const body = session
    ? html`<h2>${resolveLocalizedText(session.sheet.title, messages)}</h2>
        ${renderStorageFailure(session, context)}${renderContents(session, context)}${renderSavedWorkPanel(session, context)}`
    : renderNotice("error", messages.exercise.sheetRequired);
  return html`<div class="lab" tabindex="-1">${renderPartTabs(context)}${renderNotices(context)}
    <div class="sheet" tabindex="-1">${body}</div><div class="footer">${renderCredit(messages)}</div>
  </div>`;
}

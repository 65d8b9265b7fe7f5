import { html, nothing, type TemplateResult } from "lit";
import { maxStudentIdLength, normalizeStudentId } from "#wasm/exercises";
import { clearFeedback, renderFeedback, showFeedback } from "../components/feedback.ts";
import { keyed } from "../components/keyed.ts";
import { renderButton, renderEntryField, renderNotice } from "../components/widgets.ts";
import { renderCredit } from "../views/lab.ts";
import { type AttemptContext, navigateToQuestion, type StudentContext } from "./context.ts";
import { renderQuestion } from "./question-view.ts";
import { downloadSubmission, renderSubmission } from "./submission-view.ts";

function renderSignIn({ session, viewState, messages }: StudentContext): TemplateResult {
  const { exercise, studentPage: labels } = messages;
  const handleSubmit = (text: string) => {
    if (!normalizeStudentId(text)) showFeedback(viewState, "student", labels.studentIdRequired);
    else if (!session.signIn(text.trim())) showFeedback(viewState, "student", labels.unknownStudent);
  };
  return html`<p>${labels.description(String(session.handout.questions.length))}</p>
    ${renderEntryField({ id: "student", label: exercise.studentId, action: exercise.start, mode: "text", maxLength: maxStudentIdLength }, handleSubmit)}
    ${renderFeedback(viewState, "student")}<p class="note">${labels.studentIdHint}</p>`;
}

function renderStepper(context: AttemptContext): TemplateResult {
  const { session, attempt, questionIndex, messages } = context;
  const { questions } = session.handout;
  const { responses } = attempt;
  const renderStep = (index: number, label: string, className: string, ariaLabel: string) =>
    html`<button type="button" class=${className} aria-label=${ariaLabel} aria-current=${index === questionIndex ? "step" : nothing} @click=${() => navigateToQuestion(context, index)}>${label}</button>`;
  const questionSteps = questions.map(({ id }, index) => {
    const stage = responses.has(id) ? "answered" : "unanswered";
    const ariaLabel = `${messages.gradebook.question(index + 1)}: ${messages.studentPage[stage]}`;
    return renderStep(index, String(index + 1), `is-${stage}`, ariaLabel);
  });
  const { submission, questions: groupLabel } = messages.exercise;
  return html`<div class="stepper" role="group" aria-label=${groupLabel}>${questionSteps}${renderStep(questions.length, submission, "", submission)}</div>`;
}

function renderAttempt(context: AttemptContext): unknown {
  const { session, attempt, store, viewState, messages } = context;
  const labels = messages.studentPage;
  const unlockAnswers = () => {
    attempt.isLocked = false;
    clearFeedback(viewState, "submission");
    viewState.requestRender();
  };
  // This reads every answer, which `isPersistent` then accounts for.
  const stepper = renderStepper(context);
  const signOutButton = renderButton(messages.exercise.switchStudent, () => session.signOut(), "link");
  const saveButton = renderButton(labels.saveWork, () => downloadSubmission(context, "save"));
  return [
    html`<p class="student-info">${messages.gradebook.student}: <b>${attempt.studentId}</b> ${signOutButton}</p>`,
    session.storage.isPersistent
      ? nothing
      : [renderNotice("", labels.storageUnavailable, saveButton), renderFeedback(viewState, "save")],
    stepper,
    attempt.isLocked
      ? renderNotice("", `${labels.locked} ${labels.unlockWarning}`, renderButton(labels.unlock, unlockAnswers))
      : nothing,
    store ? keyed(store, renderQuestion(context, store)) : renderSubmission(context),
  ];
}

export function renderAssignment(context: StudentContext): TemplateResult {
  const { session, messages } = context;
  return html`<div class="lab" tabindex="-1"><div class="sheet" tabindex="-1">
    <h2>${session.handout.title[messages.locale]}</h2>
    ${session.state ? renderAttempt({ ...context, ...session.state }) : renderSignIn(context)}
  </div><div class="footer">${renderCredit(messages)}</div></div>`;
}

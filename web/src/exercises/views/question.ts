import { html, nothing, type TemplateResult } from "lit";
import {
  type FormattedVariant,
  formatVariant,
  gradeAnswer,
  interpolateText,
  parseAnswer,
  toCandidateSettings,
  type Variant,
} from "#wasm/exercises";
import type { RawSettings, SettingName } from "#wasm/schema";
import { formatNumber } from "#wasm/util";
import { renderFeedback, showFeedback } from "../../components/feedback.ts";
import { keyed } from "../../components/keyed.ts";
import { type RenderContext, setSettings } from "../../components/render-context.ts";
import { createViewSlot } from "../../components/view-state.ts";
import { renderButton, renderEntryField, renderToggle } from "../../components/widgets.ts";
import type { LabStore } from "../../state/lab-store.ts";
import { computePoints, getQuestionStage, isFinalStage, type QuestionResponse } from "../attempt.ts";
import type { ActiveSessionState, ExerciseSession } from "../exercise-session.ts";
import { renderFigure } from "../question-figure.ts";

const selectedOptionSlot = createViewSlot<number | undefined>(undefined);

interface QuestionProps {
  session: ExerciseSession;
  variant: Variant;
  formatted: FormattedVariant;
  context: RenderContext;
}

export function navigateToQuestion(
  session: ExerciseSession,
  { viewState }: RenderContext,
  questionIndex: number,
): void {
  viewState.shouldScrollToTop = true;
  viewState.set(selectedOptionSlot, undefined);
  showFeedback(viewState, "answer", "");
  session.selectQuestion(questionIndex);
}

export const formatSubmittedAnswer = (
  { options }: FormattedVariant,
  submitted: number,
  { messages }: RenderContext,
): string => options[submitted] ?? formatNumber(submitted, messages);

/** A numeric input, or one toggle per option. */
function renderAnswerForm(
  { session, variant, formatted, context }: QuestionProps,
  label: string,
  action: string,
): unknown {
  const { viewState, messages } = context;
  const submitAnswer = (submitted: number | undefined, errorMessage: string) => {
    showFeedback(viewState, "answer", submitted === undefined ? errorMessage : "");
    if (submitted === undefined) return;
    viewState.set(selectedOptionSlot, undefined);
    session.submitAnswer(submitted);
  };
  if (formatted.options.length === 0) {
    const handleSubmit = (text: string) =>
      submitAnswer(parseAnswer(variant.question, text), messages.exercise.numberRequired);
    // The decimal keypad on phones has no minus sign.
    const mode = variant.answer < 0 ? "text" : "decimal";
    return [
      renderEntryField({ id: "answer", label, action, mode, maxLength: 24 }, handleSubmit),
      renderFeedback(viewState, "answer"),
    ];
  }
  const selectedIndex = viewState.get(selectedOptionSlot);
  const options = formatted.options.map((text, i) =>
    renderToggle(text, i === selectedIndex, () => viewState.update(selectedOptionSlot, i)),
  );
  return html`<fieldset class="control full-width"><legend>${label}</legend><div class="toggle-group">${options}</div></fieldset>
    ${renderButton(action, () => submitAnswer(selectedIndex, messages.exercise.optionRequired), "primary")}${renderFeedback(viewState, "answer")}`;
}

/** Each candidate's toggle changes the figure's setting, and the active candidate is submitted as the answer. */
function renderGoalForm(
  { session, variant, formatted, context }: QuestionProps,
  store: LabStore,
  acceptsAnswers: boolean,
): unknown {
  const { messages } = context;
  const { lab, answer } = variant.question;
  if (answer.kind !== "goal") return nothing;
  const activeIndex = answer.among.indexOf(Number((store.plan.settings as RawSettings)[answer.setting]));
  const candidates = answer.among.map((value, i) =>
    renderToggle(formatted.options[i], i === activeIndex, () =>
      setSettings({ store }, toCandidateSettings(lab, answer.setting, value)),
    ),
  );
  const checkButton = renderButton(
    messages.exercise.check,
    () => activeIndex >= 0 && session.submitAnswer(activeIndex),
    "primary",
  );
  return html`<fieldset class="control full-width"><legend>${messages.settings[answer.setting as SettingName][0]}</legend>
    <div class="toggle-group">${candidates}${acceptsAnswers ? checkButton : nothing}</div></fieldset>`;
}

function renderGrade({ variant, formatted, context }: QuestionProps, response: QuestionResponse): unknown {
  const { messages } = context;
  const labels = messages.exercise;
  const lastAnswer = response.submittedAnswers.at(-1);
  if (lastAnswer === undefined) return nothing;
  const stage = getQuestionStage(variant, response);
  const { isCorrect, hint, variables } = gradeAnswer(variant, lastAnswer);
  const submitted = formatSubmittedAnswer(formatted, lastAnswer, context);
  const answer = typeof formatted.answer === "number" ? formatNumber(formatted.answer, messages) : formatted.answer;
  const points = formatNumber(computePoints(variant, response), messages);
  return html`<div class="answer-feedback ${isCorrect ? "correct" : "incorrect"}">
    <p><b>${isCorrect ? labels.correct(submitted, points) : labels.incorrect(submitted)}</b> ${isCorrect ? nothing : interpolateText(hint, variant.question, variables, messages)}
      ${stage === "try" ? labels.retryHint : stage === "wrong" ? html`<b>${labels.correctAnswer(answer)}</b>` : nothing}</p>
    ${isFinalStage(stage) && formatted.explanation ? html`<p>${formatted.explanation}</p>` : nothing}
  </div>`;
}

/** The figure is hidden until the student has submitted a prediction. */
export function renderQuestion(
  session: ExerciseSession,
  state: ActiveSessionState,
  variant: Variant,
  context: RenderContext,
): TemplateResult {
  const { messages } = context;
  const labels = messages.exercise;
  const { attempt, variants, store } = state;
  const formatted = formatVariant(variant, messages);
  const props = { session, variant, formatted, context };
  const response = attempt.responses[attempt.questionIndex];
  const header = html`<h3>${attempt.questionIndex + 1}. ${formatted.title}</h3><p class="prompt">${formatted.prompt}</p>`;
  if (!response || !store) {
    return html`<div class="question" tabindex="-1"><div class="question-header">${header}
      <p class="note">${labels.predictionHint}</p><div class="answer-form">${renderAnswerForm(props, labels.prediction, labels.submitPrediction)}</div></div></div>`;
  }

  const acceptsAnswers = getQuestionStage(variant, response) === "try";
  const isGoal = variant.question.answer.kind === "goal";
  const isLastQuestion = attempt.questionIndex + 1 === variants.length;
  const nextButton = renderButton(
    `${isLastQuestion ? labels.submission : labels.next} →`,
    () => navigateToQuestion(session, context, attempt.questionIndex + 1),
    "primary",
  );
  const answerForm = html`<div class="answer-form" tabindex="-1">
    ${isGoal ? renderGoalForm(props, store, acceptsAnswers) : acceptsAnswers ? keyed(response.submittedAnswers.length, renderAnswerForm(props, labels.answer, labels.check)) : nothing}
    <div role="status">${renderGrade(props, response)}</div>${acceptsAnswers ? nothing : nextButton}
  </div>`;
  const workspace = html`<div class="workspace">${renderFigure(store, context)}</div>`;
  // A goal's toggles control the figure, so they precede it.
  return html`<div class="question has-workspace" tabindex="-1">
    <div class="question-header">${header}<p class="note">${labels.prediction}: <b>${formatSubmittedAnswer(formatted, response.prediction, context)}</b></p>
      ${formatted.task ? html`<p><b>${labels.taskLabel}</b> ${formatted.task}</p>` : nothing}</div>
    ${isGoal ? [answerForm, workspace] : [workspace, answerForm]}
  </div>`;
}

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { HandoutQuestion, QuestionText } from "#wasm/assignments";
import { toCandidateSettings } from "#wasm/exercises";
import type { MessageCatalog } from "#wasm/locales";
import type { RawSettings, SettingName } from "#wasm/schema";
import { formatNumber } from "#wasm/util";
import { setSettings } from "../components/render-context.ts";
import { renderButton, renderToggle } from "../components/widgets.ts";
import { renderFigure } from "../exercises/question-figure.ts";
import type { LabStore } from "../state/lab-store.ts";
import { toResponse } from "./attempt.ts";
import { type AttemptContext, getQuestion, navigateToQuestion } from "./context.ts";

type LocalizedQuestion = HandoutQuestion & QuestionText;

/** Says how a typed answer was read, or why it is left out; empty if there is none. */
function describeTypedAnswer(question: HandoutQuestion, answer: string, messages: MessageCatalog): string {
  if (!answer.trim()) return "";
  const response = toResponse(question, answer);
  const labels = messages.studentPage;
  return response === undefined ? labels.notANumber(answer) : labels.readAs(formatNumber(Number(response), messages));
}

/** Every edit is stored at once, so there is no submit button. */
function renderAnswerField(question: LocalizedQuestion, context: AttemptContext): TemplateResult {
  const { attempt, viewState, messages } = context;
  const answer = attempt.getAnswer(question);
  const label = messages.exercise.answer;
  const setAnswer = (text: string) => {
    attempt.setAnswer(question, text);
    viewState.requestRender();
  };
  if (question.optionResponses.length === 0) {
    // The full keyboard has a minus sign. A decimal keypad for the other questions would reveal an answer's sign.
    return html`<label class="control answer-field"><span>${label}</span>
      <input id="answer" type="text" maxlength="24" autocomplete="off" autocapitalize="off" spellcheck="false" ?disabled=${attempt.isLocked}
        .value=${live(answer)} @input=${({ target }: Event) => setAnswer((target as HTMLInputElement).value)}></label>
      <p class="note" role="status">${describeTypedAnswer(question, answer, messages)}</p>`;
  }
  const options = question.optionResponses.map((response, index) =>
    renderToggle(question.options[index], response === answer, () => setAnswer(response)),
  );
  const clearButton = answer ? renderButton(messages.studentPage.clearAnswer, () => setAnswer(""), "link") : nothing;
  return html`<fieldset class="control full-width" ?disabled=${attempt.isLocked}><legend>${label}</legend>
    <div class="toggle-group">${options}</div>${clearButton}</fieldset>`;
}

/** These toggles change only the figure, so that trying a candidate never changes the answer. */
function renderGoalControl(question: LocalizedQuestion, store: LabStore, messages: MessageCatalog): unknown {
  const { lab, goalSetting, optionResponses, options } = question;
  if (!goalSetting) return nothing;
  const activeValue = Number((store.plan.settings as RawSettings)[goalSetting]);
  const toggles = optionResponses
    .map(Number)
    .map((value, index) =>
      renderToggle(options[index], value === activeValue, () =>
        setSettings({ store }, toCandidateSettings(lab, goalSetting, value)),
      ),
    );
  return html`<fieldset class="control full-width"><legend>${messages.exercise.taskLabel} ${messages.settings[goalSetting as SettingName][0]}</legend>
    <div class="toggle-group">${toggles}</div></fieldset>`;
}

export function renderQuestion(context: AttemptContext, store: LabStore): TemplateResult {
  const { questionIndex, variants, messages } = context;
  const labels = messages.exercise;
  const question = getQuestion(context, questionIndex);
  const nextLabel = `${questionIndex + 1 === variants.length ? labels.submission : labels.next} →`;
  return html`<div class="question has-workspace" tabindex="-1">
    <div class="question-header"><h3>${questionIndex + 1}. ${question.title}</h3><p class="prompt">${question.prompt}</p>
      ${question.task ? html`<p><b>${labels.taskLabel}</b> ${question.task}</p>` : nothing}</div>
    <div class="workspace">${renderGoalControl(question, store, messages)}${renderFigure(store, context)}</div>
    <div class="answer-form">${renderAnswerField(question, context)}
      ${renderButton(nextLabel, () => navigateToQuestion(context, questionIndex + 1), "primary")}</div>
  </div>`;
}

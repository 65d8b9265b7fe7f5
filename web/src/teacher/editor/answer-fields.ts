/** The form fields that are particular to each kind of answer. */

import { html, nothing } from "lit";
import { type Condition, type Question, resolveLocalizedText } from "#wasm/exercises";
import type { MessageCatalog } from "#wasm/locales";
import { findSetting, parseSetting, type SettingName } from "#wasm/schema";
import { formatNumber } from "#wasm/util";
import { renderButton, renderCheckbox, renderSelect } from "../../components/widgets.ts";
import { updateLocalizedText } from "../../state/draft.ts";
import { type AnswerOf, listGoalSettings, maxOptionCount, removeOption, setGoalSetting } from "./cell-questions.ts";
import type { PromptContext } from "./prompts.ts";
import { renderTextField } from "./text-field.ts";

export interface QuestionFormProps extends PromptContext {
  question: Question;
  onChange(edited: Question): void;
  onPickOption(): void;
}

const formatNumbers = (values: unknown[], messages: MessageCatalog) =>
  values
    .map((value) => (typeof value === "number" ? formatNumber(value, { ...messages, groupMark: "" }) : value))
    .join("; ");

/** An invalid item stays a string, which `buildSheet` rejects with its field's name. */
const parseNumbers = (input: string) => parseSetting({ type: "real", unit: "none", maxItems: 64 }, input) as number[];

function renderToleranceField(
  { question, messages, onChange }: QuestionFormProps,
  answer: AnswerOf<"number" | "choice">,
  label: string,
) {
  const setTolerance = (input: string) => {
    const tolerance = input.trim() ? parseSetting({ type: "real", unit: "none", maxItems: 0 }, input) : undefined;
    onChange({ ...question, answer: { ...answer, tolerance: tolerance as number | undefined } });
  };
  return renderTextField(label, formatNumbers([answer.tolerance ?? ""], messages), setTolerance);
}

function renderNumberFields(props: QuestionFormProps, answer: AnswerOf<"number">) {
  const { question, messages, onChange } = props;
  const setPercent = (percent: boolean) => onChange({ ...question, answer: { ...answer, percent } });
  return [
    renderCheckbox(messages.teacher.asPercent, answer.percent ?? false, setPercent),
    renderToleranceField(props, answer, messages.teacher.tolerance),
  ];
}

function renderChoiceFields(props: QuestionFormProps, answer: AnswerOf<"choice">) {
  const { question, messages, onChange } = props;
  const { editor } = messages;
  const { options } = answer;
  const optionFields = options.map((option, index) => {
    const setText = (input: string) => {
      const text = updateLocalizedText(option.text, messages.locale, input) as string;
      onChange({ ...question, answer: { ...answer, options: options.with(index, { ...option, text }) } });
    };
    const removeButton = html`<button type="button" aria-label=${editor.removeOption(index + 1)} @click=${() => onChange(removeOption(question, index))}>✕</button>`;
    return html`<div class="option-draft">${renderTextField(editor.option(index + 1), resolveLocalizedText(option.text, messages), setText, 2)}${options.length > 2 ? removeButton : nothing}</div>`;
  });
  const setPick = (pick: string) => onChange({ ...question, answer: { ...answer, pick: pick as typeof answer.pick } });
  return [
    renderSelect(editor.correctOption, Object.entries(editor.picks), answer.pick, setPick),
    optionFields,
    options.length < maxOptionCount ? html`<div>${renderButton(editor.addOption, props.onPickOption)}</div>` : nothing,
    renderToleranceField(props, answer, editor.minimumLead),
  ];
}

/** Edits a goal's target, if all of its conditions compare in one direction with one `draw` list. */
function renderTargetFields({ question, messages, onChange }: QuestionFormProps, answer: AnswerOf<"goal">) {
  const { editor } = messages;
  const { draw = {} } = question;
  const [first] = answer.conditions as [Condition];
  const direction = first.atLeast === undefined ? "atMost" : "atLeast";
  const name = String(first[direction]);
  const targets = Object.hasOwn(draw, name) ? draw[name] : undefined;
  const isUniform = (condition: Condition) => condition[direction] === name && Object.keys(condition).length === 2;
  if (!targets || !answer.conditions.every(isUniform)) return nothing;
  const setDirection = (key: string) => {
    const conditions = answer.conditions.map(({ value }) => ({ value, [key]: name }));
    onChange({ ...question, answer: { ...answer, conditions } });
  };
  const setTargets = (input: string) => onChange({ ...question, draw: { ...draw, [name]: parseNumbers(input) } });
  return [
    renderSelect(editor.goalDirection, Object.entries(editor.directions), direction, setDirection),
    renderTextField(editor.targets(name), formatNumbers(targets, messages), setTargets),
  ];
}

function renderGoalFields(props: QuestionFormProps, answer: AnswerOf<"goal">) {
  const { question, messages, onChange } = props;
  const { lab, values } = question;
  const names = new Set([
    ...(values.cell ? listGoalSettings(lab, values.cell) : []).map(({ name }) => name),
    answer.setting,
  ]);
  const options = [...names].map((name): [string, string] => [name, messages.settings[name as SettingName][0]]);
  const setSetting = (name: string) => {
    const setting = findSetting(lab, name);
    if (setting) onChange(setGoalSetting(question, setting, props));
  };
  const setCandidates = (input: string) => onChange({ ...question, answer: { ...answer, among: parseNumbers(input) } });
  return [
    renderSelect(messages.editor.goalSetting, options, answer.setting, setSetting),
    renderTextField(messages.editor.candidates, formatNumbers(answer.among, messages), setCandidates),
    renderTargetFields(props, answer),
  ];
}

export function renderAnswerFields(props: QuestionFormProps): unknown {
  const { answer } = props.question;
  if (answer.kind === "number") return renderNumberFields(props, answer);
  return answer.kind === "choice" ? renderChoiceFields(props, answer) : renderGoalFields(props, answer);
}

/** Builds number, choice and goal questions from picked cells. */

import type { Question, ValueSource } from "#wasm/exercises";
import { getRows } from "#wasm/formatting";
import { getColumns, getSettings, type LabName, type RawSettings, type Setting } from "#wasm/schema";
import { createValueSource, type PickedCell } from "../../state/draft.ts";
import { createQuestionPlan, formatOptionText, generatePrompt, type PromptContext } from "./prompts.ts";

export type AnswerKind = Question["answer"]["kind"];
export type AnswerOf<Kind extends AnswerKind> = Extract<Question["answer"], { kind: Kind }>;
type QuestionSettings = NonNullable<Question["settings"]>;

export const maxOptionCount = 8;

/** The settings that decide which rows `tableIds` have. A goal that varies one reads the row of its candidate. */
const rowSettings: Record<string, { key: "rank" | "bits"; tableIds: string[] }> = {
  ranks: { key: "rank", tableIds: ["methods", "tradeoff", "summary"] },
  storageRank: { key: "rank", tableIds: ["storage"] },
  bits: { key: "bits", tableIds: ["levels", "memory", "summary"] },
  collapseBits: { key: "bits", tableIds: ["collapse"] },
  tokenBits: { key: "bits", tableIds: ["token"] },
  gridBits: { key: "bits", tableIds: ["grid"] },
};

const getCellValue = ({ row, column, item }: PickedCell) => [row[column.name]].flat()[(item ?? 1) - 1];

/** The picked column in the rows around `cell` or, in a table of one row, that row's columns of the same kind. */
export function listComparableCells(cell: PickedCell): PickedCell[] {
  const { report, table, column } = cell;
  const rows = getRows(report, table) ?? [];
  const isSameKind = (other: typeof column) =>
    !other.isKey && (["kind", "role", "listAxis"] as const).every((key) => other[key] === column[key]);
  const columns = getColumns(report.lab, table).filter(isSameKind);
  const cells = (
    rows.length > 1 ? rows.map((row) => ({ ...cell, row })) : columns.map((other) => ({ ...cell, column: other }))
  ).filter((other) => typeof getCellValue(other) === "number");
  const index = cells.findIndex((other) => other.row === cell.row && other.column === column);
  return cells.slice(Math.max(0, index + 1 - maxOptionCount)).slice(0, maxOptionCount);
}

/** Appends an option that reads `cell`. Where `settings` differ from the question's, students get their controls. */
export function addOption(
  question: Question,
  cell: PickedCell,
  settings: QuestionSettings,
  context: PromptContext,
): Question {
  const answer = question.answer as AnswerOf<"choice">;
  const base: RawSettings = createQuestionPlan(question, context.runtime).settings;
  const picked: RawSettings = createQuestionPlan({ ...question, settings }, context.runtime).settings;
  const changedNames = Object.keys({ ...question.settings, ...settings }).filter(
    (name) => String(base[name]) !== String(picked[name]),
  );
  const overrides = Object.fromEntries(changedNames.map((name) => [name, picked[name]])) as QuestionSettings;
  const source = { ...createValueSource(cell), ...(changedNames.length > 0 && { at: overrides }) };
  let number = 1;
  while (`option${number}` in question.values) number++;
  const option = { text: formatOptionText(question, source, context), value: `option${number}` };
  return {
    ...question,
    show: [...new Set([...question.show, cell.table])],
    controls: [...new Set([...(question.controls ?? []), ...changedNames])],
    values: { ...question.values, [option.value]: source },
    answer: { ...answer, options: [...answer.options, option] },
  };
}

/** Also removes the option's value if the editor created it. */
export function removeOption(question: Question, index: number): Question {
  const answer = question.answer as AnswerOf<"choice">;
  const isRemoved = (name: string) => name === answer.options[index]?.value && /^option\d+$/.test(name);
  return {
    ...question,
    values: Object.fromEntries(Object.entries(question.values).filter(([name]) => !isRemoved(name))),
    answer: { ...answer, options: answer.options.toSpliced(index, 1) },
  };
}

const getRowKeys = ({ row }: ValueSource) => (typeof row === "object" ? row : {});

/** The numeric settings that a goal on `source` can vary. */
export function listGoalSettings(lab: LabName, source: ValueSource): Setting[] {
  const isRowSetting = ({ name }: Setting) => {
    const { key = "", tableIds = [] } = rowSettings[name] ?? {};
    return tableIds.includes(source.table) && Boolean(getRowKeys(source)[key]);
  };
  const isScalarNumber = ({ name, type, maxItems, role, requirement }: Setting) =>
    (type === "integer" || type === "real") &&
    maxItems === 0 &&
    !(name in rowSettings) &&
    (role === "experiment" || role === "reporting") &&
    requirement !== "customDataset" &&
    requirement !== "seededSplit" &&
    !/seed$/i.test(name);
  const settings = getSettings(lab);
  return [...settings.filter(isRowSetting), ...settings.filter(isScalarNumber)];
}

/** Ascending candidates around `current`, within the setting's range. */
function suggestCandidates({ name, type, min, max }: Setting, current: number): number[] {
  if (name in rowSettings) return rowSettings[name]?.key === "rank" ? [1, 2, 3, 4, 6, 8] : [2, 3, 4, 5, 6, 8];
  const unit = current || (type === "integer" ? 8 : 1);
  const values = [current ? 0.125 : 0, 0.25, 0.5, 1, 2].map((factor) => unit * factor);
  const rounded = values.map((value) => (type === "integer" ? Math.round(value) : Number(value.toPrecision(3))));
  return [...new Set(rounded.map((value) => Math.min(max, Math.max(min, value))))];
}

/** Makes the goal vary `setting`, with new candidates. */
export function setGoalSetting(question: Question, setting: Setting, { runtime }: PromptContext): Question {
  const answer = question.answer as AnswerOf<"goal">;
  const source = question.values.cell as ValueSource;
  const settings: RawSettings = createQuestionPlan(question, runtime).settings;
  const getCurrentValue = (name: string) => [settings[name]].flat().at(-1) as number;
  const [previousKey, key] = [rowSettings[answer.setting]?.key, rowSettings[setting.name]?.key];
  const row = {
    ...getRowKeys(source),
    ...(previousKey && { [previousKey]: getCurrentValue(answer.setting) }),
    ...(key && { [key]: `{${setting.name}}` }),
  };
  return {
    ...question,
    values: { ...question.values, cell: typeof source.row === "object" ? { ...source, row } : source },
    answer: { ...answer, setting: setting.name, among: suggestCandidates(setting, getCurrentValue(setting.name)) },
  };
}

function createAnswerFields(kind: AnswerKind, base: Question, cell: PickedCell, context: PromptContext): Question {
  if (kind === "number") return base;
  if (kind === "choice") {
    const empty: Question = { ...base, values: {}, answer: { kind, pick: "highest", options: [] } };
    const settings = base.settings ?? {};
    return listComparableCells(cell).reduce((question, each) => addOption(question, each, settings, context), empty);
  }
  const conditions = [{ value: "cell", atLeast: "target" }];
  // Slightly below the picked value, so that other seeds reach it too.
  const draw = { target: [Number((0.95 * (getCellValue(cell) as number)).toPrecision(2))] };
  const [setting] = listGoalSettings(base.lab, createValueSource(cell)) as [Setting];
  return setGoalSetting({ ...base, draw, answer: { kind, setting: "", among: [], conditions } }, setting, context);
}

export function createCellQuestion(
  kind: AnswerKind,
  cell: PickedCell,
  settings: QuestionSettings,
  context: PromptContext,
): Question {
  const base: Question = {
    id: cell.table,
    prompt: "",
    lab: cell.report.lab,
    settings,
    show: [cell.table],
    values: { cell: createValueSource(cell) },
    answer: { kind: "number", value: "cell", ...(cell.column.role === "accuracy" && { percent: true }) },
  };
  const question = createAnswerFields(kind, base, cell, context);
  return { ...question, prompt: generatePrompt(question, context) ?? "" };
}

/** Generates the prompts and option texts of the questions that the editor creates. */

import { type Question, resolveLocalizedText, type ValueSource } from "#wasm/exercises";
import {
  buildFormattedTable,
  findSeries,
  formatRunName,
  formatSeriesName,
  formatTableName,
  formatTerm,
} from "#wasm/formatting";
import type { MessageCatalog } from "#wasm/locales";
import { createPlan, type Plan, type Report, type Row, type Runtime } from "#wasm/runtime";
import { findTable, getColumns, getRunRange, type RawSettings, type SettingName, type TableId } from "#wasm/schema";
import { updateLocalizedText } from "../../state/draft.ts";

export interface PromptContext {
  runtime: Runtime;
  messages: MessageCatalog;
}

/** The tables that list the records of the `inspect` series in the `inspectDomain` domain. */
const inspectedTableIds = ["records", "confusion"];

const isPlaceholder = (value: unknown) => String(value).startsWith("{");

export const createQuestionPlan = ({ lab, settings }: Question, { core }: Runtime, overrides = {}): Plan =>
  createPlan(core, lab, { ...settings, ...overrides });

/** Names a cell by its row and column, as its table does. A key that a goal varies is omitted. */
function formatCellName({ lab, settings, series }: Plan, source: ValueSource, messages: MessageCatalog): string {
  const { table, row: selector = {}, column = "", item = 1 } = source;
  const keys = Object.entries(selector).filter(([, value]) => !isPlaceholder(value));
  const row = { ...Object.fromEntries(keys), [column]: 0 } as Row;
  const report = { lab, settings, series, tables: { [table]: [row] } } as unknown as Report;
  const { fields } = buildFormattedTable(report, table as TableId, messages);
  const keyNames = fields
    .filter((field) => field.column.isKey && keys.some(([name]) => name === field.column.name))
    .map((key) => (key.isNumeric ? `${key.heading} ${key.formatCell(row)}` : key.formatCell(row)));
  const heading = fields.filter((field) => field.column.name === column)[item - 1]?.heading ?? column;
  return [...(typeof selector === "number" ? [messages.editor.rowNumber(selector)] : keyNames), heading].join(", ");
}

/** Names the run, the series and the domain that a cell depends on, as far as its table has one of each. */
function listCellScope({ lab, settings, series }: Plan, source: ValueSource, messages: MessageCatalog): string[] {
  const { table, row, column, item = 1 } = source;
  const { firstRun } = getRunRange(settings);
  const { source: tableSource, role } = findTable(lab, table) ?? {};
  const { vary, inspect, inspectDomain } = settings as RawSettings;
  const isRunColumn = getColumns(lab, table).some(({ name, listAxis }) => name === column && listAxis === "run");
  const isRunRow = role === "perRun" && typeof row === "number";
  const isFirstRunOnly =
    tableSource === "firstRun" || tableSource === "trace" || (tableSource === "records" && vary === "all");
  const runOffset = isRunColumn ? item - 1 : isRunRow ? row - 1 : isFirstRunOnly ? 0 : undefined;
  const scope = runOffset === undefined ? [] : [messages.formatRunLabel(formatRunName(firstRun + runOffset))];
  if (!inspectedTableIds.includes(table) || inspect === undefined) return scope;
  const domain = messages.editor.domainName(formatTerm(String(inspectDomain), messages));
  return [...scope, formatSeriesName(findSeries(series, inspect), messages), domain];
}

const appendScope = (name: string, scope: string[]) => (scope.length > 0 ? `${name} (${scope.join(", ")})` : name);

/** Adds the settings at which `source` is read, and its table if the question shows several. */
export function formatOptionText(
  question: Question,
  source: ValueSource,
  { runtime, messages }: PromptContext,
): string {
  const plan = createQuestionPlan(question, runtime, source.at);
  const table = source.table === question.show[0] ? [] : [formatTableName(plan.lab, source.table as TableId, messages)];
  const formatValue = (value: unknown) =>
    typeof value === "number" ? String(value).replace(".", messages.decimalMark) : formatTerm(String(value), messages);
  const settings = Object.entries(source.at ?? {}).map(
    ([name, value]) => `${messages.settings[name as SettingName][0]}: ${[value].flat().map(formatValue).join(" ")}`,
  );
  const scope = [...table, ...listCellScope(plan, source, messages), ...settings];
  return appendScope(formatCellName(plan, source, messages), scope);
}

/** Returns undefined for a question that was not created from a picked cell. */
export function generatePrompt(question: Question, { runtime, messages }: PromptContext): string | undefined {
  const { lab, answer, values } = question;
  const { prompts } = messages.editor;
  if (answer.kind === "choice") return prompts[answer.pick];
  if (!values.cell || values.cell.finding) return undefined;
  const plan = createQuestionPlan(question, runtime);
  if (plan.validationErrors.length > 0) return undefined;
  const table = `“${formatTableName(lab, values.cell.table as TableId, messages)}”`;
  const cell = appendScope(
    `“${formatCellName(plan, values.cell, messages)}”`,
    listCellScope(plan, values.cell, messages),
  );
  if (answer.kind === "number") return (answer.percent ? prompts.percent : prompts.number)(cell, table);
  const bound = answer.conditions[0]?.atLeast === undefined ? "atMost" : "atLeast";
  return prompts[bound](cell, table, messages.settings[answer.setting as SettingName][0]);
}

/** Keeps a generated prompt true to `edited`. A prompt that the teacher has changed is left alone. */
export function refreshPrompt(previous: Question, edited: Question, context: PromptContext): Question {
  const { messages } = context;
  if (resolveLocalizedText(edited.prompt, messages) !== generatePrompt(previous, context)) return edited;
  const prompt = updateLocalizedText(edited.prompt, messages.locale, generatePrompt(edited, context) ?? "");
  return { ...edited, prompt: prompt ?? edited.prompt };
}

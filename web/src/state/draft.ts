/** Pure operations for the sheet editor. Every edit goes through `buildSheet`, so the custom sheet is always valid. */

import {
  type ExerciseSheet,
  type LocalizedText,
  type Question,
  sheetVersion,
  type ValueSource,
  validateSheet,
} from "#wasm/exercises";
import { getRows } from "#wasm/formatting";
import type { Report, Row } from "#wasm/runtime";
import { type Column, getColumns, hasRuns, type TableId } from "#wasm/schema";
import { filterSettings, withSingleRun } from "./settings.ts";
import { getRawSettings, type LabState } from "./state.ts";

export interface PickedCell {
  report: Report;
  table: TableId;
  row: Row;
  column: Column;
  /** The 1-based index within the cell, if the column holds arrays. */
  item: number | undefined;
}

/** Selects the row by its key columns if they are independent of the seed, and otherwise by its 1-based index. */
function createRowSelector({ report, table, row }: PickedCell): ValueSource["row"] {
  const rows = getRows(report, table) ?? [];
  const keyColumns = getColumns(report.lab, table).filter(({ isKey, name }) => isKey && row[name] !== undefined);
  const areKeysStable = keyColumns.every(
    ({ kind, role }) => !hasRuns(report.lab) || role === "quantizer" || (kind !== "id" && kind !== "text"),
  );
  if (keyColumns.length === 0 && rows.length === 1) return undefined;
  if (keyColumns.length === 0 || !areKeysStable) return rows.indexOf(row) + 1;
  return Object.fromEntries(keyColumns.map(({ name }) => [name, row[name] as number | string]));
}

export const createValueSource = (cell: PickedCell): ValueSource => ({
  table: cell.table,
  row: createRowSelector(cell),
  column: cell.column.name,
  item: cell.item,
});

/** The current settings, except that each student has their own seed. */
export const getQuestionSettings = (state: LabState) =>
  filterSettings(withSingleRun(getRawSettings(state), state.run), (name) => name !== "seed") as NonNullable<
    Question["settings"]
  >;

/** Adds a numeric suffix to duplicate ids. Returns undefined if `questions` is empty, and throws if the sheet is invalid. */
export function buildSheet(title: LocalizedText | undefined, questions: Question[]): ExerciseSheet | undefined {
  const usedIds = new Set<string>();
  const uniqueQuestions = questions.map((question, index) => {
    // A later question keeps its id, since its variants depend on it.
    const isTaken = (id: string) =>
      usedIds.has(id) || (id !== question.id && questions.slice(index).some((later) => later.id === id));
    let id = question.id;
    for (let suffix = 2; isTaken(id); suffix++) id = `${question.id.slice(0, 36)}-${suffix}`;
    usedIds.add(id);
    return { ...question, id };
  });
  // The JSON round trip removes undefined properties.
  const json = JSON.stringify({ weightlabSheet: sheetVersion, title, questions: uniqueQuestions });
  return uniqueQuestions.length > 0 ? validateSheet(JSON.parse(json)) : undefined;
}

/** If `text` has translations, only that for `language` is replaced or, if `input` is blank, removed. */
export function updateLocalizedText(
  text: LocalizedText | undefined,
  language: string,
  input: string,
): LocalizedText | undefined {
  if (typeof text !== "object") return input.trim() ? input : undefined;
  if (input.trim()) return { ...text, [language]: input };
  const otherEntries = Object.entries(text).filter(([code]) => code !== language);
  return otherEntries.length > 0 ? Object.fromEntries(otherEntries) : undefined;
}

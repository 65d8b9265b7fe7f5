/** Resolves a question's variables against settings and the core's result tables. */

import type { Result } from "../runtime/computation.ts";
import type { Row } from "../runtime/rows.ts";
import { findSetting, getColumns, type LabName, type RawSettings } from "../schema/declarations.ts";
import { parseSetting } from "../schema/setting-parser.ts";
import type { Condition, ValueSource } from "./sheet-schema.ts";

/** A question's `draw` values for one student and its `values` read from the results, by name. */
export type Variables = Readonly<Record<string, number | string>>;

/** Replaces a placeholder such as "{rank}" with that variable, recursively in arrays. */
function resolvePlaceholder(value: unknown, variables: Variables): unknown {
  if (Array.isArray(value)) return value.map((item) => resolvePlaceholder(item, variables));
  const [, name = ""] = /^\{([\w-]+)\}$/.exec(String(value)) ?? [];
  return Object.hasOwn(variables, name) ? variables[name] : value;
}

/** Resolves placeholders, then parses string values as in a link, so that "16 GB" is a valid budget. */
export function resolveSettings(lab: LabName, settings: RawSettings, variables: Variables): RawSettings {
  const entries = Object.entries(settings).map(([name, rawValue]) => {
    const value = resolvePlaceholder(rawValue, variables);
    return [name, typeof value === "string" ? parseSetting(findSetting(lab, name), value) : value];
  });
  return Object.fromEntries(entries);
}

/** The settings that select a goal's `candidate`. For a list setting, such as `ranks`, it is the only item. */
export const toCandidateSettings = (lab: LabName, name: string, candidate: unknown): RawSettings => ({
  [name]: findSetting(lab, name)?.maxItems ? [candidate] : candidate,
});

export const getSourceTableIds = ({ table, finding }: ValueSource): string[] =>
  finding ? [table, "findings"] : [table];

export const findSourceColumn = (lab: LabName, { table, finding, column }: ValueSource) =>
  getColumns(lab, finding ? "findings" : table).find(({ name }) => name === column);

export const matchesSelector = (row: Row, selector: Readonly<Record<string, unknown>>, variables: Variables): boolean =>
  Object.entries(selector).every(
    ([name, expected]) => String(row[name]) === String(resolvePlaceholder(expected, variables)),
  );

/**
 * Returns undefined unless exactly one row matches `source` and its cell is a number. A finding without a `column`
 * evaluates to 1 if it is present, and to 0 otherwise.
 */
export function readCell(tables: Result["tables"], source: ValueSource, variables: Variables): number | undefined {
  const { table, finding, row: selector = {}, column, item = 1 } = source;
  const getRows = (id: string) => (tables as Record<string, Row[] | undefined>)[id] ?? [];
  const rows = finding ? getRows("findings").filter(({ id }) => id === finding) : getRows(table);
  const matches = rows.filter((row, index) =>
    typeof selector === "number" ? index === selector - 1 : matchesSelector(row, selector, variables),
  );
  if (column === undefined) return Number(matches.length > 0);
  const cell = matches.length === 1 ? matches[0]?.[column] : undefined;
  const value = Array.isArray(cell) ? cell[item - 1] : cell;
  return typeof value === "number" ? value : undefined;
}

export function isConditionMet(condition: Condition, variables: Variables): boolean {
  const { value, atLeast = -Infinity, atMost = Infinity } = condition;
  const toNumber = (operand: number | string) => (typeof operand === "number" ? operand : Number(variables[operand]));
  return toNumber(value) >= toNumber(atLeast) && toNumber(value) <= toNumber(atMost);
}

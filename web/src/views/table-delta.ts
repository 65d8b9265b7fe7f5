import { type Field, type FormattedTable, getDecimalCount, type TextField } from "#wasm/formatting";
import type { Row } from "#wasm/runtime";
import { findTable, type RawSettings, type TableId } from "#wasm/schema";
import { formatFixed, formatNumber } from "#wasm/util";
import type { ResultView } from "../components/result-view.ts";
import { getLab } from "../labs/index.ts";
import { formatDisplayTable } from "./table-format.ts";

/** Returns undefined if the reference has no such cell, or if the difference rounds to zero. */
type DeltaFormatter = (row: Row, field: Field) => string | undefined;

const getRowKey = ({ fields }: FormattedTable<Field>, row: Row) =>
  fields.flatMap((field) => (field.column.isKey ? [field.getCell(row)] : [])).join();

/** Creates a formatter of each cell's difference from the same cell of `view.reference`. */
export function createDeltaFormatter(view: ResultView, id: TableId, table: FormattedTable<Field>): DeltaFormatter {
  const { reference, messages } = view;
  if (!reference || findTable(reference.lab, id)?.role === "detail") return () => undefined;
  const subject = getLab(view.result.lab).tableSubjects?.[id];
  if (subject && (view.settings as RawSettings)[subject] !== (reference.settings as RawSettings)[subject])
    return () => undefined;
  const referenceTable = formatDisplayTable(reference, id, messages);
  const referenceRows = new Map(referenceTable.rows.map((row) => [getRowKey(referenceTable, row), row]));
  return (row, field) => {
    const referenceRow = referenceRows.get(getRowKey(table, row));
    const referenceField = referenceTable.fields.find(({ heading }) => heading === field.heading);
    if (!referenceRow || !referenceField) return undefined;
    const { kind, role, listAxis } = field.column;
    const [referenceValue, value] = [referenceField.getCell(referenceRow), field.getCell(row)];
    // A null accuracy means that training diverged.
    if (role === "accuracy" && referenceValue !== undefined && (referenceValue === null) !== (value === null))
      return messages.status.previousValue(
        referenceValue === null ? messages.terms.diverged : referenceField.formatCell(referenceRow),
      );
    if (typeof referenceValue !== "number" || typeof value !== "number") return undefined;
    if (role === "bound" || kind === "id" || listAxis === "item") return undefined;
    const delta = value - referenceValue;
    const decimalCount = getDecimalCount(kind);
    const text =
      decimalCount > 0
        ? formatFixed(delta, decimalCount, messages, "+")
        : (delta > 0 ? "+" : "") + formatNumber(delta, messages);
    return /[1-9]/.test(text) ? text.replace("-", "−") : undefined;
  };
}

/** Formats a table for export. With a pin, each column that differs from it is followed by a column of differences. */
export function formatExportTable(view: ResultView, id: TableId): FormattedTable {
  const { result, messages, store } = view;
  const table = formatDisplayTable(result, id, messages);
  if (!store.pin) return table;
  const formatDelta = createDeltaFormatter(view, id, table);
  const createDeltaField = (field: Field): TextField => ({
    heading: messages.status.pinnedDeltaHeading(field.heading),
    isNumeric: true,
    // A spreadsheet reads neither the minus sign U+2212 nor an escaped leading plus as a number.
    formatCell: (row) => formatDelta(row, field)?.replace("−", "-").replace(/^\+/, "") ?? "",
  });
  const fields = table.fields.flatMap((field) =>
    table.rows.some((row) => formatDelta(row, field)) ? [field, createDeltaField(field)] : [field],
  );
  return { ...table, fields };
}

export function countChangedCells(view: ResultView, id: TableId): number {
  const table = formatDisplayTable(view.result, id, view.messages);
  const formatDelta = createDeltaFormatter(view, id, table);
  return table.rows.flatMap((row) => table.fields.filter((field) => formatDelta(row, field))).length;
}

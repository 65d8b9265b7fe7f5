import { throwProblem } from "../errors/weightlab-error.ts";

/** `rowLength` is in UTF-16 code units. `lines` includes blank lines, and `columns` is a spreadsheet's maximum. */
export const datasetLimits = {
  bytes: 60_000_000,
  rows: 250_000,
  labels: 1000,
  columns: 16_384,
  lines: 5_000_000,
  rowLength: 1_000_000,
};

export function checkFileSize(byteCount: number, limit = datasetLimits.bytes): void {
  if (byteCount > limit) throwProblem({ code: "fileTooLarge", limit });
}

export function checkColumnCount(columnCount: number): void {
  if (columnCount > datasetLimits.columns) throwProblem({ code: "tooManyColumns", limit: datasetLimits.columns });
}

export function checkRowLength(length: number, line: number): void {
  if (length > datasetLimits.rowLength) throwProblem({ code: "rowTooLong", line, limit: datasetLimits.rowLength });
}

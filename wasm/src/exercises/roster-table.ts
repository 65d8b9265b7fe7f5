/** Parses a roster's text into a table, before any column has a role. */

import { checkFileSize } from "../datasets/limits.ts";
import { type DelimitedRecord, visitRecords } from "../datasets/records.ts";
import { normalizeLineEndings } from "../datasets/text-blocks.ts";
import { throwProblem } from "../errors/weightlab-error.ts";
import { isId, isIdHeading, isNameHeading } from "./roster-cells.ts";

export const maxStudentCount = 10_000;
export const maxRosterBytes = 5_000_000;
/** Leaves room for titles, repeated headers and repeated students. */
const maxRowCount = 2 * maxStudentCount;
const maxColumnCount = 100;
const headerSearchRowCount = 50;

export type RosterRow = Pick<DelimitedRecord, "line" | "cells" | "hasQuotingError">;

export interface RosterTable {
  /** The non-blank rows, with trimmed cells. */
  rows: RosterRow[];
  delimiter: string;
  /** The header's index in `rows`, or -1. */
  headerIndex: number;
  /** One per column; "" if the column has no heading. */
  headings: string[];
}

function readRows(text: string, delimiter: string, hasQuoting: boolean): RosterRow[] {
  const rows: RosterRow[] = [];
  visitRecords([text], delimiter, hasQuoting, ({ line, cells, hasQuotingError }) => {
    if (!cells.some((cell) => cell.trim())) return;
    rows.push({ line, cells: cells.slice(0, maxColumnCount).map((cell) => cell.trim()), hasQuotingError });
    if (rows.length > maxRowCount) throwProblem({ code: "studentCount", limit: maxStudentCount });
  });
  return rows;
}

const isYear = (cell: string) => /^20\d\d([-/]\d\d(\d\d)?)?$/.test(cell);

/** Splits a space-separated line into `[id, name]`, ignoring list markers. A line without an id stays one cell. */
function splitUndelimitedLine(line: string): string[] {
  const words = line.split(/\s+/).filter((word) => !/^(\d{1,3}[.)]|[-–])$/.test(word));
  const [id = ""] = words.filter(isId).sort((a, b) => b.length - a.length);
  const name = words.filter((word) => word !== id).join(" ");
  // A year next to other words indicates a title.
  return id && !/\d/.test(name) && !(name && isYear(id)) ? [id, name] : [line];
}

function splitRows(text: string): Pick<RosterTable, "rows" | "delimiter"> {
  // The delimiter must split half of the rows, because a title may lack it and a name may contain a comma.
  const isDelimited = (rows: RosterRow[]) => 2 * rows.filter(({ cells }) => cells.length > 1).length >= rows.length;
  const quotedRows = readRows(text, "\t", true);
  // Most TSV writers never quote, and neither do people who type a list.
  const tabRows = quotedRows.some((row) => row.hasQuotingError) ? readRows(text, "\t", false) : quotedRows;
  for (const delimiter of ["\t", ";", ","]) {
    const rows = delimiter === "\t" ? tabRows : readRows(text, delimiter, true);
    if (isDelimited(rows)) return { rows, delimiter };
  }
  const rows = tabRows.map((row) =>
    row.cells.length > 1 ? row : { ...row, cells: splitUndelimitedLine(row.cells[0] ?? "") },
  );
  return { rows, delimiter: "\t" };
}

const countNonEmptyCells = (row: RosterRow | undefined) => row?.cells.filter(Boolean).length ?? 0;

/** The first row with the most known headings or, without any, a full row directly above the first id. */
function findHeaderIndex(allRows: RosterRow[]): number {
  const rows = allRows.slice(0, headerSearchRowCount);
  const headingCounts = rows.map(({ cells }, index) => {
    // "No" is also an answer, so it counts as a heading only above an id or in a row without one.
    const hasId = cells.some(isId);
    const isAboveId = (column: number) => rows.slice(index + 1).some((row) => isId(row.cells[column]));
    const idCount = cells.filter((cell, column) => isIdHeading(cell) && (!hasId || isAboveId(column))).length;
    return idCount + (hasId && idCount === 0 ? 0 : cells.filter(isNameHeading).length);
  });
  const maxCount = Math.max(0, ...headingCounts);
  if (maxCount > 0) return headingCounts.indexOf(maxCount);
  const firstIdIndex = rows.findIndex(({ cells }) => cells.some(isId));
  const minCellCount = Math.max(2, countNonEmptyCells(rows[firstIdIndex]));
  return countNonEmptyCells(rows[firstIdIndex - 1]) >= minCellCount ? firstIdIndex - 1 : -1;
}

/** Accepts CSV, TSV, lines of an id and a name, and a single line of ids. */
export function parseRosterTable(source: string): RosterTable {
  checkFileSize(source.length, maxRosterBytes);
  // UTF-16 without a byte-order mark decodes as valid UTF-8, with a NUL after every ASCII character.
  if (source.includes("\0")) throwProblem({ code: "badEncoding", encoding: "utf-8" });
  const text = normalizeLineEndings(source);
  const items = text.trim().includes("\n") ? undefined : text.trim().split(/[ \t,;]+/, maxRowCount + 1);
  const { rows, delimiter } = splitRows(items?.every(isId) ? items.join("\n") : text);
  const brokenRow = rows.find((row) => row.hasQuotingError);
  if (brokenRow) throwProblem({ code: "brokenQuote", line: brokenRow.line });
  const headerIndex = findHeaderIndex(rows);
  const length = rows.reduce((max, { cells }) => Math.max(max, cells.findLastIndex(Boolean) + 1), 0);
  const headings = Array.from({ length }, (_, column) => rows[headerIndex]?.cells[column] ?? "");
  return { rows, delimiter, headerIndex, headings };
}

import { throwProblem } from "../errors/weightlab-error.ts";
import { formatExcerpt, normalizeText } from "../util/text.ts";
import {
  getIdFormat,
  isId,
  isIdHeading,
  isScientificNotation,
  isSummaryLabel,
  stripNumberFormat,
} from "./roster-cells.ts";
import { detectIdColumn, detectNameColumns, resolveRosterColumn } from "./roster-columns.ts";
import { maxStudentCount, parseRosterTable, type RosterRow, type RosterTable } from "./roster-table.ts";
import { maxStudentIdLength, normalizeStudentId, type Student } from "./students.ts";

/** 0-based column indices. */
export interface RosterColumns {
  idColumn: number;
  nameColumns: number[];
}

export interface Roster extends RosterColumns {
  /** Their ids are distinct under `normalizeStudentId`. */
  students: Student[];
  /** Titles, headers, totals and exact repeats, in the file's order. */
  skippedLines: string[];
}

const formatRow = ({ cells }: RosterRow) => cells.filter(Boolean).join(" ");

const readId = ({ cells }: RosterRow, { idColumn }: RosterColumns) => stripNumberFormat(cells[idColumn] ?? "");

const readName = ({ cells }: RosterRow, { nameColumns }: RosterColumns) =>
  nameColumns.flatMap((column) => cells[column]?.replace(/\s+/g, " ") || []).join(" ");

/** Returns a predicate for the rows that are not students: titles, headers and totals. */
function createSkipPredicate(table: RosterTable, columns: RosterColumns): (row: RosterRow, index: number) => boolean {
  const { rows, headerIndex, headings } = table;
  const firstIdIndex = rows.findIndex((row, index) => index > headerIndex && isId(readId(row, columns)));
  const idFormat = rows[firstIdIndex] && getIdFormat(readId(rows[firstIdIndex], columns));
  const idHeading = headings[columns.idColumn];
  return (row, index) => {
    const id = readId(row, columns);
    // A course code in a title is an id too, but of another format.
    if (index <= headerIndex) return index === headerIndex || getIdFormat(id) !== idFormat;
    // A total has its label in any column, and may have a count in the id column.
    const labels = isId(id) ? (/^\d{1,5}$/.test(id) ? row.cells.slice(0, columns.idColumn) : []) : row.cells;
    if (labels.some(isSummaryLabel)) return true;
    if (isId(id)) return false;
    if (id && (id === idHeading || isIdHeading(id))) return true;
    if (idHeading && row.cells.includes(idHeading)) throwProblem({ code: "secondHeader", line: row.line });
    // A title starts in the first column, whereas a student without an id has a name further right.
    if (headerIndex < 0 && index < firstIdIndex) return Boolean(row.cells[0]) || !readName(row, columns);
    return !id && columns.nameColumns.length > 0 && !readName(row, columns);
  };
}

function readStudent(row: RosterRow, { delimiter, headerIndex, rows }: RosterTable, columns: RosterColumns): Student {
  const { line, cells } = row;
  const id = readId(row, columns);
  if (isScientificNotation(id)) throwProblem({ code: "shortenedId", line, given: id });
  // An unquoted delimiter in a name shifts part of the name into the id column.
  const isShifted = !isId(id) && cells.slice(rows[headerIndex]?.cells.length ?? cells.length).some(Boolean);
  if (!/^[^\s,;]+$/.test(id) || id.length > maxStudentIdLength || isShifted)
    throwProblem({ code: "noStudentId", line, given: formatExcerpt(formatRow(row)) });
  // Two stray quotation marks join the rows between them into one cell.
  const continuationLines = cells.join(delimiter).split("\n").slice(1);
  const isStudentLine = (text: string) =>
    isId(id) && getIdFormat(text.split(delimiter)[columns.idColumn]?.trim() ?? "") === getIdFormat(id);
  if (continuationLines.some(isStudentLine)) throwProblem({ code: "brokenQuote", line });
  return { id, name: readName(row, columns) };
}

/** Columns that `selection` omits are detected. Throws at the first row that is neither a student nor skippable. */
export function readRoster(
  table: RosterTable,
  selection: { [Key in keyof RosterColumns]?: RosterColumns[Key] | undefined } = {},
): Roster {
  const { idColumn = detectIdColumn(table), nameColumns = detectNameColumns(table, idColumn) } = selection;
  const columns = { idColumn, nameColumns };
  const shouldSkip = createSkipPredicate(table, columns);
  const entriesById = new Map<string, { student: Student; line: number }>();
  const skippedLines: string[] = [];
  for (const [index, row] of table.rows.entries()) {
    const student = shouldSkip(row, index) ? undefined : readStudent(row, table, columns);
    const previous = student && entriesById.get(normalizeStudentId(student.id));
    if (previous && normalizeText(previous.student.name) !== normalizeText(student.name))
      throwProblem({ code: "duplicateId", line: previous.line, lastLine: row.line, given: formatExcerpt(student.id) });
    if (student && !previous) entriesById.set(normalizeStudentId(student.id), { student, line: row.line });
    else skippedLines.push(formatRow(row));
  }
  if (entriesById.size === 0 || entriesById.size > maxStudentCount)
    throwProblem({ code: "studentCount", limit: maxStudentCount });
  return { ...columns, students: [...entriesById.values()].map(({ student }) => student), skippedLines };
}

/** Each selector is a heading or a 1-based column number. */
export interface RosterSelectors {
  idColumn?: string | undefined;
  nameColumns?: string[] | undefined;
}

/** Parses an exported, pasted or typed roster. */
export function parseRoster(text: string, { idColumn, nameColumns }: RosterSelectors = {}): Roster {
  const table = parseRosterTable(text);
  return readRoster(table, {
    idColumn: idColumn === undefined ? undefined : resolveRosterColumn(table, idColumn),
    nameColumns: nameColumns?.map((selector) => resolveRosterColumn(table, selector)),
  });
}

/** Keeps the first ten skipped lines, for a summary. */
export const formatSkippedLines = ({ skippedLines }: Roster): string =>
  skippedLines.slice(0, 10).map(formatExcerpt).join(" | ") +
  (skippedLines.length > 10 ? ` | … (+${skippedLines.length - 10})` : "");

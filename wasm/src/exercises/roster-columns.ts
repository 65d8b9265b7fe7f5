/** Chooses a roster's id and name columns. Column indices are 0-based. */

import { throwProblem } from "../errors/weightlab-error.ts";
import { formatExcerpt, normalizeText } from "../util/text.ts";
import { classifyHeading, isId, isName, isPersonalNumber, stripNumberFormat } from "./roster-cells.ts";
import { maxStudentCount, type RosterTable } from "./roster-table.ts";

const sampleRowCount = 200;

const sampleColumn = ({ rows, headerIndex }: RosterTable, column: number) =>
  rows.slice(headerIndex + 1, headerIndex + 1 + sampleRowCount).map(({ cells }) => cells[column] ?? "");

/** The column's 1-based number with its heading or, without one, with a sample value. */
export function formatColumnLabel(table: RosterTable, column: number): string {
  const cells = sampleColumn(table, column);
  return `${column + 1}: ${formatExcerpt(table.headings[column] || cells.find(isId) || cells.findLast(Boolean) || "–")}`;
}

/** `selector` is a heading or, if no column has that heading, a 1-based number. */
export function resolveRosterColumn({ rows, headerIndex, headings }: RosterTable, selector: string): number {
  const name = normalizeText(selector);
  const matches = headings.flatMap((heading, column) => (name && normalizeText(heading) === name ? [column] : []));
  const [column = /^\d+$/.test(name) ? Number(name) - 1 : -1] = matches;
  const header = headings.map((heading, index) => heading || String(index + 1));
  const details = { line: rows[headerIndex]?.line ?? 1, name: formatExcerpt(selector), header };
  if (matches.length > 1) throwProblem({ code: "repeatedColumn", ...details });
  return column in headings ? column : throwProblem({ code: "missingColumn", ...details });
}

/** How strongly a column's heading and values indicate student ids. */
const Evidence = { none: 0, contrary: 1, weak: 2, values: 3, genericHeading: 4, studentHeading: 5 };

function rateIdColumn(table: RosterTable, column: number): number {
  const kind = classifyHeading(table.headings[column]);
  const cells = sampleColumn(table, column).filter(Boolean);
  const ids = cells.filter(isId).map(stripNumberFormat);
  const isMajority = (count: number) => 2 * count > ids.length;
  const isRowNumber = isMajority(ids.filter((id, index) => [0, 1].includes(Number(id) - index)).length);
  // A title that mentions student numbers can stand above names or row numbers.
  if (kind === "studentId" && cells.length > 0)
    return ids.length > 0 && !isRowNumber ? Evidence.studentHeading : Evidence.values;
  if (kind === "genericId" && cells.length > 0 && !isRowNumber) return Evidence.genericHeading;
  if (ids.length === 0) return Evidence.none;
  if (kind === "personalNumber" || kind === "otherData") return Evidence.contrary;
  // Grades, dates, email addresses and course codes also contain digits.
  const typicalIds = ids.filter((id) => id.length > 2 && !/[@./:]/.test(id) && !isPersonalNumber(id));
  const isTypical = isMajority(new Set(typicalIds).size) && 2 * ids.length >= cells.length;
  return isTypical && !isRowNumber ? Evidence.values : Evidence.weak;
}

/** Throws `whichIdColumn`, with the candidates, unless one column has more evidence than every other. */
export function detectIdColumn(table: RosterTable): number {
  const ratings = table.headings.map((_, column) => rateIdColumn(table, column));
  const maxRating = Math.max(Evidence.none, ...ratings);
  if (maxRating === Evidence.none) throwProblem({ code: "studentCount", limit: maxStudentCount });
  // If the student number's column is empty, the next best is usually a platform's internal id.
  const hasEmptyIdColumn = table.headings.some(
    (heading, index) => classifyHeading(heading) === "studentId" && ratings[index] === Evidence.none,
  );
  const column = ratings.indexOf(maxRating);
  if (
    column === ratings.lastIndexOf(maxRating) &&
    maxRating > Evidence.contrary &&
    (maxRating === Evidence.studentHeading || !hasEmptyIdColumn)
  )
    return column;
  const minRating = Math.min(maxRating, Evidence.values);
  const values = ratings.flatMap((rating, index) => (rating >= minRating ? [formatColumnLabel(table, index)] : []));
  return throwProblem({ code: "whichIdColumn", values });
}

/** At most two columns, for a given name and a surname. Headings take precedence over values. */
export function detectNameColumns(table: RosterTable, idColumn: number): number[] {
  const columns = [...table.headings.keys()].filter((column) => column !== idColumn);
  const filterByHeading = (kind: string | undefined) =>
    columns.filter(
      (column) =>
        classifyHeading(table.headings[column]) === kind &&
        (kind === "name" || sampleColumn(table, column).some(isName)),
    );
  return (["name", "student", undefined].map(filterByHeading).find(({ length }) => length > 0) ?? []).slice(0, 2);
}

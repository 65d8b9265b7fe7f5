import type { MessageCatalog } from "../locales/catalog.ts";
import type { Report, Result } from "../runtime/computation.ts";
import type { Cell, Row } from "../runtime/rows.ts";
import {
  type Column,
  type Finding,
  findTable,
  getColumns,
  getRunRange,
  hasRuns,
  isNumeric,
  type Settings,
  type TableId,
} from "../schema/declarations.ts";
import { formatFixed } from "../util/numbers.ts";
import { formatFinding } from "./findings.ts";
import { findSeries, formatRunName, formatSeriesName, formatTableName, formatTerm, type Series } from "./names.ts";

/** A localized table with one value per cell. Every output format is written from it. */
export interface FormattedTable<F extends TextField = TextField> {
  title: string;
  fields: F[];
  rows: readonly Row[];
  /** Fields that are constant over the rows. `title` includes them, so only untitled output writes them. */
  titleFields?: F[];
}

export interface TextField {
  heading: string;
  isNumeric: boolean;
  formatCell(row: Row): string;
}

export interface Field extends TextField {
  column: Column;
  getCell(row: Row): Cell | undefined;
}

export const topics = ["fatura", "ariza", "sayac", "tarife", "kesinti"] as const;

export const getRows = ({ tables }: Result, id: TableId): readonly Row[] | undefined =>
  (tables as Record<string, readonly Row[]>)[id];

/** The headings of a list column that expands to one field per item; undefined for any other column. */
function getItemHeadings(
  { listAxis }: Column,
  settings: Settings,
  messages: MessageCatalog,
): readonly string[] | undefined {
  if (listAxis === "topic") return topics;
  const { runs, firstRun } = getRunRange(settings);
  if (listAxis === "run") return Array.from({ length: runs }, (_, i) => formatRunName(firstRun + i));
  if (listAxis !== "marginLevel") return undefined;
  return (settings as Settings<"quantization">).marginBits.map((bits) => `(${messages.formatBitCount(String(bits))})`);
}

/** The number of decimals for a column kind, matching the lessons' output. */
export const getDecimalCount = (kind: Column["kind"]): number => (kind === "real" ? 4 : kind === "step" ? 5 : 0);

function formatCell(cell: Cell | undefined, column: Column, report: Report, messages: MessageCatalog): string {
  const { kind, role } = column;
  if (cell === undefined) return "";
  if (cell === null) return role === "accuracy" ? messages.terms.diverged : "–";
  if (typeof cell === "object")
    return cell
      .map((item) => formatCell(item, column, report, messages))
      .join(kind === "series" ? ", " : column.name === "shape" ? " × " : " ");
  if (typeof cell === "boolean") return cell ? messages.terms.yes : messages.terms.no;
  if (kind === "series") return formatSeriesName(findSeries(report.series, cell), messages);
  if (typeof cell === "string") return kind === "term" ? formatTerm(cell, messages) : cell;
  if (kind === "step" && cell < 5e-6) return cell.toExponential(2).replace(".", messages.decimalMark);
  return getDecimalCount(kind) > 0
    ? formatFixed(cell, getDecimalCount(kind), messages)
    : String(cell).replace(".", messages.decimalMark);
}

/** Formats a summary's run count and what `varied` between the runs. */
export function formatRunScope(runs: number, varied: unknown, messages: MessageCatalog): string {
  return runs > 1 && varied
    ? `${messages.formatRunCount(runs)}; ${formatTerm(String(varied), messages)}`
    : messages.formatRunCount(runs);
}

export function formatTableTitle(result: Result, id: TableId, messages: MessageCatalog): string {
  const { lab, settings } = result;
  const name = formatTableName(lab, id, messages);
  // If each run samples its own records, a table of records describes the first run only.
  if (findTable(lab, id)?.source === "records" && "vary" in settings && settings.vary === "all")
    return `${name} (${messages.formatRunLabel(formatRunName(settings.firstRun))})`;
  const variedColumn = getColumns(lab, id).find(({ role, isOptional }) => role === "variation" && !isOptional);
  const isRunCountSweep = id === "sweep" && "sweep" in settings && settings.sweep === "runs";
  if (!variedColumn || isRunCountSweep) return name;
  const varied = getRows(result, id)?.[0]?.[variedColumn.name];
  return `${name} (${formatRunScope(getRunRange(settings).runs, varied, messages)})`;
}

function createFields(column: Column, id: TableId, report: Report, messages: MessageCatalog): Field[] {
  const { name, kind, role, listAxis } = column;
  const sweptSetting = kind === "settingValue" && "sweep" in report.settings && report.settings.sweep;
  const heading = sweptSetting
    ? messages.settings[sweptSetting][0]
    : (messages.columnOverrides[`${id}.${name}`] ?? messages.columns[name]);
  const createField = (title: string, getCell: Field["getCell"]): Field => ({
    heading: title,
    column,
    isNumeric: isNumeric(column) && listAxis !== "item",
    getCell,
    formatCell: (row) => formatCell(getCell(row), column, report, messages),
  });
  // The rank is formatted as part of the method name.
  if (role === "rank") return [];
  if (role === "method")
    return [createField(heading, ({ method, rank }) => formatSeriesName({ method, rank } as Series, messages))];
  const items = getItemHeadings(column, report.settings, messages);
  if (!items) return [createField(heading, (row) => row[name])];
  return items.map((item, i) => createField(`${heading} ${item}`.trim(), (row) => (row[name] as readonly Cell[])[i]));
}

/** The fields of the `findings` table: the id, the runs that support the finding, and its sentence. */
function createFindingFields(report: Report, messages: MessageCatalog): Field[] {
  const [column] = getColumns(report.lab, "findings") as [Column];
  const createField = (heading: string, formatText: (finding: Finding) => string): Field => {
    const getCell = (row: Row) => formatText(row as Finding);
    return { heading, column: { ...column, kind: "text" }, isNumeric: false, getCell, formatCell: getCell };
  };
  const scope = createField(messages.columns.runs, ({ runs, varied }) =>
    runs ? formatRunScope(runs, varied, messages) : formatRunName(getRunRange(report.settings).firstRun),
  );
  return [
    createField(messages.columns.id, ({ id }) => id),
    ...(hasRuns(report.lab) ? [scope] : []),
    createField(messages.columns.text, (finding) => formatFinding(finding, report, messages)),
  ];
}

export function buildFormattedTable(
  report: Report,
  id: TableId,
  messages: MessageCatalog,
  includesColumn = (_: Column) => true,
): FormattedTable<Field> {
  const rows = getRows(report, id) ?? [];
  const title = formatTableTitle(report, id, messages);
  if (findTable(report.lab, id)?.source === "otherTables")
    return { title, rows, fields: createFindingFields(report, messages) };
  const fields = getColumns(report.lab, id)
    .filter((column) => includesColumn(column) && !(column.isOptional && rows[0]?.[column.name] === undefined))
    .flatMap((column) => createFields(column, id, report, messages));
  const isInTitle = (field: Field) => field.column.role === "variation";
  return { title, rows, fields: fields.filter((field) => !isInTitle(field)), titleFields: fields.filter(isInTitle) };
}

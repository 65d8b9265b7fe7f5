import Papa from "papaparse";
import type { MessageCatalog } from "../locales/catalog.ts";
import { sanitizeLine } from "../util/text.ts";
import type { FormattedTable } from "./table.ts";

const toCellMatrix = ({ fields, rows }: FormattedTable): string[][] => [
  fields.map((field) => field.heading),
  ...rows.map((row) => fields.map((field) => field.formatCell(row))),
];

function alignCells(table: FormattedTable, escapeCell: (cell: string) => string): string[][] {
  const lines = toCellMatrix(table).map((line) => line.map(escapeCell));
  const widths = table.fields.map((_, i) => lines.reduce((max, line) => Math.max(max, line[i]?.length ?? 0), 3));
  return lines.map((line) =>
    line.map((cell, i) => cell[table.fields[i]?.isNumeric ? "padStart" : "padEnd"](widths[i] ?? 0)),
  );
}

export function toText(tables: FormattedTable[]): string {
  const formatTable = (table: FormattedTable) => [
    table.title,
    ...alignCells(table, sanitizeLine).map((line) => line.join("  ").trimEnd()),
  ];
  return tables.map((table) => `${formatTable(table).join("\n")}\n`).join("\n");
}

// An underscore inside a word, as in q4_0, does not start emphasis and is not escaped.
export const escapeMarkdown = (text: string): string =>
  sanitizeLine(text)
    .replace(/[\\`*[\]|~$]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&")
    .replace(/&/g, "&amp;")
    .replace(/</g, "&lt;");

export function toMarkdown(tables: FormattedTable[]): string {
  const formatTable = (table: FormattedTable) => {
    const [header = [], ...body] = alignCells(table, escapeMarkdown);
    const delimiterRow = header.map(
      (cell, i) => "-".repeat(cell.length - 1) + (table.fields[i]?.isNumeric ? ":" : "-"),
    );
    return `### ${table.title}\n\n${[header, delimiterRow, ...body].map((line) => `| ${line.join(" | ")} |\n`).join("")}`;
  };
  return tables.map(formatTable).join("\n");
}

/** Matches a cell that a spreadsheet would evaluate as a formula, other than a negative number. */
const formulaPattern = /^\s*(?:[=+@]|-(?![\d.,]+$))/;

/** Excel needs a byte order mark to detect UTF-8, and a semicolon delimiter in locales with a decimal comma. */
export function serializeCsv(lines: string[][], messages: MessageCatalog): string {
  const cells = lines.map((line) => line.map(sanitizeLine));
  return `\ufeff${Papa.unparse(cells, { delimiter: messages.csvDelimiter, escapeFormulae: formulaPattern })}\r\n`;
}

/** Multiple tables are each preceded by a title row and separated by an empty row. */
export function toCsv(tables: FormattedTable[], messages: MessageCatalog): string {
  const toUntitledRows = (table: FormattedTable) =>
    toCellMatrix({ ...table, fields: [...table.fields, ...(table.titleFields ?? [])] });
  const toTitledRows = (table: FormattedTable) => [[table.title], ...toCellMatrix(table), []];
  return serializeCsv(
    tables.length === 1 ? tables.flatMap(toUntitledRows) : tables.flatMap(toTitledRows).slice(0, -1),
    messages,
  );
}

import { buildFormattedTable, type Field, type FormattedTable, getRows } from "#wasm/formatting";
import type { MessageCatalog } from "#wasm/locales";
import type { Cell, Report, Row } from "#wasm/runtime";
import { getColumns, type TableId } from "#wasm/schema";
import { sanitizeLine } from "#wasm/util";
import { getLab } from "../labs/index.ts";
import type { Outline } from "../state/outline.ts";
import type { SectionFigure } from "../state/section.ts";

/** Returns the non-empty tables that are the text equivalent of `figures`. */
export function getFigureTableIds(figures: SectionFigure[], report: Report, outline: Outline): TableId[] {
  const hiddenIds = outline.isShown("captions") ? [] : (getLab(report.lab).conclusionTables ?? []);
  return figures
    .flatMap(([, ...tableIds]) => tableIds)
    .filter((id) => getRows(report, id)?.length && !hiddenIds.includes(id));
}

/** Formats a table for display: it omits the columns that only figures read, and has one value per cell. */
export function formatDisplayTable(report: Report, id: TableId, messages: MessageCatalog): FormattedTable<Field> {
  const listColumns = getColumns(report.lab, id).filter(
    ({ listAxis, role, kind }) => listAxis === "item" && role !== "chartOnly" && kind !== "series",
  );
  const table = buildFormattedTable(report, id, messages, ({ role }) => role !== "chartOnly");
  if (listColumns.length === 0 || id === "findings") return table;
  // The lists of one row are parallel, so each index becomes a row.
  const rows = (getRows(report, id) ?? []).flatMap((row) => {
    const getItems = (name: string) => (row[name] ?? []) as readonly Cell[];
    const length = Math.max(1, ...listColumns.map(({ name }) => getItems(name).length));
    return Array.from(
      { length },
      (_, index): Row => ({
        ...row,
        ...Object.fromEntries(listColumns.map(({ name }) => [name, getItems(name)[index]])),
      }),
    );
  });
  const fields = table.fields.map((field) =>
    listColumns.includes(field.column) ? { ...field, isNumeric: field.column.kind !== "text" } : field,
  );
  return { ...table, rows, fields };
}

export function createElement(tagName: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tagName);
  for (const child of children) element.append(typeof child === "string" ? sanitizeLine(child) : child);
  return element;
}

/** Returns HTML for the clipboard, which word processors and course platforms paste as tables. */
export function toHtml(paragraphs: string[], tables: FormattedTable[]): string {
  const tableElements = tables.map(({ title, fields, rows }) => {
    const headerRow = createElement("tr", ...fields.map(({ heading }) => createElement("th", heading)));
    const body = createElement("tbody");
    for (const row of rows)
      body.append(createElement("tr", ...fields.map((field) => createElement("td", field.formatCell(row)))));
    const table = createElement("table", createElement("caption", title), createElement("thead", headerRow), body);
    table.setAttribute("border", "1");
    return table;
  });
  return createElement("div", ...paragraphs.map((text) => createElement("p", text)), ...tableElements).innerHTML;
}

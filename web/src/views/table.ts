import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { toResult } from "#wasm/api";
import {
  escapeMarkdown,
  type Field,
  type FormattedTable,
  formatRunName,
  formatTableName,
  formatTableTitle,
  getRows,
  serializeCsv,
  toCsv,
  toMarkdown,
} from "#wasm/formatting";
import type { Row } from "#wasm/runtime";
import { findTable, getMainTableId, getRunRange, type TableId } from "#wasm/schema";
import { formatByteSize } from "#wasm/util";
import { renderLazyBlock } from "../components/lazy-block.ts";
import { formatProvenance } from "../components/provenance.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { ResultView } from "../components/result-view.ts";
import { createViewSlot } from "../components/view-state.ts";
import { renderButton } from "../components/widgets.ts";
import { getLab } from "../labs/index.ts";
import type { PickedCell } from "../state/draft.ts";
import { modelLab } from "../state/link.ts";
import { hasProgress } from "../state/runner.ts";
import { type ExportFormat, renderExportMenu } from "./export-menu.ts";
import { createDeltaFormatter, formatExportTable } from "./table-delta.ts";
import { formatDisplayTable, toHtml } from "./table-format.ts";

/** Set while a teacher picks a table cell for a question. A call without `cell` cancels. */
export const cellPickerSlot = createViewSlot<((cell?: PickedCell) => void) | undefined>(undefined);

const maxRenderedRows = 300;
const maxUnscrolledRows = 14;
/** Pixel widths on a small phone. */
const phoneWidths = { table: 328, character: 7.1, cellPadding: 7 };

interface PhoneLayout {
  /** "stacked" puts each row header on its own line. "cards" turns each row into labelled values. */
  className: "" | "stacked" | "cards";
  columnCount: number;
}

/** Chooses how a short table is laid out on a phone, from its estimated column widths. */
function choosePhoneLayout({ fields, rows }: FormattedTable<Field>, hasRowHeaders: boolean): PhoneLayout {
  const getMaxLength = (texts: string[]) => Math.max(...texts.map(({ length }) => length));
  const columnWidths = fields.map((field) => {
    const cellLength =
      getMaxLength(rows.map((row) => field.formatCell(row))) * (field.column.kind === "count" ? 1.15 : 1);
    const headingLength = 0.9 * getMaxLength(field.heading.split(" "));
    return phoneWidths.cellPadding + phoneWidths.character * Math.max(cellLength, headingLength);
  });
  const canFit = (widths: number[]) => widths.reduce((sum, width) => sum + width, 0) <= phoneWidths.table;
  const isProse = !hasRowHeaders && fields.some(({ column }) => column.kind === "text" && !column.isKey);
  if (rows.length > maxUnscrolledRows || canFit(columnWidths) || isProse) return { className: "", columnCount: 0 };
  const valueWidths = columnWidths.slice(hasRowHeaders ? 1 : 0);
  if (hasRowHeaders && canFit(valueWidths)) return { className: "stacked", columnCount: valueWidths.length };
  const fittingCount = Math.floor(phoneWidths.table / Math.max(...valueWidths));
  return { className: "cards", columnCount: Math.max(1, Math.min(4, fittingCount)) };
}

function renderValue(view: ResultView, row: Row, field: Field): unknown {
  const text = field.formatCell(row);
  const { kind, name, role } = field.column;
  const translation = kind === "text" && name !== "token" ? view.getTranslation(text) : undefined;
  if (translation) return html`<span lang="tr">${text}</span><small>${translation}</small>`;
  if (kind !== "count" || text.length <= 3) return text;
  // CSS adds the group separators and the size, so that a count is copied as a plain number.
  const groups = text
    .split(/(?=(?:\d{3})+$)/)
    .map((group) => html`<span class="digit-group" data-mark=${view.messages.groupMark}>${group}</span>`);
  if (role !== "byteCount" && role !== "bitCount") return groups;
  const size = formatByteSize(Number(field.getCell(row)) / (role === "bitCount" ? 8 : 1), view.messages);
  return html`<span class="size ${role}" data-size=${size}><span>${groups}</span></span>`;
}

/** While `cellPickerSlot` is set, renders a numeric value as a button that picks its cell. */
function renderPickableValue(
  view: ResultView,
  id: TableId,
  table: FormattedTable<Field>,
  row: Row,
  field: Field,
): unknown {
  const value = renderValue(view, row, field);
  const pickCell = view.viewState.get(cellPickerSlot);
  // A question cannot refer to rows that were expanded from lists.
  const isReportRow = table.rows === getRows(view.result, id);
  const isReproducible = !view.hasCustomDataset && view.result.lab !== modelLab;
  if (!pickCell || !isReproducible || !isReportRow || !field.isNumeric || typeof field.getCell(row) !== "number")
    return value;
  const { column } = field;
  const item =
    column.listAxis === "none" ? undefined : table.fields.filter((other) => other.column === column).indexOf(field) + 1;
  const cell: PickedCell = { report: view.result, table: id, row, column, item };
  return renderButton(value, () => view.store.currentReport && pickCell(cell), "cell-button");
}

const getColumnClass = (field: Field) => (field.isNumeric ? "number" : `is-${field.column.name}`);

function renderColumnHeader(view: ResultView, field: Field): TemplateResult {
  const translation = field.column.listAxis === "topic" && view.getTranslation(field.heading);
  return html`<th scope="col" role="columnheader" class=${getColumnClass(field)}>${field.heading}${translation ? html`<small>${translation}</small>` : nothing}</th>`;
}

/** The ARIA roles are explicit because the phone layouts change `display`, which removes the implicit ones. */
function renderTable(view: ResultView, id: TableId): TemplateResult {
  const { store, messages } = view;
  const table = formatDisplayTable(view.result, id, messages);
  const { title, fields, rows } = table;
  const renderedRows = rows.slice(0, maxRenderedRows);
  const formatDelta = createDeltaFormatter(view, id, table);
  const hasDeltas = renderedRows.some((row) => fields.some((field) => formatDelta(row, field)));
  const hasRowHeaders = fields[0]?.column.isKey ?? false;
  const layout = choosePhoneLayout(table, hasRowHeaders);
  const renderCell = (row: Row, rowIndex: number, field: Field) => {
    const { role, name } = field.column;
    const swatch = role === "method" ? row.method : name === "task" ? row.task : undefined;
    const classes = `${getColumnClass(field)} ${swatch ? `has-swatch ${swatch}` : ""} ${field.getCell(row) === null ? "missing" : ""}`;
    if (!hasRowHeaders || field !== fields[0])
      return html`<td role="cell" class=${classes} data-label=${field.heading} data-change=${formatDelta(row, field) ?? nothing}>${renderPickableValue(view, id, table, row, field)}</td>`;
    // A table with one row per seed labels the rows with the lesson's run names.
    const runName = name === "seed" ? formatRunName(getRunRange(view.settings).firstRun + rowIndex) : nothing;
    return html`<th scope="row" role="rowheader" class=${classes} data-run=${runName} data-label=${field.isNumeric ? field.heading : nothing}>${renderValue(view, row, field)}</th>`;
  };
  const isResultTable = id === getMainTableId(view.result.lab) || findTable(view.result.lab, id)?.role === "summary";
  const currentKey = isResultTable && view.outline.settingLink && store.config.getCurrentRowKey?.(view.settings);
  const renderRow = (row: Row, rowIndex: number) => {
    const isFlagged = row.correct === false || row.erased === true;
    const hasChanges = fields.some((field) => formatDelta(row, field));
    const isCurrent = currentKey && Object.entries(currentKey).every(([name, value]) => row[name] === value);
    return html`<tr role="row" aria-current=${isCurrent ? "true" : nothing} class="${isFlagged ? "flagged" : ""} ${hasChanges ? "has-changes" : ""}">${fields.map((field) => renderCell(row, rowIndex, field))}</tr>`;
  };
  return html`<div class="table-scroller ${rows.length > maxUnscrolledRows ? "scroll-y" : ""}" tabindex="0" role="group" aria-label=${title}>
      <table role="table" class="${layout.className} ${hasRowHeaders ? "has-row-headers" : ""}" .style=${`--column-count:${layout.columnCount}`} data-table=${id} aria-label=${title}>
        <thead role="rowgroup"><tr role="row">${fields.map((field) => renderColumnHeader(view, field))}</tr></thead><tbody role="rowgroup">${renderedRows.map(renderRow)}</tbody>
      </table>
    </div>
    ${hasDeltas ? html`<small class="subtitle">${store.pin ? messages.status.pinnedDeltaNote : messages.status.lessonDeltaNote}</small>` : nothing}
    ${rows.length > maxRenderedRows ? html`<small>${messages.share.truncatedRows(view.formatCount(maxRenderedRows), view.formatCount(rows.length))}</small>` : nothing}`;
}

function getExportFormats(context: RenderContext, view: ResultView, id: TableId): ExportFormat[] {
  const { result, reference, messages, store } = view;
  const getTables = () => [formatExportTable(view, id)];
  const pinned = store.pin && reference && { settings: reference.settings, tables: { [id]: getRows(reference, id) } };
  const getHtml = () => toHtml([formatProvenance(context)], getTables());
  // `slice` removes the second byte order mark.
  const getCsv = () =>
    toCsv(getTables(), messages) + serializeCsv([[], [formatProvenance(context)]], messages).slice(1);
  const getMarkdown = () => `${toMarkdown(getTables())}\n${escapeMarkdown(formatProvenance(context))}\n`;
  const getJson = () =>
    JSON.stringify({
      ...toResult(result),
      about: formatProvenance(context),
      tables: { [id]: getRows(result, id) },
      pinned,
    });
  return [
    { label: "CSV", extension: "csv", getText: getCsv, getHtml },
    { label: "Markdown", extension: "md", getText: getMarkdown, getHtml },
    { label: "JSON", extension: "json", getText: getJson },
  ];
}

/** `ownerId`, the id of the enclosing section or figure, distinguishes the export menus of a repeated table. */
export function renderTableBlock(
  context: RenderContext,
  view: ResultView,
  id: TableId,
  ownerId = "",
  showsLessonBadge = false,
): unknown {
  const { result, messages, viewState } = view;
  if (!getRows(result, id)?.length) return nothing;
  // Standard tables are the result itself, so they render immediately even outside the viewport.
  const isStandard = findTable(result.lab, id)?.listing !== "onRequest";
  const dependencies = [view, id, viewState.get(cellPickerSlot)];
  const renderContents = () => renderTable(view, id);
  const isPublished = showsLessonBadge && getLab(result.lab).publishedTables?.[id];
  const badge = isPublished ? html`<span class="badge">${messages.share.lessonTable}</span>` : nothing;
  const exportMenu =
    context.isInQuestion || context.isPresentation
      ? nothing
      : renderExportMenu(
          context,
          `${ownerId}${id}`,
          id,
          formatTableName(result.lab, id, messages),
          getExportFormats(context, view, id),
        );
  return html`<div class="block ${context.store.pin ? "has-pin" : ""}" data-table-block=${id} tabindex="-1">
    <div class="title-bar"><p class="title">${badge}${formatTableTitle(result, id, messages)}</p>${exportMenu}</div>
    ${isStandard ? guard(dependencies, renderContents) : renderLazyBlock("", dependencies, hasProgress(context.store.status), renderContents)}
  </div>`;
}

import { html, nothing, svg } from "lit";
import { isSameSeries, type Series } from "#wasm/formatting";
import type { Tables } from "#wasm/schema";
import { formatByteSize } from "#wasm/util";
import {
  buildRectPath,
  type Drawing,
  drawLegend,
  drawPath,
  drawRect,
  drawText,
  type Point,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";
import { createViewSlot } from "../../components/view-state.ts";

/** A grid of quantizer by method. Each cell shows its size, its accuracies and whether it passes. */

type CompressionView = ResultView<"compression">;
type Row = Tables<"compression">["summary"][number];

const labelWidth = 36;
const minCellWidth = 40;
const maxCellWidth = 120;

/** The series of the clicked cell. */
export const selectedCellSlot = createViewSlot<Series | undefined>(undefined, ({ plan }) => plan.runKey);

/** The highlight reveals the conclusion, so it is hidden whenever captions are. */
const isChosen = ({ tables, outline }: CompressionView, row: Row) =>
  outline.isShown("captions") && (tables.choice ?? []).some((choice) => isSameSeries(choice, row));
const isSameSetup = (a: Row, b: Row) => a.method === b.method && a.rank === b.rank;
const getMeans = (row: Row) => (row.fieldMean === undefined ? [row.generalMean] : [row.fieldMean, row.generalMean]);

const isSelected = ({ viewState }: CompressionView, row: Row) =>
  isSameSeries(viewState.get(selectedCellSlot) ?? {}, row);

/** Rounds down to a whole percent, so that a failing cell never displays the required rate. */
const formatPassRate = (view: CompressionView, { passing }: Row) =>
  view.formatPercent(Math.floor(passing * 100 + 1e-9) / 100);

function drawCell(view: CompressionView, row: Row, x: number, y: number, width: number, height: number): unknown {
  const [centerX, isWide] = [x + width / 2, width >= 84];
  const means = getMeans(row).map((mean) => view.formatReal(mean, 2));
  const size = formatByteSize(row.bytes, view.messages);
  const lines = [...(isWide ? [means.join(" / ")] : means), `${row.passes ? "✓" : ""}${formatPassRate(view, row)}`];
  const box = buildRectPath(x + 1, y + 1, width - 2, height - 2);
  const statusClass = isChosen(view, row) ? "selected" : row.passes ? "passing" : "failing";
  return svg`<g class="cell ${statusClass} ${isWide ? "" : "compact"}">
    ${drawPath(box, "tile")}
    ${drawText(centerX, y + 15, isWide ? size : size.replace(/ (\w?)B/, "$1"), "anchor-middle bold")}
    ${lines.map((line, i) => drawText(centerX, y + 28 + 12 * i, line, "anchor-middle"))}
    <path d=${box} class="hit-area ${isSelected(view, row) ? "outline" : ""}" @click=${() => view.viewState.update(selectedCellSlot, row)} />
  </g>`;
}

export function drawTradeoff(view: CompressionView, width: number): Drawing {
  const { tables, messages } = view;
  const createSwatchItem = (statusClass: string, label: string) => ({
    label,
    drawSymbol: ([x, y]: Point) => svg`<g class="cell ${statusClass}">${drawRect(x - 7, y - 6, 14, 12, "tile")}</g>`,
  });
  const { bound } = view.getFinding("smallestPassing") ?? view.getFinding("nonePasses") ?? {};
  const condition = typeof bound === "number" ? ` (≥ ${view.formatPercent(bound)})` : "";
  const legend = drawLegend(
    [
      ...(view.outline.isShown("captions") ? [createSwatchItem("selected", messages.compression.choiceLegend)] : []),
      createSwatchItem("passing", `✓ ${messages.compression.passes}${condition}`),
      createSwatchItem("failing", messages.compression.fails),
    ],
    width,
  );
  const setups = tables.summary.filter((row, i, rows) => rows.findIndex((other) => isSameSetup(row, other)) === i);
  const formats = [...new Set(tables.summary.map(({ quantizer }) => quantizer))];
  // Columns that do not fit wrap into further bands.
  const columnCount = Math.min(setups.length, Math.floor((width - labelWidth) / minCellWidth));
  const cellWidth = Math.min((width - labelWidth) / columnCount, maxCellWidth);
  const hasField = tables.summary[0]?.fieldMean !== undefined;
  const cellHeight = cellWidth >= 84 || !hasField ? 47 : 58;
  const bandHeight = 24 + formats.length * cellHeight;
  const top = legend.height + 32;

  const columns = setups.map((setup, i) => {
    const [x, y] = [labelWidth + (i % columnCount) * cellWidth, top + Math.floor(i / columnCount) * bandHeight];
    const shortName = setup.method === "lora" ? `r=${setup.rank}` : messages.shortMethods[setup.method];
    const heading =
      cellWidth >= 84 && setup.method === "lora" ? `${messages.shortMethods.lora} ${shortName}` : shortName;
    const cells = formats.map((format, rowIndex) => {
      const row = tables.summary.find((candidate) => candidate.quantizer === format && isSameSetup(candidate, setup));
      const cellY = y + 22 + rowIndex * cellHeight;
      return [
        i % columnCount === 0 ? drawText(0, cellY + cellHeight / 2 + 4, format, "bold") : nothing,
        row ? drawCell(view, row, x, cellY, cellWidth, cellHeight) : nothing,
      ];
    });
    return [
      drawText(x + cellWidth / 2, y + 13, heading, `anchor-middle bold ${cellWidth < 60 ? "text-small" : ""}`),
      drawRect(x + 1, y + 17, cellWidth - 2, 3, `fill ${setup.method}`),
      cells,
    ];
  });
  return {
    height: top + Math.ceil(setups.length / columnCount) * bandHeight,
    marks: [
      legend.marks,
      drawText(
        0,
        legend.height + 9,
        hasField ? messages.compression.cellLegend : messages.compression.oneDomainLegend,
        "muted",
      ),
      drawText(0, legend.height + 23, messages.compression.passRateLegend, "muted"),
      columns,
    ],
  };
}

/** Details of the clicked cell, or a hint until one is clicked. */
export function renderSelectedSetup(view: CompressionView): unknown {
  const { tables, messages } = view;
  const row = tables.summary.find((candidate) => isSelected(view, candidate));
  if (!row) return html`<p class="detail" role="status">${messages.compression.cellHint}</p>`;
  const facts = [
    formatByteSize(row.bytes, messages),
    row.fieldMean === undefined ? "" : `${messages.columns.fieldMean} ${view.formatReal(row.fieldMean)}`,
    `${messages.columns.generalMean} ${view.formatReal(row.generalMean)}`,
    row.diverged > 0 ? messages.variance.divergedCount(view.formatCount(row.diverged)) : "",
    `${row.passes ? messages.compression.passes : messages.compression.fails} (${messages.compression.passRate(view.formatPercent(row.passing))})`,
  ];
  return html`<p class="detail" role="status"><b>${view.formatSeries(row)}</b> · ${facts.filter(Boolean).join(" · ")}</p>`;
}

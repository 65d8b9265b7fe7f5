// One format's error as a grid of matrix by layer, for each stack of layers.
import { group } from "d3-array";
import { html, nothing, svg } from "lit";
import type { Tables } from "#wasm/schema";
import { sanitizeLine } from "#wasm/util";
import {
  buildRectPath,
  type Drawing,
  drawCross,
  drawPlaceholder,
  drawText,
  estimateTextWidth,
  getExtent,
  Heatmap,
  stackDrawings,
  truncateDistinctLabels,
  truncateLabel,
} from "../../charts/index.ts";
import { renderSelect } from "../../components/widgets.ts";
import { createModelSlot, drawEmptyFigure, getInspectedName, inspectTensor, type WeightsView } from "./view.ts";

type Cell = Tables<"weights">["layerErrors"][number];

/** Consecutive layers of one stack that fit the width, and the matrices that they have. */
interface Band {
  title: string;
  layers: Cell["layer"][];
  matrices: string[];
  cells: Cell[];
}

const rowHeight = 20;
const minCellWidth = 14;
const maxCellWidth = 44;
const maxRowCount = 150;
const legendSwatchCount = 8;
const series = "topic";

export const mapFormatSlot = createModelSlot<string | undefined>(undefined);

const listFormats = ({ tables }: WeightsView) => [...new Set(tables.layerErrors.map(({ quantizer }) => quantizer))];

/** Until the user chooses: the format that the caption describes. */
export function getMapFormat(view: WeightsView): string {
  const formats = listFormats(view);
  const preferred = [view.viewState.get(mapFormatSlot), view.getFinding("largestError")?.names?.[1], formats[0]];
  return preferred.find((format) => format !== undefined && formats.includes(format)) ?? "";
}

function listCells(view: WeightsView): Cell[] {
  const format = getMapFormat(view);
  return view.tables.layerErrors.filter(({ quantizer }) => quantizer === format);
}

/** The matrices outside any layer come last. */
function splitIntoBands(view: WeightsView, cells: Cell[], columnCount: number): Band[] {
  const stacks = [...group(cells, ({ stack, layer }) => (layer === null ? null : stack))];
  stacks.sort(([a], [b]) => Number(a === null) - Number(b === null));
  return stacks.flatMap(([stack, stackCells]) => {
    const cellsByLayer = [...group(stackCells, ({ layer }) => layer)];
    const bandCount = Math.ceil(cellsByLayer.length / columnCount);
    const layerCount = Math.ceil(cellsByLayer.length / bandCount);
    const title = stack === null ? view.messages.weights.outsideLayers : sanitizeLine(stack);
    return Array.from({ length: bandCount }, (_, index) => {
      const columns = cellsByLayer.slice(index * layerCount, (index + 1) * layerCount);
      const bandCells = columns.flatMap(([, layerCells]) => layerCells);
      const matrices = [...new Set(bandCells.map(({ matrix }) => matrix))].sort();
      return { title: index === 0 ? title : "", layers: columns.map(([layer]) => layer), matrices, cells: bandCells };
    });
  });
}

const formatCell = (view: WeightsView, { tensor, quantizer, relativeError }: Cell) =>
  `${sanitizeLine(tensor)} · ${quantizer}: ${view.formatReal(relativeError)}`;

interface MapLayout {
  width: number;
  labelWidth: number;
  cellWidth: number;
  getIntensity(error: number): number;
}

function drawBand(view: WeightsView, { title, layers, matrices, cells }: Band, layout: MapLayout): Drawing {
  const { width, labelWidth, cellWidth, getIntensity } = layout;
  const top = (title ? 22 : 4) + (layers[0] === null ? 0 : 16);
  const heatmap = new Heatmap();
  const isSelectable = view.outline.isControlAllowed("tensor");
  const hitAreas = cells.map((cell) => {
    const row = matrices.indexOf(cell.matrix);
    if (row < 0) return nothing;
    const [x, y] = [labelWidth + layers.indexOf(cell.layer) * cellWidth, top + row * rowHeight];
    if (cell.relativeError !== null)
      heatmap.addCell(x, y, cellWidth - 1, rowHeight - 1, getIntensity(cell.relativeError));
    const classes = `hit-area ${cell.tensor === getInspectedName(view) ? "outline" : ""}`;
    return svg`${cell.relativeError === null ? drawCross([x + cellWidth / 2, y + rowHeight / 2], "error-series") : nothing}
      <path d=${buildRectPath(x, y, cellWidth - 1, rowHeight - 1)} class=${classes}
        @click=${() => isSelectable && inspectTensor(view, cell.tensor)}><title>${formatCell(view, cell)}</title></path>`;
  });
  const labelStride = Math.ceil((estimateTextWidth(String(layers.at(-1))) + 6) / cellWidth);
  const layerLabels = layers.map((layer, column) =>
    layer !== null && column % labelStride === 0
      ? drawText(labelWidth + (column + 0.5) * cellWidth, top - 5, String(layer), "anchor-middle muted")
      : nothing,
  );
  const matrixLabels = truncateDistinctLabels(matrices.map(sanitizeLine), labelWidth - 6).map((label, row) =>
    drawText(labelWidth - 6, top + row * rowHeight + 14, label, "anchor-end text-small"),
  );
  return {
    height: top + matrices.length * rowHeight + 4,
    marks: [
      drawText(0, 15, truncateLabel(title, width), "bold"),
      layerLabels,
      svg`<g translate="no">${matrixLabels}</g><g class="heatmap">${heatmap.drawCells(series)}</g>`,
      hitAreas,
    ],
  };
}

function drawColorScale(view: WeightsView, [minError, maxError]: [number, number]): Drawing {
  const [minLabel, maxLabel] = [view.formatReal(minError), view.formatReal(maxError)];
  const left = estimateTextWidth(minLabel) + 8;
  const heatmap = new Heatmap();
  for (let index = 0; index < legendSwatchCount; index++)
    heatmap.addCell(left + index * minCellWidth, 4, minCellWidth, 12, (index + 0.5) / legendSwatchCount);
  return {
    height: 24,
    marks: [
      drawText(0, 14, minLabel),
      svg`<g class="heatmap">${heatmap.drawCells(series)}</g>`,
      drawText(left + legendSwatchCount * minCellWidth + 6, 14, maxLabel),
    ],
  };
}

export function drawErrorMap(view: WeightsView, width: number): Drawing {
  const { messages } = view;
  const cells = listCells(view);
  if (cells.length === 0) return drawEmptyFigure(view, messages.weights.noMatrices, 200);
  const [, longestLabel] = getExtent(cells.map(({ matrix }) => estimateTextWidth(matrix)));
  const labelWidth = Math.min(longestLabel + 12, 0.38 * width);
  const allBands = splitIntoBands(view, cells, Math.floor((width - labelWidth) / minCellWidth));
  let rowCount = 0;
  const bands = allBands.flatMap((band) => {
    const matrices = band.matrices.slice(0, Math.max(maxRowCount - rowCount, 0));
    rowCount += band.matrices.length;
    return matrices.length > 0 ? [{ ...band, matrices }] : [];
  });
  const extent = getExtent(cells.flatMap(({ relativeError }) => relativeError ?? []));
  const [minError, maxError] = extent;
  const layout: MapLayout = {
    width,
    labelWidth,
    cellWidth: Math.min((width - labelWidth) / Math.max(...bands.map(({ layers }) => layers.length)), maxCellWidth),
    // The smallest error gets the lightest shade, because a blank cell means that there is no such matrix.
    getIntensity: (error) => Math.max((error - minError) / (maxError - minError || 1), Number.EPSILON),
  };
  return stackDrawings(
    drawColorScale(view, extent),
    ...bands.map((band) => drawBand(view, band, layout)),
    ...(rowCount > maxRowCount ? [drawPlaceholder(messages.weights.mapIsCut)] : []),
  );
}

export function renderMapFormatSelect(view: WeightsView): unknown {
  const options = listFormats(view).map((format): [string, string] => [format, format]);
  if (options.length < 2) return nothing;
  const selectFormat = (format: string) => view.viewState.update(mapFormatSlot, format);
  return html`<div class="control select-control">${renderSelect(view.messages.weights.mapFormat, options, getMapFormat(view), selectFormat)}</div>`;
}

/** The value of the inspected matrix's cell, which a touch screen cannot show as a tooltip. */
export function renderSelectedCell(view: WeightsView): unknown {
  const cells = listCells(view);
  const cell = cells.find(({ tensor }) => tensor === getInspectedName(view));
  if (cells.length === 0 || !view.outline.isControlAllowed("tensor")) return nothing;
  return html`<p class="detail tensor-name">${cell ? html`<b translate="no">${formatCell(view, cell)}</b><br>` : nothing}${view.messages.weights.cellHint}</p>`;
}

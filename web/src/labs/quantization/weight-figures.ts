import { svg } from "lit";
import { topics } from "#wasm/formatting";
import {
  type Axis,
  buildCirclePath,
  createDotItem,
  createLineItem,
  createScale,
  type Drawing,
  drawLegend,
  drawPath,
  drawReadouts,
  drawRect,
  drawSegment,
  drawText,
  drawXTicks,
  getExtent,
  Heatmap,
  stackDrawings,
} from "../../charts/index.ts";
import { setSettings } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";

type QuantizationView = ResultView<"quantization">;
type Row = QuantizationView["tables"]["weights"][number];

export function drawGrid(view: QuantizationView, width: number, height = 196): Drawing {
  const { tables, messages, settings } = view;
  const axis: Axis = {
    domain: getExtent([
      settings.rangeLow,
      settings.rangeHigh,
      tables.grid[0]?.fitLow ?? 0,
      tables.grid[0]?.fitHigh ?? 1,
    ]),
    format: view.formatShort,
  };
  const x = createScale(axis, 14, width - 14);
  const [top, scatterBottom, roundedY, bottom] = [26, height * 0.58, height - 14, height];
  // The y coordinate is only jitter: a golden-ratio sequence over the rows. Equal weights in a row are drawn once.
  const weights = tables.weights.flatMap(({ exact, rounded }, row) =>
    exact.flatMap((weight, topic) =>
      exact.indexOf(weight) === topic
        ? [{ weight, quantized: rounded[topic] ?? 0, y: top + 12 + ((row * 0.618) % 1) * (scatterBottom - top - 12) }]
        : [],
    ),
  );
  const levels = tables.grid[0]?.levels ?? [];
  const grid =
    levels.length > 0 && x(levels[1] ?? 0) - x(levels[0] ?? 0) >= 3
      ? drawPath(levels.map((level) => `M${x(level)} ${top}V${bottom}`).join(""), "level-line")
      : drawRect(x(settings.rangeLow), top, x(settings.rangeHigh) - x(settings.rangeLow), bottom - top, "background");
  return {
    height: bottom + 24,
    marks: [
      grid,
      drawPath(
        weights.map(({ weight, quantized, y }) => `M${x(weight)} ${y}L${x(quantized)} ${roundedY}`).join(""),
        "faint-line topic",
      ),
      drawPath(weights.map(({ weight, y }) => buildCirclePath([x(weight), y], 2)).join(""), "fill topic"),
      drawPath(
        [...new Set(weights.map(({ quantized }) => quantized))]
          .map((quantized) =>
            buildCirclePath([x(quantized), roundedY], levels.length > 0 && levels.length <= 64 ? 5 : 2),
          )
          .join(""),
        "fill",
      ),
      drawLegend(
        [
          createDotItem("fill topic", 2, messages.quantization.exactLegend),
          createDotItem("fill", 5, messages.quantization.roundedLegend),
        ],
        width,
      ).marks,
      drawSegment([0, bottom], [width, bottom], "axis"),
      drawXTicks(axis, x, bottom),
    ],
  };
}

/** Each token's five weights as a strip, struck through if quantization erased them. `drawOverlay` gets its top left corner. */
function drawRowStrips(
  view: QuantizationView,
  width: number,
  columnCount: number,
  cellWidth: number,
  rowHeight: number,
  drawOverlay?: (row: Row, x: number, y: number) => unknown,
): Drawing {
  const rows = view.tables.weights;
  const rowsPerColumn = Math.ceil(rows.length / columnCount);
  const [low, high] = getExtent(rows.flatMap(({ rounded }) => rounded));
  const heatmap = new Heatmap();
  let strikePath = "";
  const overlays = rows.map((row, i) => {
    const [x, y] = [(Math.floor(i / rowsPerColumn) * width) / columnCount, (i % rowsPerColumn) * rowHeight];
    for (const [topic, weight] of row.rounded.entries())
      heatmap.addCell(
        x + topic * cellWidth,
        y,
        cellWidth - 1,
        rowHeight - 4,
        row.erased ? 0 : 0.01 + (weight - low) / (high - low),
      );
    if (row.erased) strikePath += `M${x} ${y + rowHeight / 2 - 2}h${5 * cellWidth - 1}`;
    return drawOverlay?.(row, x, y);
  });
  return {
    height: rowsPerColumn * rowHeight,
    marks: [heatmap.drawCells("topic"), drawPath(strikePath, "line error-series"), overlays],
  };
}

const drawRowLegend = ({ messages }: QuantizationView, width: number, label: string) =>
  drawLegend(
    [
      { label, drawSymbol: ([x, y]) => drawRect(x, y - 6, 7, 12, "fill topic") },
      createLineItem("line error-series", messages.quantization.erasedLegend),
    ],
    width,
  );

export function drawWeights(view: QuantizationView, width: number): Drawing {
  const cellWidth = 8;
  const drawTokenLabel = ({ token, erased }: Row, x: number, y: number) =>
    svg`<g @click=${() => view.outline.isControlAllowed("token") && setSettings(view, { token })}>
      ${drawText(x + 5 * cellWidth + 4, y + 10, token, erased ? "muted" : "")}
      ${drawRect(x - 2, y - 2, 82, 16, token === view.settings.token ? "outline" : "hit-area")}</g>`;
  return stackDrawings(
    drawRowLegend(view, width, topics.join(", ")),
    drawRowStrips(view, width, Math.floor(width / 84), cellWidth, 16, drawTokenLabel),
  );
}

/** The effect of one bit width on the quantization grid, the weight rows, the accuracy and the memory. */
export function drawBits(view: QuantizationView, width: number): Drawing {
  const { tables, messages } = view;
  const [grid] = tables.grid;
  if (!grid) return { height: 0, marks: [] };
  const readouts = drawReadouts(
    [
      {
        label: messages.columnOverrides["grid.topic"] ?? "",
        value: view.formatReal(grid.topic),
        fraction: grid.topic,
        series: "topic",
      },
      {
        label: messages.columnOverrides["grid.erased"] ?? "",
        value: `${view.formatCount(grid.erased)} / ${view.formatCount(grid.rows)}`,
        fraction: grid.erased / grid.rows,
        series: "error-series",
      },
      {
        label: messages.quantization.weightMemory,
        value: `${view.formatShort(grid.weightGigabytes)} GB`,
        fraction: grid.bits / 16,
        series: "none",
      },
    ],
    width,
  );
  const columnCount = width < 500 ? 11 : 18;
  const strips = drawRowStrips(
    view,
    width + 6,
    columnCount,
    Math.floor((width / columnCount - 4) / 5),
    width < 500 ? 11 : 16,
  );
  return stackDrawings(
    readouts,
    drawGrid(view, width, width < 500 ? 96 : 180),
    drawRowLegend(view, width, messages.quantization.rowLegend),
    strips,
  );
}

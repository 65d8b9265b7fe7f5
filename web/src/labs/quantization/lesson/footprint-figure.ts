import {
  buildRectPath,
  type Drawing,
  drawPath,
  drawRect,
  drawSegment,
  drawText,
  estimateTextWidth,
} from "../../../charts/index.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { drawSymbolPart } from "./symbols.ts";

const unquantizedBits = 16;
/** A budget of more bits per weight than this is stated, but its line is not drawn. */
const maxDrawnBits = 24;

/** Memory as an area: one column per weight, and one cell per bit. */
export function drawFootprint(view: ResultView<"quantization">, width: number): Drawing {
  const { tables, messages } = view;
  const text = messages.quantizationFigures;
  const [row] = tables.footprint;
  if (!row) return { height: 0, marks: [] };
  const { bits, parameters, weightGigabytes, unquantizedGigabytes, budgetGigabytes, budgetPerWeight } = row;
  const cellSize = width < 500 ? 7 : 9;
  const [left, top] = [46, 20];
  const bottom = top + maxDrawnBits * cellSize;
  const columnCount = Math.floor((width - left) / cellSize);
  const right = left + columnCount * cellSize;
  const getY = (bitCount: number) => bottom - bitCount * cellSize;
  const buildCellsPath = (firstBit: number, endBit: number) =>
    Array.from({ length: (endBit - firstBit) * columnCount }, (_, i) =>
      buildRectPath(
        left + (i % columnCount) * cellSize,
        getY(firstBit + Math.floor(i / columnCount) + 1),
        cellSize - 1,
        cellSize - 1,
      ),
    ).join("");
  const formatSize = (gigabytes: number) => `${view.formatShort(gigabytes)} GB`;
  const memoryLabel = `M = ${formatSize(weightGigabytes)}`;
  const labelWidth = estimateTextWidth(memoryLabel) + 20;
  const [centerX, labelY] = [(left + right) / 2, Math.min(getY(bits / 2), bottom - 10)];
  const budgetY = getY(Math.min(budgetPerWeight, maxDrawnBits));
  const isBudgetDrawn = budgetPerWeight <= maxDrawnBits;
  return {
    height: bottom + 28,
    marks: [
      drawPath(buildCellsPath(bits, unquantizedBits), "track"),
      drawSymbolPart("memory", drawPath(buildCellsPath(0, bits), "fill")),
      isBudgetDrawn ? drawSegment([left - 4, budgetY], [right, budgetY], "line dash2") : [],
      drawText(
        right,
        budgetY - 6,
        `${text.budget}: ${formatSize(budgetGigabytes)}${isBudgetDrawn ? "" : " ↑"}`,
        "anchor-end halo bold",
      ),
      drawText(
        left,
        getY(unquantizedBits) - 6,
        `${messages.formatBitCount(String(unquantizedBits))}: ${formatSize(unquantizedGigabytes)}`,
        "halo muted",
      ),
      drawSymbolPart("bits", [
        drawPath(`M${left - 3} ${getY(bits)}h-4V${bottom}h4`, "line"),
        drawText(left - 11, getY(bits / 2) + 4, `b=${bits}`, "anchor-end bold series-text"),
      ]),
      drawSymbolPart("parameters", [
        drawPath(`M${left} ${bottom + 3}v4H${right}v-4`, "line"),
        drawText(
          centerX,
          bottom + 23,
          text.weightColumns(view.formatCount(parameters)),
          "anchor-middle bold series-text",
        ),
      ]),
      drawSymbolPart("memory", [
        drawRect(centerX - labelWidth / 2, labelY - 11, labelWidth, 20, "hollow"),
        drawText(centerX, labelY + 4, memoryLabel, "anchor-middle bold series-text"),
      ]),
    ],
  };
}

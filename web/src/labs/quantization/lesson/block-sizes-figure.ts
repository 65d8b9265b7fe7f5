import { nothing, svg } from "lit";
import { buildRectPath, createScale, type Drawing, drawRect, drawText } from "../../../charts/index.ts";
import { setSettings } from "../../../components/render-context.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { drawSymbolPart } from "./symbols.ts";

const labelWidth = 54;
const valueWidth = 48;
const headerHeight = 22;

/** One row per block size: its bits per weight, split into the code and the share of the scale, and its error. */
export function drawBlockSizes(view: ResultView<"quantization">, width: number): Drawing {
  const { tables, messages, settings, outline } = view;
  const rows = tables.blockSizes;
  const rowHeight = width < 500 ? 19 : 22;
  const errorLeft = (width + labelWidth) / 2;
  const createBarScale = (values: number[]) =>
    createScale({ domain: [0, Math.max(...values)] }, 0, errorLeft - labelWidth - valueWidth);
  const getBitsWidth = createBarScale(rows.map(({ bitsPerWeight }) => bitsPerWeight));
  const getErrorWidth = createBarScale(rows.map(({ relativeError }) => relativeError));
  const marks = rows.map(({ blockSize, codeBits, bitsPerWeight, relativeError }, i) => {
    const top = headerHeight + i * rowHeight;
    const textY = top + rowHeight / 2 + 4;
    const isWholeTensor = i === rows.length - 1;
    const isSelected = blockSize === settings.blockSize;
    const emphasis = isSelected ? "bold" : "muted";
    const drawBar = (left: number, barWidth: number, series = "") =>
      drawRect(left, top + 4, barWidth, rowHeight - 8, `fill ${series} ${isSelected ? "" : "translucent"}`);
    const label = isWholeTensor ? messages.quantizationFigures.wholeTensor : view.formatCount(blockSize);
    const drawLabel = (classes: string) => drawText(labelWidth - 8, textY, label, `anchor-end ${classes}`);
    const codeWidth = getBitsWidth(codeBits);
    return [
      isSelected ? drawRect(0, top, width, rowHeight, "background") : nothing,
      isSelected ? drawSymbolPart("blockSize", drawLabel("bold series-text")) : drawLabel("muted"),
      drawSymbolPart("codeBits", drawBar(labelWidth, codeWidth)),
      drawSymbolPart("scaleBits", drawBar(labelWidth + codeWidth, getBitsWidth(bitsPerWeight) - codeWidth)),
      drawText(labelWidth + getBitsWidth(bitsPerWeight) + 5, textY, view.formatReal(bitsPerWeight, 2), emphasis),
      drawBar(errorLeft, getErrorWidth(relativeError), "error-series"),
      drawText(errorLeft + getErrorWidth(relativeError) + 5, textY, view.formatPercent(relativeError), emphasis),
      isWholeTensor || !outline.isControlAllowed("blockSize")
        ? nothing
        : svg`<path d=${buildRectPath(0, top, width, rowHeight)} class="hit-area" @click=${() => setSettings(view, { blockSize })} />`,
    ];
  });
  const headers = [
    drawText(labelWidth - 8, 14, messages.quantizationFigures.block, "anchor-end bold"),
    drawText(labelWidth, 14, messages.columns.bitsPerWeight, "bold"),
    drawText(errorLeft, 14, messages.compression.errorLegend, "bold"),
  ];
  return { height: headerHeight + rows.length * rowHeight, marks: [headers, marks] };
}

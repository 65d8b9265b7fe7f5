import { nothing } from "lit";
import {
  buildRectPath,
  createLineItem,
  createScale,
  createSegmentItems,
  type Drawing,
  drawLegend,
  drawPath,
  drawRect,
  drawText,
  getExtent,
  stackDrawings,
} from "../../../charts/index.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { drawSymbolPart } from "./symbols.ts";

type QuantizationView = ResultView<"quantization">;
type Scheme = QuantizationView["tables"]["blockScales"][number];

const titleHeight = 24;

function drawScheme(view: QuantizationView, width: number, { scheme, scale, zeroed, outlierIndex }: Scheme): Drawing {
  const text = view.messages.quantizationFigures;
  const blocks = view.tables.blocks.filter((block) => block.scheme === scheme);
  const weights = blocks.flatMap((block) => block.weights);
  const restored = blocks.flatMap((block) => block.restored.map((value) => value ?? 0));
  // The y domain excludes the outlier, whose bar is clamped to the top.
  const [low, high] = getExtent([0, ...weights.filter((_, i) => i !== outlierIndex)]);
  const domain: [number, number] = [1.1 * low, 1.3 * high];
  const bottom = titleHeight + (width < 500 ? 78 : 104);
  const x = createScale({ domain: [0, weights.length] }, 0, width);
  const y = createScale({ domain }, bottom, titleHeight);
  const buildBarPath = (value: number, index: number) =>
    buildRectPath(x(index) + 0.12 * x(1), y(0), 0.76 * x(1), y(value) - y(0));
  const drawBars = (values: number[], classes: string) =>
    drawPath(values.map((value, i) => (i === outlierIndex ? "" : buildBarPath(value, i))).join(""), classes);
  const isPerTensor = scheme === "wholeMatrix";
  const symbol = isPerTensor ? "tensorScale" : "blockScale";
  const grids = blocks.map(({ start, weights: { length }, levels }, blockIndex) => {
    const [left, right] = [
      x(start) + (blockIndex > 0 ? 1.5 : 0),
      x(start + length) - (blockIndex < blocks.length - 1 ? 1.5 : 0),
    ];
    const levelsPath = levels
      .map((level) =>
        level !== null && level >= domain[0] && level <= domain[1] ? `M${left} ${y(level)}H${right}` : "",
      )
      .join("");
    return [
      drawRect(left, titleHeight, right - left, bottom - titleHeight, "background"),
      // The formula describes the first block.
      blockIndex === 0 ? drawSymbolPart(symbol, drawPath(levelsPath, "thin-line")) : drawPath(levelsPath, "level-line"),
      isPerTensor
        ? nothing
        : drawText((left + right) / 2, bottom + 14, text.blockName(blockIndex + 1), "anchor-middle muted"),
    ];
  });
  const outlier = outlierIndex === undefined ? undefined : (weights[outlierIndex] as number);
  return {
    height: bottom + (isPerTensor ? 4 : 18),
    marks: [
      drawText(0, 17, view.formatTerm(scheme), "bold"),
      drawText(width, 17, text.zeroedShare(view.formatPercent(zeroed)), "anchor-end"),
      grids,
      isPerTensor && scale > domain[1]
        ? drawSymbolPart(
            symbol,
            drawText(4, titleHeight + 13, `↑ ${text.nextLevel(view.formatReal(scale, 2))}`, "bold series-text"),
          )
        : nothing,
      drawBars(weights, "fill half-opaque none"),
      drawBars(restored, "fill topic"),
      outlierIndex === undefined || outlier === undefined
        ? nothing
        : drawSymbolPart("outlier", [
            drawPath(buildBarPath(outlier, outlierIndex), "fill"),
            drawText(
              x(outlierIndex + 1) + 4,
              titleHeight + 13,
              `${outlier > domain[1] ? "↑ " : ""}${view.formatReal(outlier, 2)}`,
              "bold halo series-text",
            ),
          ]),
    ],
  };
}

/** The same weights as bars, before and after quantization, under a per-tensor scale and under a scale per block. */
export function drawScales(view: QuantizationView, width: number): Drawing {
  const text = view.messages.quantizationFigures;
  const swatches = createSegmentItems([
    ["half-opaque none", text.originalLegend],
    ["topic", text.restoredLegend],
  ]);
  return stackDrawings(
    drawLegend([...swatches, createLineItem("level-line", text.levelLegend)], width),
    ...view.tables.blockScales.map((scheme) => drawScheme(view, width, scheme)),
  );
}

export function formatScalesSubject({ tables, messages, formatCount }: QuantizationView): string {
  const text = messages.quantizationFigures;
  const shownCount = formatCount(tables.blocks[0]?.weights.length ?? 0);
  return `${text.trainedWeights} · ${text.shownWeights(shownCount, formatCount(tables.blockScales[0]?.blockSize ?? 0))}`;
}

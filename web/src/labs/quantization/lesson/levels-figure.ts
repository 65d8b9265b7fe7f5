import {
  buildCirclePath,
  buildRectPath,
  createScale,
  type Drawing,
  drawPath,
  drawReadouts,
  drawSegment,
  drawText,
  drawXTicks,
  stackDrawings,
} from "../../../charts/index.ts";
import type { ResultView } from "../../../components/result-view.ts";

/** The levels of `levelFormat` over the histogram of the scaled weights, under the error of each format. */
export function drawFormatLevels(view: ResultView<"quantization">, width: number): Drawing {
  const { tables, messages, settings } = view;
  const text = messages.quantizationFigures;
  const maxError = Math.max(...tables.formatLevels.map(({ relativeError }) => relativeError));
  const readouts = tables.formatLevels.map(({ quantizer, relativeError }) => ({
    label: text.formatError(quantizer),
    value: view.formatPercent(relativeError),
    fraction: relativeError / maxError,
    series: quantizer === settings.levelFormat ? "lora" : "none",
  }));
  const levels = tables.formatLevels.find(({ quantizer }) => quantizer === settings.levelFormat)?.levels ?? [];
  const [top, bottom] = [28, width < 500 ? 140 : 190];
  const domain: [number, number] = [-1, 1];
  const x = createScale({ domain }, 10, width - 10);
  const maxCount = Math.max(...tables.scaledHistogram.map(({ weightCount }) => weightCount));
  const y = createScale({ domain: [0, maxCount] }, bottom, top + 14);
  const barsPath = tables.scaledHistogram
    .map(({ binStart, binEnd, weightCount }) =>
      buildRectPath(x(binStart), y(weightCount), x(binEnd) - x(binStart) - 1, bottom - y(weightCount)),
    )
    .join("");
  return stackDrawings(drawReadouts(readouts, width), {
    height: bottom + 40,
    marks: [
      drawText(0, 14, text.levelCount(settings.levelFormat, view.formatCount(levels.length)), "bold series-text lora"),
      drawPath(barsPath, "fill half-opaque topic"),
      drawPath(levels.map((level) => `M${x(level)} ${top}V${bottom}`).join(""), "thin-line lora"),
      drawPath(levels.map((level) => buildCirclePath([x(level), top], 4)).join(""), "fill lora"),
      drawSegment([0, bottom], [width, bottom], "axis"),
      drawXTicks({ domain, ticks: [-1, -0.5, 0, 0.5, 1], format: view.formatShort }, x, bottom),
      drawText(width / 2, bottom + 34, text.scaledWeight, "anchor-middle muted"),
    ],
  });
}

import {
  type Box,
  buildCirclePath,
  computePanelBoxes,
  createDotItem,
  createLineItem,
  type Drawing,
  drawLegend,
  drawPath,
  drawText,
  getBottom,
  Panel,
  type Point,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";
import type { LabWithTable } from "./renderers.ts";

type BlocksView = ResultView<LabWithTable<"blockErrors">>;

/** Minimum distance between quantization levels, in pixels. Denser levels are thinned by `gridStride`. */
const minGridGap = 5;

/** Appends the origin of the scale search to a figure's `subject` if `formats` includes a K format. */
export function appendSearchNote(subject: string, formats: readonly string[], { messages }: BlocksView): string {
  return formats.some((format) => format.endsWith("_k")) ? `${subject} · ${messages.compression.scaleSearch}` : subject;
}

export function formatBlockPage({ tables, messages, formatCount }: BlocksView): string {
  const { page = 1, pages = 1 } = tables.blockErrors[0] ?? {};
  return messages.compression.page(formatCount(page), formatCount(pages));
}

/** If `clampsLargestWeight`, the y domain excludes that weight, which is drawn at the top with its value. */
export function drawBlocks(view: BlocksView, width: number, clampsLargestWeight = false): Drawing {
  const { tables, messages } = view;
  const legend = drawLegend(
    [
      createDotItem("hollow", 2.5, messages.compression.weightLegend),
      createDotItem("fill topic", 2, messages.compression.dequantizedLegend),
      createLineItem("line error-series", messages.compression.errorLegend),
      createLineItem("level-line", messages.tables.grid),
    ],
    width,
  );
  const boxes = computePanelBoxes(width, legend.height, tables.blockErrors.length, 220, Infinity);
  const magnitudes = tables.blocks
    .filter(({ scheme }) => scheme === "wholeMatrix")
    .flatMap(({ weights }) => weights.map(Math.abs))
    .sort((a, b) => b - a);
  const yLimit = 1.25 * ((clampsLargestWeight ? magnitudes[1] : undefined) ?? magnitudes[0] ?? 1) || 1;
  const panels = tables.blockErrors.map(({ scheme, quantizer }, index) => {
    const blocks = tables.blocks.filter((block) => block.scheme === scheme);
    const firstIndex = blocks[0]?.start ?? 0;
    const panel = new Panel(
      boxes[index] as Box,
      `${view.formatTerm(scheme)} (${quantizer})`,
      index > 0 ? messages.compression.position : "",
      { domain: [firstIndex, firstIndex + magnitudes.length], format: view.formatCount },
      { domain: [-yLimit, yLimit], ticks: [0], format: view.formatShort },
    );
    const joinWeightPaths = (buildPath: (original: Point, dequantized: Point) => string) =>
      blocks
        .flatMap(({ start, weights, restored }) =>
          weights.map((weight, i) =>
            buildPath(panel.toPoint(start + i + 0.5, weight), panel.toPoint(start + i + 0.5, restored[i] ?? 0)),
          ),
        )
        .join("");
    const visibleLevels = blocks.map(({ levels }) =>
      levels.flatMap((level) => (level !== null && Math.abs(level) < yLimit ? [level] : [])),
    );
    const getGridGap = (levels: number[]) =>
      levels.length > 1
        ? Math.abs(panel.y(levels.at(-1) ?? 0) - panel.y(levels[0] ?? 0)) / (levels.length - 1)
        : minGridGap;
    const gridStride = Math.ceil(minGridGap / Math.max(Math.min(...visibleLevels.map(getGridGap), minGridGap), 0.1));
    const grid = blocks.flatMap(({ start, weights }, blockIndex) =>
      (visibleLevels[blockIndex] ?? [])
        .filter((_, i) => i % gridStride === 0)
        .map((level) => `M${panel.x(start) + 1} ${panel.y(level)}H${panel.x(start + weights.length) - 1}`),
    );
    const outliers = blocks.flatMap(({ start, weights }) =>
      weights.flatMap((weight, i) =>
        weight > yLimit
          ? [drawText(panel.x(start + i) + 8, panel.area.top + 4, `↑ ${view.formatShort(weight)}`, "halo bold")]
          : [],
      ),
    );
    const radius = width < 500 ? 1.3 : 2;
    return [
      panel.marks,
      drawPath(grid.join(""), "level-line"),
      drawPath(
        joinWeightPaths(([x, y], [, dequantizedY]) => `M${x} ${y}V${dequantizedY}`),
        "line error-series",
      ),
      drawPath(
        joinWeightPaths((original) => buildCirclePath(original, radius + 0.5)),
        "hollow",
      ),
      drawPath(
        joinWeightPaths((_, dequantized) => buildCirclePath(dequantized, radius)),
        "fill topic",
      ),
      outliers,
      gridStride > 1
        ? drawText(
            panel.area.right,
            panel.area.top - 4,
            messages.compression.lineStride(view.formatCount(gridStride)),
            "anchor-end muted",
          )
        : [],
    ];
  });
  return { height: Math.max(getBottom(boxes), legend.height), marks: [legend.marks, panels] };
}

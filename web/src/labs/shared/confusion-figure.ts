import { nothing, svg } from "lit";
import {
  type Drawing,
  drawPlaceholder,
  drawRect,
  drawText,
  estimateTextWidth,
  Heatmap,
  truncateDistinctLabels,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";
import type { FigureRenderer, LabWithTable } from "./renderers.ts";

type Lab = LabWithTable<"confusion">;

const maxCellSize = 52;
const minCellSize = 16;
const minLabelledCellSize = 24;

/** At most `maxCount` labels in their original order, preferring those in the most frequent errors. */
function selectLabels({ tables }: ResultView<Lab>, maxCount: number): string[] {
  const allLabels = tables.labels.map(({ label }) => label);
  const mistakes = tables.confusion.filter(({ label, answer }) => label !== answer).sort((a, b) => b.count - a.count);
  const ranked = [...new Set([...mistakes.flatMap(({ label, answer }) => [label, answer]), ...allLabels])];
  const selected = ranked.slice(0, maxCount);
  return allLabels.filter((label) => selected.includes(label));
}

function drawConfusion(view: ResultView<Lab>, width: number): Drawing {
  const { tables, messages, settings } = view;
  if (tables.confusion.length === 0) return drawPlaceholder(messages.terms.diverged);
  const labels = selectLabels(view, Math.floor((width * 0.65) / minCellSize));
  const labelIndices = new Map(labels.map((label, i) => [label, i]));
  const rowLabels = labels.map((label) =>
    view.getTranslation(label) && width > 420 ? `${label} (${view.getTranslation(label)})` : label,
  );
  const left = Math.min(Math.max(...rowLabels.map(estimateTextWidth)) + 10, width * 0.35);

  const cellWidth = Math.min(maxCellSize, (width - left) / labels.length);
  const isHorizontal = labels.every((label) => estimateTextWidth(label) < cellWidth + 4);
  const top = 22 + (isHorizontal ? 18 : Math.min(left, 150));
  const cellHeight = Math.min(cellWidth, 36);

  const [correct, incorrect] = [new Heatmap(), new Heatmap()];
  const counts = tables.confusion
    .filter(({ label, answer }) => labelIndices.has(label) && labelIndices.has(answer))
    .map(({ label, answer, count, share }) => {
      const [x, y] = [
        left + (labelIndices.get(answer) ?? 0) * cellWidth,
        top + (labelIndices.get(label) ?? 0) * cellHeight,
      ];
      const showsCount = cellWidth >= minLabelledCellSize;
      // The square root shows small shares. A cell with a count is lighter, so that the text stays legible.
      (label === answer ? correct : incorrect).addCell(
        x,
        y,
        cellWidth,
        cellHeight,
        Math.sqrt(share) * (showsCount ? 0.45 : 1),
      );
      return showsCount
        ? drawText(x + cellWidth / 2, y + cellHeight / 2 + 4, String(count), "anchor-middle bold")
        : nothing;
    });
  const [rowNames, columnNames] = [
    truncateDistinctLabels(rowLabels, left - 10),
    truncateDistinctLabels(labels, top - 28),
  ];
  const axisLabels = labels.map((label, i) => {
    const x = left + (i + 0.5) * cellWidth;
    return [
      drawText(left - 8, top + (i + 0.5) * cellHeight + 4, rowNames[i] ?? "", "anchor-end"),
      isHorizontal
        ? drawText(x, top - 7, label, "anchor-middle")
        : svg`<g transform="translate(${x + 4} ${top - 6}) rotate(-90)">${drawText(0, 0, columnNames[i] ?? "")}</g>`,
    ];
  });
  const background = drawRect(left, top, cellWidth * labels.length, cellHeight * labels.length, "background");
  return {
    height: top + cellHeight * labels.length + 4,
    marks: [
      drawText(
        0,
        13,
        labels.length < tables.labels.length
          ? messages.adaptation.mostConfused(view.formatCount(labels.length))
          : messages.adaptation.confusionLegend,
        "muted",
      ),
      background,
      correct.drawCells(view.getSeries(settings.inspect).method ?? ""),
      incorrect.drawCells("error-series"),
      axisLabels,
      counts.filter((count) => count !== nothing),
    ],
  };
}

export const confusionFigure: FigureRenderer<Lab> = {
  draw: drawConfusion,
  formatSubject: ({ formatSeries, formatTerm, settings, firstRunLabel, store }) =>
    [
      formatSeries(settings.inspect),
      store.plan.dataset?.stats.targetRowCount !== 0 && formatTerm(settings.inspectDomain),
      firstRunLabel,
    ]
      .filter(Boolean)
      .join(" · "),
};

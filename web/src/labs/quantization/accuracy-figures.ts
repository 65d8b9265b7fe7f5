import { nothing } from "lit";
import {
  type Axis,
  type Box,
  buildRectPath,
  computePanelBoxes,
  createAccuracyAxis,
  createLineItem,
  createMarkerItem,
  type Drawing,
  drawLegend,
  drawLine,
  drawMarker,
  drawPath,
  drawRect,
  drawSegment,
  drawText,
  getBottom,
  Panel,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

type QuantizationView = ResultView<"quantization">;

const tasks = ["topic", "team", "urgency"] as const;

export function drawLevels(view: QuantizationView, width: number): Drawing {
  const { tables, messages } = view;
  const legend = drawLegend(
    tasks.map((task) => createMarkerItem(task, messages.quantization.tasks[task])),
    width,
  );
  const rows = tables.memory.toSorted((a, b) => b.bits - a.bits);
  const xAxis: Axis = {
    domain: [-0.3, rows.length - 0.7],
    ticks: rows.map((_, i) => i),
    format: (i) => String(rows[i]?.bits),
  };
  const isWide = width >= 600;
  const mainBox = {
    left: 0,
    top: legend.height,
    right: isWide ? width * 0.56 : width,
    bottom: legend.height + (isWide ? 320 : 240),
  };
  const sideBoxes: Box[] = isWide
    ? [0, 1].map((i) => ({
        left: mainBox.right + 28,
        right: width,
        top: mainBox.top + i * 160,
        bottom: mainBox.top + (i + 1) * 160,
      }))
    : computePanelBoxes(width, mainBox.bottom, 2, 150, 300);

  const panel = new Panel(
    mainBox,
    view.runCount > 1 ? messages.quantization.meanAccuracy : messages.quantization.accuracy,
    messages.settings.gridBits[0],
    xAxis,
    createAccuracyAxis(view.formatShort),
  );
  const getAccuracy = (bits: number, task: (typeof tasks)[number]) =>
    tables.summary.find((row) => row.bits === bits && row.task === task)?.mean ?? 0;
  const lines = tasks.toReversed().map((task) => [
    drawLine(
      rows.map(({ bits }, i) => panel.toPoint(i, getAccuracy(bits, task))),
      `line ${task}`,
    ),
    rows.map(({ bits }, i) =>
      drawMarker(
        panel.toPoint(i, getAccuracy(bits, task)),
        task,
        `${view.formatTerm(task)}: ${view.formatReal(getAccuracy(bits, task))}`,
      ),
    ),
  ]);
  const bars = (["weightGigabytes", "concurrent"] as const).map((column, boxIndex) => {
    const yAxis: Axis = {
      domain: [0, 1.15 * Math.max(...rows.map((row) => row[column])) || 1],
      ticks: [],
      format: view.formatShort,
    };
    const sidePanel = new Panel(
      sideBoxes[boxIndex] as Box,
      column === "concurrent" && !view.settings.stateBits
        ? messages.quantization.lessonRequests
        : messages.columns[column],
      boxIndex === 1 ? messages.columns.bits : "",
      xAxis,
      yAxis,
    );
    const barWidth = Math.min((0.7 * (sidePanel.area.right - sidePanel.area.left)) / rows.length, 40);
    return [
      sidePanel.marks,
      rows.map((row, i) => {
        const [x, y] = sidePanel.toPoint(i, row[column]);
        const label =
          column === "concurrent"
            ? view.formatCount(row[column])
            : view.formatReal(row[column], row[column] < 100 ? 1 : 0);
        return [
          drawRect(x - barWidth / 2, y, barWidth, sidePanel.area.bottom - y, "fill none"),
          barWidth > 3.5 * label.length ? drawText(x, y - 4, label, "anchor-middle") : nothing,
        ];
      }),
    ];
  });
  return { height: getBottom(sideBoxes), marks: [legend.marks, panel.marks, lines, bars] };
}

export function drawMargins(view: QuantizationView, width: number): Drawing {
  const { tables, messages } = view;
  const legend = drawLegend(
    [
      createLineItem(
        "reference-line",
        messages.quantization.stepLegend(view.formatSeries({ bits: view.settings.gridBits })),
      ),
    ],
    width,
  );
  const boxes = computePanelBoxes(width, legend.height, 3, width < 600 ? 150 : 210, 180);
  const maxCount = Math.max(...tables.histogram.flatMap(({ counts }) => counts));
  const panels = tables.histogram.map(({ task, step, fragile, binWidth, counts, fragileCounts }, i) => {
    const xLimit = Math.max(binWidth * counts.length, step);
    const title = messages.quantization.atRiskShare(view.formatTerm(task), view.formatPercent(fragile));
    const panel = new Panel(
      boxes[i] as Box,
      title,
      messages.quantization.margin,
      { domain: [0, xLimit], format: view.formatShort },
      { domain: [0, maxCount], format: view.formatShort },
    );
    const barWidth = Math.max(panel.x(binWidth) - panel.x(0) - 1, 1);
    const buildBarsPath = (heights: number[]) =>
      heights
        .map((count, bin) =>
          buildRectPath(...panel.toPoint(bin * binWidth, count), barWidth, panel.area.bottom - panel.y(count)),
        )
        .join("");
    const stepX = panel.x(step);
    return [
      panel.marks,
      drawPath(buildBarsPath(counts), `fill translucent ${task}`),
      drawPath(buildBarsPath(fragileCounts), `fill ${task}`),
      drawSegment([stepX, panel.area.top - 6], [stepX, panel.area.bottom], "reference-line"),
    ];
  });
  return { height: getBottom(boxes), marks: [legend.marks, panels] };
}

import { minIndex } from "d3-array";
import { html, nothing, svg } from "lit";
import { formatRunName } from "#wasm/formatting";
import type { LabWithRuns } from "#wasm/schema";
import {
  type Axis,
  buildRectPath,
  createLineItem,
  createScale,
  type Drawing,
  drawLegend,
  drawPath,
  drawSegment,
  drawXTicks,
  type Point,
} from "../../../charts/index.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { createViewSlot } from "../../../components/view-state.ts";
import { renderButton, renderSelect } from "../../../components/widgets.ts";
import { openRun } from "./runs.ts";

export type RunsView = ResultView<LabWithRuns>;
type Row = RunsView["tables"]["distribution"][number];

const rowHeight = 64;
const barHeight = 28;

const selectedSeriesSlot = createViewSlot<string | undefined>(undefined, ({ state }) => state.lab);

const canOpenRuns = ({ outline }: RunsView) => outline.isControlAllowed("firstRun") || outline.isControlAllowed("runs");

const getDrawnRows = ({ tables }: RunsView): Row[] => tables.distribution.filter(({ drawn }) => drawn);

const drawLessonMarker = ([x, y]: Point) => drawPath(`M${x} ${y - 3}l4 7h-8z`, "fill lesson-marker");

export function drawDistribution(view: RunsView, width: number): Drawing {
  const { messages } = view;
  // Without a pin, `reference` is the report for the lesson's settings.
  const lessonRows = view.store.pin
    ? undefined
    : (view.reference as RunsView["result"] | undefined)?.tables.distribution;
  const rows = getDrawnRows(view);
  const legend = drawLegend(
    [
      createLineItem(
        "interval",
        rows.some(({ low }) => low !== null) ? messages.variance.meanLegend : messages.columns.mean,
      ),
      ...(lessonRows ? [{ label: messages.variance.lessonLegend, drawSymbol: drawLessonMarker }] : []),
    ],
    width,
  );
  const axis: Axis = { domain: [0, 1], format: view.formatShort };
  const x = createScale(axis, 8, width - 8);
  const barWidth = Math.max(2, width / 170);

  const marks = rows.map((row, index) => {
    const top = legend.height + index * rowHeight;
    const baseline = top + 22 + barHeight;
    const maxCount = Math.max(...row.counts);
    const bars = row.values.map((value, i) => {
      const height = Math.max(2.5, (barHeight * (row.counts[i] ?? 0)) / maxCount);
      return buildRectPath(x(value) - barWidth / 2, baseline - height, barWidth, height);
    });
    const openNearestRun = (event: MouseEvent) => {
      const box = (event.currentTarget as Element).getBoundingClientRect();
      const distances = row.values.map((value) =>
        Math.abs(x(value) - ((event.clientX - box.left) * width) / box.width),
      );
      const run = row.examples[minIndex(distances)] ?? row.divergedRun;
      if (run !== null) openRun(view, run, row.series);
    };
    const meanLabel =
      view.formatReal(row.mean) +
      (row.diverged > 0 ? ` · ${messages.variance.divergedCount(view.formatCount(row.diverged))}` : "");
    const lessonRow = lessonRows?.find(({ series, measure }) => series === row.series && measure === row.measure);
    return [
      svg`<text y=${top + 15}><tspan class="bold">${view.formatSeries(row.series)}</tspan><tspan dx="8" class="muted">${meanLabel}</tspan></text>`,
      drawSegment([0, baseline], [width, baseline], "grid"),
      drawPath(bars.join(""), `fill ${view.getSeries(row.series).method ?? row.measure}`),
      lessonRow?.values.map((value) => drawLessonMarker([x(value), baseline + 8])),
      row.mean === null
        ? nothing
        : drawPath(
            `M${x(row.low ?? row.mean)} ${baseline + 3}H${x(row.high ?? row.mean)}M${x(row.mean)} ${baseline - 4}v12`,
            "interval",
          ),
      canOpenRuns(view)
        ? svg`<path d=${buildRectPath(0, top + 16, width, rowHeight - 16)} class="hit-area" @click=${openNearestRun} />`
        : nothing,
    ];
  });
  const bottom = legend.height + rows.length * rowHeight + 4;
  return {
    height: bottom + 22,
    marks: [legend.marks, marks, drawSegment([0, bottom], [width, bottom], "axis"), drawXTicks(axis, x, bottom)],
  };
}

/** Keyboard alternative to clicking the figure's bars. */
export function renderRunPicker(view: RunsView): unknown {
  const { messages, viewState } = view;
  if (!canOpenRuns(view) || view.settings.runs < 2) return nothing;
  const rows = getDrawnRows(view);
  const row = rows.find(({ series }) => series === viewState.get(selectedSeriesSlot)) ?? rows.at(-1);
  if (!row) return nothing;
  const options = rows.map(({ series }): [string, string] => [series, view.formatSeries(series)]);
  const notableRuns = [
    [row.worstRun, messages.variance.worst],
    [row.bestRun, messages.variance.best],
    [row.divergedRun, messages.variance.diverged],
  ] as const;
  const buttons = notableRuns.map(([run, label]) =>
    run === null ? nothing : renderButton(`${label} (${formatRunName(run)})`, () => openRun(view, run, row.series)),
  );
  return html`<div class="controls"><div class="control select-control">${renderSelect(messages.variance.openRun, options, row.series, (series) => viewState.update(selectedSeriesSlot, series))}</div>${buttons}</div>`;
}

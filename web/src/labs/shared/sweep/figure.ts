import { nothing, svg } from "lit";
import { findSetting, type LabWithRuns, type SettingName } from "#wasm/schema";
import {
  buildCirclePath,
  createAccuracyAxis,
  createCrossItem,
  createLineItem,
  type Drawing,
  drawCircle,
  drawCross,
  drawLegend,
  drawLine,
  drawPath,
  drawPlaceholder,
  getExtent,
  getLineClasses,
  Panel,
  type Point,
} from "../../../charts/index.ts";
import type { ResultView } from "../../../components/result-view.ts";

export type SweepView = ResultView<LabWithRuns>;
type Row = SweepView["tables"]["sweep"][number];

const minLogScaleRatio = 8;

/** Groups the rows into lines. Sweeping a list setting (ranks, bits) joins the series that differ only in that value. */
function groupLines(view: SweepView): { name: string; classes: string; rows: Row[] }[] {
  const { tables, settings } = view;
  const isListSweep = (findSetting(view.result.lab, settings.sweep)?.maxItems ?? 0) > 0;
  // Quantizers multiply the series, so a quantized series is drawn only if it is compared or named by a finding.
  const mentionedSeries =
    tables.findings
      ?.filter(({ table }) => table === "sweep")
      .flatMap(({ series, rival }) => [series ?? [], rival ?? []].flat()) ?? [];
  const focusedSeries = [settings.compareA, settings.compareB, ...mentionedSeries].map(view.getSeries);
  const lines = new Map<string, Row[]>();
  for (const row of tables.sweep.filter(({ measure }) => measure === settings.measure)) {
    const series = view.getSeries(row.series);
    const isFocused = focusedSeries.some(
      ({ quantizer, method, rank }) =>
        quantizer === series.quantizer && method === series.method && (isListSweep || rank === series.rank),
    );
    const name = !isListSweep
      ? view.formatSeries(series)
      : series.method
        ? view.formatSeries({ ...series, rank: 0 })
        : view.formatTerm(row.measure);
    if (!series.quantizer || isFocused) lines.set(name, [...(lines.get(name) ?? []), row]);
  }
  return [...lines].map(([name, rows], i) => {
    const { method, quantizer } = view.getSeries(rows[0]?.series ?? "");
    return {
      name,
      rows: rows.toSorted((a, b) => a.value - b.value),
      classes: getLineClasses(quantizer ? "lora" : (method ?? "lora"), lines.size - 1 - i),
    };
  });
}

export function drawSweep(view: SweepView, width: number, onOpen: (row: Row) => void): Drawing {
  const { messages, settings } = view;
  const lines = groupLines(view);
  if (lines.length === 0) return drawPlaceholder(messages.sweep.empty);
  const allRows = lines.flatMap(({ rows }) => rows);
  const hasDiverged = allRows.some(({ diverged }) => diverged > 0);
  const legend = drawLegend(
    [
      ...lines.map(({ name, classes }) => createLineItem(classes, name)),
      ...(hasDiverged ? [createCrossItem(messages.sweep.divergedLegend)] : []),
    ],
    width,
  );
  const values = [...new Set(allRows.map(({ value }) => value))].sort((a, b) => a - b);
  const domain = getExtent(values);
  const box = { left: 0, top: legend.height, right: width, bottom: legend.height + (width < 500 ? 280 : 360) };
  const xAxis = {
    domain,
    ticks: values,
    isLog: domain[0] > 0 && domain[1] / domain[0] >= minLogScaleRatio,
    format: view.formatCount,
  };
  const title = `${messages.columns.mean}: ${view.formatTerm(settings.measure)}`;
  const panel = new Panel(
    box,
    title,
    messages.settings[settings.sweep as SettingName][0],
    xAxis,
    createAccuracyAxis(view.formatShort),
  );

  const marks = lines.map(({ name, rows, classes }, index) => {
    // Offset each line horizontally, so that confidence intervals do not overlap.
    const xOffset = (index - (lines.length - 1) / 2) * Math.min(2.5, 14 / lines.length);
    const colorClasses = classes.replace(/line|dash\d/g, "");
    const points = rows.flatMap((row) =>
      row.mean === null ? [] : [{ row, position: [panel.x(row.value) + xOffset, panel.y(row.mean)] as Point }],
    );
    return [
      drawLine(
        points.map(({ position }) => position),
        classes,
      ),
      points.map(({ row, position }) => [
        row.low === null || row.high === null
          ? nothing
          : drawPath(`M${position[0]} ${panel.y(row.low)}V${panel.y(row.high)}`, `thin-line ${colorClasses}`),
        drawCircle(position, 3.5, `marker ${colorClasses}`),
        svg`<path d=${buildCirclePath(position, 10)} class="hit-area" @click=${() => onOpen(row)}><title>${name}, ${view.formatCount(row.value)}: ${view.formatReal(row.mean)}</title></path>`,
      ]),
      rows.map((row) =>
        row.diverged > 0
          ? drawCross(
              [panel.x(row.value) + xOffset, panel.y(row.diverged / (row.diverged + row.finished))],
              colorClasses,
            )
          : nothing,
      ),
    ];
  });
  return { height: box.bottom, marks: [legend.marks, panel.marks, marks] };
}

import { html, nothing } from "lit";
import { formatTableTitle } from "#wasm/formatting";
import type { LabWithRuns } from "#wasm/schema";
import {
  buildLinePath,
  type Drawing,
  drawLine,
  drawMarker,
  drawPath,
  drawPlaceholder,
  getExtent,
  Panel,
} from "../../../charts/index.ts";
import type { ResultView } from "../../../components/result-view.ts";
import type { LabRenderers, LabWithTable } from "../renderers.ts";
import { drawDistribution, type RunsView, renderRunPicker } from "./distribution.ts";
import { createFallbackRunsBar, renderRunsBar } from "./runs.ts";

/** The confidence interval of the paired difference against the run count. */
function drawNarrowing(view: RunsView, width: number): Drawing {
  const { messages } = view;
  const rows = view.tables.narrowing.flatMap(({ runs, mean, low, high }) =>
    mean === null || low === null || high === null ? [] : [{ runs, mean, low, high }],
  );
  const lastRow = rows.at(-1);
  if (!lastRow) return drawPlaceholder(messages.variance.noInterval);
  const [low, high] = getExtent([0, ...rows.flatMap((row) => [row.low, row.high])]);
  const margin = (high - low) * 0.05 || 0.01;
  const panel = new Panel(
    { left: 0, top: 0, right: width, bottom: 230 },
    messages.columnOverrides["comparison.mean"] ?? "",
    messages.columns.runs,
    { domain: [rows[0]?.runs ?? 1, Math.max(lastRow.runs, 20)], isLog: true, format: view.formatCount },
    { domain: [low - margin, high + margin], format: view.formatShort },
  );
  const getPoints = (column: "low" | "mean" | "high") => rows.map((row) => panel.toPoint(row.runs, row[column]));
  return {
    height: 230,
    marks: [
      panel.marks,
      drawPath(`${buildLinePath([...getPoints("high"), ...getPoints("low").reverse()])}z`, "band"),
      panel.drawRule(0, "reference-line"),
      drawLine(getPoints("mean"), "line"),
      drawLine([panel.toPoint(lastRow.runs, lastRow.low), panel.toPoint(lastRow.runs, lastRow.high)], "interval"),
      drawMarker(panel.toPoint(lastRow.runs, lastRow.mean), "", view.formatSigned(lastRow.mean)),
    ],
  };
}

function renderClaims(view: ResultView<LabWithTable<"claims">>): unknown {
  const { tables, messages, formatTerm, formatSigned, formatPercent, formatCount, result } = view;
  const renderClaim = ({ claim, verdict, test, bound, runs, mean, low, high, share }: (typeof tables.claims)[number]) =>
    html`<li class=${verdict}><b>${formatTerm(claim)}</b><span class="verdict">${formatTerm(verdict)}</span>
      <small>${messages.claims.tests[claim]} ${messages.claims[test](formatCount(bound))}
        ${low === null ? nothing : messages.claims.measured(formatCount(runs), formatSigned(mean), formatSigned(low), formatSigned(high), formatPercent(share ?? 0))}</small></li>`;
  return html`<p class="title">${formatTableTitle(result, "claims", messages)}</p><ul class="claims">${tables.claims.map(renderClaim)}</ul>`;
}

const formatMeasureScope = (view: RunsView, varied: string | undefined) =>
  `${view.formatTerm(view.settings.measure)} · ${view.formatScope(varied)}`;

/** Figures and actions for run-to-run variance, shared by every lab with runs. */
export const varianceRenderers: LabRenderers<LabWithRuns> = {
  figures: {
    distributionFigure: {
      draw: drawDistribution,
      formatSubject: (view) => formatMeasureScope(view, view.tables.distribution[0]?.varied),
      renderBelow: renderRunPicker,
    },
    narrowingFigure: {
      draw: drawNarrowing,
      formatSubject: (view) =>
        `${view.formatSeries(view.settings.compareA)} − ${view.formatSeries(view.settings.compareB)} · ${formatMeasureScope(view, view.tables.comparison[0]?.varied)}`,
    },
    claimsList: { renderList: renderClaims },
  },
  actions: {
    runs: (_, context) => renderRunsBar(context, "runs"),
    spread: createFallbackRunsBar("spread"),
    claims: createFallbackRunsBar("claims"),
  },
};

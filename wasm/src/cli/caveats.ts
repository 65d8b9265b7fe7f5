// The findings without which the command's tables would mislead. They go to stderr, so that stdout stays parseable.
import { computeReport, type RunOptions } from "#wasm/api";
import { formatFinding } from "#wasm/formatting";
import type { Plan, Report } from "#wasm/runtime";
import {
  type Finding,
  findTable,
  getTables,
  type LabName,
  type RawSettings,
  type Table,
  type TableId,
} from "#wasm/schema";
import { messages } from "./invocation.ts";

const caveatIds: Finding["id"][] = [
  ...(["textModelOnly", "expertsNotAdapted", "trainingNotModelled"] as const),
  ...(["blewUp", "pretrainingBlewUp", "collapsed", "someDiverged", "someCollapsed", "sweepFailures"] as const),
  ...(["lowerAlpha", "lowerRate", "lowerReplay"] as const),
  ...(["lessonNetwork", "skippedQuantized", "skippedManyDimensions", "skippedPartialBlocks"] as const),
  ...(["noMatrices", "unequalCoverage", "formatOverflow", "unknownScale"] as const),
];

const hasSource = (lab: LabName, tableIds: readonly TableId[], source: Table["source"]) =>
  tableIds.some((id) => findTable(lab, id)?.source === source);

/** The tables with findings that need no training or measurement beyond that for `tableIds`. */
function getEvidenceIds(lab: LabName, tableIds: readonly TableId[]): TableId[] {
  if (lab === "weights") {
    const errorIds: TableId[] = hasSource(lab, tableIds, "formatErrors") ? ["skipped", "totals"] : [];
    return ["dtypes", ...errorIds, ...(hasSource(lab, tableIds, "spectra") ? (["modules"] as const) : [])];
  }
  const hasAllRuns = hasSource(lab, tableIds, "allRuns");
  return getTables(lab).flatMap(({ id, source, role, hasFindings }) =>
    hasFindings && (source === "settings" || (hasAllRuns && role === "summary")) ? [id] : [],
  );
}

export async function computeReportWithCaveats(
  lab: LabName,
  settings: RawSettings,
  options: RunOptions & { tables: readonly TableId[] },
  onPlan?: (plan: Plan) => void | Promise<void>,
): Promise<Report> {
  const report = await computeReport(lab, settings, options, onPlan, getEvidenceIds(lab, options.tables));
  const caveats = report.findings.filter(({ id }) => caveatIds.includes(id));
  for (const text of new Set(caveats.map((finding) => formatFinding(finding, report, messages)))) console.error(text);
  if (hasSource(lab, options.tables, "formatErrors")) console.error(messages.weightErrorNote);
  return report;
}

import type {
  PlanRequest,
  PrerequisiteCost,
  ResolvedSetting,
  SeriesDescriptor,
  Workload,
} from "../../generated/core.js";
import type { Dataset } from "../datasets/index.ts";
import type { Problem } from "../errors/problem.ts";
import { serializeSettingProblem } from "../errors/serialize.ts";
import {
  findSetting,
  getSettings,
  type LabName,
  type RawSettings,
  type Setting,
  type Settings,
} from "../schema/declarations.ts";
import { maxSettingLength } from "../schema/setting-parser.ts";
import { normalizeText } from "../util/text.ts";
import type { Core } from "./core-instance.ts";
import type { WeightModel } from "./weight-model.ts";

/** A number of runs and the estimated cost of each. */
export interface RunWorkload {
  runCount: number;
  /** The number of sweep values at which each run is scored; 1 outside a sweep. */
  variantCount: number;
  series: readonly SeriesDescriptor[];
  /** Cache key: workloads with equal keys produce the same scores. */
  runKey: string;
  runMilliseconds: number;
  runBytes: number;
  scoresPerRun: number;
}

/** A lab's settings, validated and resolved by the core. It may run only if `validationErrors` is empty. */
export interface Plan<L extends LabName = LabName> extends RunWorkload {
  lab: L;
  settings: Settings<L>;
  /** The setting declarations, with defaults and choices resolved for `settings`. */
  declarations: (Setting & { isApplicable: boolean })[];
  rawSettings: RawSettings;
  validationErrors: ValidationError[];
  dataset: Dataset | undefined;
  /** The files of the `weights` lab. Without them it measures the lesson's network. */
  weightModel: WeightModel | undefined;
  request: PlanRequest;
  /** The additional cost of tracing the first run. */
  traceMilliseconds: number;
  /** The additional cost of particular tables, in nanoseconds. */
  tableCosts: readonly PrerequisiteCost[];
  /** The workload of the `sweep` table; 0 runs if there is no sweep. */
  sweep: RunWorkload;
}

export interface ValidationError {
  problem: Problem;
  /** The settings that may have caused the error. */
  settingNames: readonly string[];
}

/** An oversized value is truncated to a size that the core still rejects, so that it is never copied whole. */
function toCoreValue(setting: Setting | undefined, value: unknown): unknown {
  if (typeof value === "string") {
    const isValidText = setting?.type === "text" && value.length <= setting.max;
    if (!isValidText) return value.slice(0, maxSettingLength + 1);
    return setting.choiceKind === "names" ? value : normalizeText(value);
  }
  // Series can be named by a bit width, which callers may pass as a number.
  if (setting?.type === "choice" && typeof value === "number") return String(value);
  // The request is read again by every job, so it must not alias the caller's array.
  return Array.isArray(value) ? value.slice(0, (setting?.maxItems ?? 0) + 1) : value;
}

export function createPlan<L extends LabName>(
  core: Core,
  lab: L,
  rawSettings: RawSettings,
  dataset?: Dataset,
  weightModel?: WeightModel,
): Plan<L> {
  const request: PlanRequest = {
    lab,
    rawSettings: Object.entries(rawSettings)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => ({ name, value: toCoreValue(findSetting(lab, name), value) })),
    datasetStats: dataset?.stats,
  };
  const report = core.createPlan(request);
  const declarations = getSettings(lab).map((setting, index) => {
    const { defaultValue, choices = setting.choices, isApplicable } = report.settings[index] as ResolvedSetting;
    return { ...setting, defaultValue, choices, isApplicable };
  });
  const settings = Object.fromEntries(
    declarations.map(({ name, type }, index) => {
      // Results echo the caller's text, not its normalized form.
      const isRawText = type === "text" && typeof rawSettings[name] === "string";
      return [name, isRawText ? rawSettings[name] : report.settings[index]?.value];
    }),
  );
  const toRunWorkload = ({ runKey, cost, ...counts }: Workload): RunWorkload => ({
    ...counts,
    runKey: [lab, (dataset ?? weightModel)?.id, ...runKey].join(),
    runMilliseconds: cost.work / 1e6,
    runBytes: cost.bytes,
  });
  return {
    ...toRunWorkload(report.workload),
    lab,
    settings: settings as unknown as Settings<L>,
    declarations,
    rawSettings,
    validationErrors: report.errors.map((problem) => ({
      problem: serializeSettingProblem(problem, rawSettings, declarations),
      settingNames: problem.names,
    })),
    dataset,
    weightModel,
    request,
    traceMilliseconds: report.workload.cost.traceWork / 1e6,
    tableCosts: report.prerequisites,
    sweep: toRunWorkload(report.sweepWorkload),
  };
}

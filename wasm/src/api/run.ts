import { columnRoles, type ReadOptions } from "../datasets/index.ts";
import { serializeSetting, throwProblem } from "../errors/index.ts";
import { computeAnswerKeyReports, getAnswerKeyTableIds } from "../exercises/answer-key.ts";
import { getCatalog, type Language, withLocalizedErrors } from "../locales/index.ts";
import {
  checkTensorName,
  createComputation,
  createPlan,
  getRuntime,
  loadDataset,
  loadWeightModel,
  type Plan,
  type Progress,
  type Report,
  type Result,
  type Runtime,
} from "../runtime/index.ts";
import {
  type Finding,
  findSetting,
  getMainTableId,
  getStandardTableIds,
  getTables,
  isLab,
  type LabName,
  labNames,
  type RawSettings,
  type Setting,
  type Settings,
  type StandardTableId,
  supportsDataset,
  type TableId,
  type Tables,
} from "../schema/index.ts";
import { parseModelConfig } from "../sizing/index.ts";
import { inspectValue, isPlainObject } from "../util/index.ts";
import {
  checkArgument,
  checkObject,
  type FieldSchema,
  type ObjectSchema,
  stringField,
  uncheckedField,
} from "./arguments.ts";

export interface RunOptions<Id extends string = TableId> extends ReadOptions {
  /** The thread count. By default long jobs use every core. Results do not depend on it. */
  workers?: number | undefined;
  /** By default, the lab's standard tables. */
  tables?: readonly Id[] | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** A CSV, TSV, JSON or JSON Lines file's bytes or text, which replaces the lesson's records. */
  data?: Uint8Array | ArrayBuffer | string | undefined;
  /** For `sizing`: the text of a Hugging Face config.json. It gives the shape settings that are not passed. */
  modelConfig?: string | undefined;
  /** For `weights`: a model's safetensors or GGUF files, and any adapter_config.json, by file name. */
  files?: Readonly<Record<string, Blob>> | undefined;
  /** The language of error messages; English by default. */
  lang?: Language | undefined;
}

export type GivenSettings<L extends LabName> = {
  [Name in keyof Settings<L>]?: Readonly<Settings<L>[Name]> | undefined;
};

export type RunResult<L extends LabName, Id = StandardTableId<L>> = Result<L> & {
  tables: Pick<Tables<L>, Id & keyof Tables<L>>;
};

/** Called with the valid plan, before any training. */
type PlanListener = (plan: Plan) => void | Promise<void>;

const maxWorkers = 256;

const columnField: FieldSchema = [(value) => typeof value === "string" || Number.isInteger(value), "string | number"];

const signalField: FieldSchema = [(value) => value instanceof AbortSignal, "AbortSignal"];
const functionField: FieldSchema = [(value) => typeof value === "function", "function"];
export const filesField: FieldSchema = [
  (value) => isPlainObject(value) && Object.values(value as object).every((file) => file instanceof Blob),
  "Record<string, Blob>",
];

export const computeOptionSchema: ObjectSchema = {
  workers: uncheckedField,
  signal: signalField,
  onProgress: functionField,
  lang: uncheckedField,
};

const optionSchema: ObjectSchema = {
  workers: uncheckedField,
  tables: [Array.isArray, "string[]"],
  signal: signalField,
  onProgress: functionField,
  data: [
    (value) => typeof value === "string" || value instanceof Uint8Array || value instanceof ArrayBuffer,
    "string | Uint8Array | ArrayBuffer",
  ],
  modelConfig: stringField,
  files: filesField,
  encoding: stringField,
  header: [(value) => typeof value === "boolean", "boolean"],
  base: stringField,
  target: stringField,
  columns: [isPlainObject, "object"],
  lang: uncheckedField,
};

export function checkWorkerCount(workers = 1): void {
  if (Number.isInteger(workers) && workers >= 1 && workers <= maxWorkers) return;
  const setting = {
    ...serializeSetting(findSetting("adaptation", "runs") as Setting),
    name: "workers",
    max: maxWorkers,
  };
  throwProblem({ code: "badValue", given: inspectValue(workers), setting });
}

function checkArguments(lab: LabName, rawSettings: RawSettings, options: RunOptions<string>): void {
  if (!isLab(lab)) throwProblem({ code: "unknownLab", given: inspectValue(lab), allowed: labNames });
  checkArgument("settings", isPlainObject(rawSettings), "object");
  checkObject("options", options, optionSchema);
  const { workers, tables = [], data, columns = {} } = options;
  checkObject("columns", columns, Object.fromEntries(columnRoles.map((role) => [role, columnField])));
  checkWorkerCount(workers);
  const allowed: string[] = getTables(lab).map(({ id }) => id);
  const unknownId = tables.find((id) => !allowed.includes(id));
  if (unknownId !== undefined) throwProblem({ code: "unknownTable", given: inspectValue(unknownId), allowed });
  if (data !== undefined && !supportsDataset(lab)) throwProblem({ code: "labTakesNoData", lab });
  if (options.files !== undefined && lab !== "weights") throwProblem({ code: "labTakesNoFiles", lab });
  if (options.modelConfig === undefined) return;
  if (lab !== "sizing") throwProblem({ code: "labTakesNoModelConfig", lab });
  if ((rawSettings.model ?? "custom") !== "custom") throwProblem({ code: "modelAndModelConfig" });
}

/** Validates the arguments, loads any dataset and passes a valid plan to `callback`. Localizes errors to `lang`. */
async function withPlan<L extends LabName, T>(
  lab: L,
  rawSettings: RawSettings,
  options: RunOptions<string>,
  callback: (runtime: Runtime, plan: Plan<L>) => Promise<T>,
): Promise<T> {
  // Spread, because `options` is not validated yet and may be null.
  const { data, modelConfig, files, signal, lang } = { ...options };
  return withLocalizedErrors(getCatalog(lang), async () => {
    checkArguments(lab, rawSettings, options);
    const runtime = await getRuntime();
    const file = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
    const dataset = file === undefined ? undefined : await loadDataset(runtime, file, options, signal);
    const weightModel = files && (await loadWeightModel(files));
    const shape = modelConfig === undefined ? {} : parseModelConfig(runtime.core, modelConfig);
    const overrides = Object.entries(rawSettings).filter(([, value]) => value !== undefined);
    const plan = createPlan(runtime.core, lab, { ...shape, ...Object.fromEntries(overrides) }, dataset, weightModel);
    if (plan.validationErrors[0]) throwProblem(plan.validationErrors[0].problem);
    if (lab === "weights") await checkTensorName(runtime, plan, signal);
    return callback(runtime, plan);
  });
}

/**
 * `run()`, with the series metadata that formatting needs. `findings` are those of the requested tables and of
 * `extraEvidenceIds`, whether or not the `findings` table is requested.
 */
export function computeReport(
  lab: LabName,
  settings: RawSettings,
  options: RunOptions<string>,
  onPlan?: PlanListener,
  extraEvidenceIds: readonly TableId[] = [],
): Promise<Report & { findings: Finding[] }> {
  return withPlan(lab, settings, options, async (runtime, plan) => {
    await onPlan?.(plan);
    const requestedIds =
      options.tables ?? getStandardTableIds(lab, plan.dataset !== undefined, plan.sweep.runCount > 0);
    // Findings are derived from other tables, which are computed too and then removed from the result.
    const evidenceIds = getTables(lab).flatMap(({ id, hasFindings }) =>
      hasFindings && requestedIds.includes("findings") ? [id] : [],
    );
    const tableIds = [...requestedIds, ...evidenceIds, ...extraEvidenceIds, "findings"];
    const report = await createComputation(runtime, plan, tableIds).runToCompletion(options);
    return {
      ...report,
      findings: report.tables.findings ?? [],
      tables: Object.fromEntries(Object.entries(report.tables).filter(([id]) => requestedIds.includes(id))),
    };
  });
}

export function computeReportsBySeed(
  lab: LabName,
  seeds: readonly number[],
  settings: RawSettings,
  options: RunOptions<string>,
  onPlan?: PlanListener,
): Promise<Report[]> {
  return withPlan(lab, settings, options, async (runtime, plan) => {
    checkArgument("seeds", Array.isArray(seeds), "number[]");
    if (plan.sweep.runCount > 0) throwProblem({ code: "keyCannotSweep" });
    await onPlan?.(plan);
    const tableIds = options.tables ?? getAnswerKeyTableIds(lab, plan.runCount);
    return computeAnswerKeyReports(runtime, plan, seeds, tableIds, options);
  });
}

export const toResult = ({ lab, settings, tables }: Report): Result => ({ lab, settings, tables });

/** Computes a lab's tables. Omitted settings take their default values. */
export async function run<L extends LabName, Id extends TableId<L> = StandardTableId<L> & TableId<L>>(
  lab: L,
  settings: GivenSettings<L> = {},
  options: RunOptions<Id> = {},
): Promise<RunResult<L, Id>> {
  return toResult(await computeReport(lab, settings, options)) as RunResult<L, Id>;
}

/** The lab's main table for each seed, for assignments with one seed per student. */
export async function runSeeds<L extends LabName>(
  lab: L,
  seeds: readonly number[],
  settings: GivenSettings<L> = {},
  options: Omit<RunOptions, "tables"> = {},
): Promise<Result<L>[]> {
  const tables = isLab(lab) ? [getMainTableId(lab)] : [];
  return (await computeReportsBySeed(lab, seeds, settings, { ...options, tables })).map(toResult) as Result<L>[];
}

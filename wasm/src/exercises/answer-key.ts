import { throwProblem } from "../errors/weightlab-error.ts";
import { Computation, type Report } from "../runtime/computation.ts";
import { createPlan, type Plan } from "../runtime/plan.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { type ComputeOptions, estimateRepeatedWork, type RunBatch, runBatches } from "../runtime/scheduler.ts";
import {
  findTable,
  getMainTableId,
  hasRuns,
  type LabName,
  resolveTableForRunCount,
  type TableId,
} from "../schema/declarations.ts";
import { maxStudentCount } from "./roster-table.ts";

const maxTotalRunCount = 1_000_000;

/** The tables that students see by default: the main table and, if `runCount` exceeds 1, the summary. */
export function getAnswerKeyTableIds(lab: LabName, runCount: number): TableId[] {
  const summaryIds: TableId[] = runCount > 1 && findTable(lab, "summary") ? ["summary"] : [];
  return [...new Set([resolveTableForRunCount(lab, getMainTableId(lab), runCount), ...summaryIds])];
}

/** Computes `tables` once per seed, with all other settings from `plan`, which has no sweep. The result is parallel to `seeds`. */
export async function computeAnswerKeyReports(
  runtime: Runtime,
  plan: Plan,
  seeds: readonly number[],
  tables: readonly string[],
  options: ComputeOptions,
): Promise<Report[]> {
  const total = seeds.length;
  if (!hasRuns(plan.lab)) throwProblem({ code: "labHasNoSeed", lab: plan.lab });
  if (total === 0 || total > maxStudentCount) throwProblem({ code: "seedCount", limit: maxStudentCount });
  if (total * plan.runCount > maxTotalRunCount)
    throwProblem({ code: "keyTooLong", amount: total * plan.runCount, limit: maxTotalRunCount });
  const reports: Report[] = [];
  let done = 0;

  const createSeedPlan = (seed: number | undefined) => {
    const seedPlan = createPlan(runtime.core, plan.lab, { ...plan.rawSettings, seed: seed ?? null }, plan.dataset);
    if (seedPlan.validationErrors[0]) throwProblem(seedPlan.validationErrors[0].problem);
    return seedPlan;
  };
  // Each plan is created on demand, so that only the reports grow with the number of seeds.
  function* generateBatches(): Generator<RunBatch> {
    for (const [index, seed] of seeds.entries()) {
      const computation = new Computation(runtime, createSeedPlan(seed), tables);
      const onComplete = () => {
        reports[index] = computation.getSnapshot() as Report;
        options.onProgress?.({ done: ++done, total, fraction: done / total });
      };
      yield { ...computation.batches[0], onComplete };
    }
  }
  const estimate = estimateRepeatedWork([plan], total);
  await runBatches(runtime.pool, generateBatches(), estimate, { workers: options.workers, signal: options.signal });
  return reports;
}

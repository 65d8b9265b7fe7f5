export { type Quantizer, quantize } from "./api/quantize.ts";
export { type GivenSettings, type RunOptions, type RunResult, run, runSeeds } from "./api/run.ts";
export { type TruncationOptions, truncateAdapter } from "./api/truncate-adapter.ts";
export type { Problem } from "./errors/problem.ts";
export { WeightlabError } from "./errors/weightlab-error.ts";
export type { Result } from "./runtime/computation.ts";
export type { Progress } from "./runtime/scheduler.ts";
export type { Finding, LabName, Settings, TableId, Tables } from "./schema/declarations.ts";

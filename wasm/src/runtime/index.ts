export * from "./computation.ts";
export * from "./dataset-loader.ts";
export * from "./plan.ts";
export type { Cell, Row } from "./rows.ts";
export * from "./runtime.ts";
export type { ComputeOptions, Progress } from "./scheduler.ts";
export * from "./weight-computation.ts";
export { loadWeightModel, type WeightModel } from "./weight-model.ts";
export * from "./weight-truncation.ts";

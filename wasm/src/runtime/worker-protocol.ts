import type { Problem } from "../errors/index.ts";
import type { Task } from "./executor.ts";

export type WorkerRequest =
  | { type: "initialize"; module: WebAssembly.Module }
  /** With `reusesDataset`, `task` omits its dataset and the worker uses the last one that it received. */
  | { type: "execute"; taskId: number; task: Task; reusesDataset: boolean }
  | { type: "cancel"; taskId: number };

export type WorkerResponse =
  | { type: "ready" }
  | { type: "progress"; taskId: number; runCount: number; partialScores: Float64Array }
  | { type: "result"; taskId: number; result: unknown; buffers: ArrayBuffer[] }
  | { type: "problem"; taskId: number; problem: Problem }
  /** Structured cloning drops the `name` of most error classes, so the fields are sent separately. */
  | { type: "error"; taskId: number; error: Pick<Error, "name" | "message" | "stack"> };

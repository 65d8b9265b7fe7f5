import { platform } from "#platform";
import { gzippedCore } from "../../generated/binary.ts";
import { WeightlabError } from "../errors/weightlab-error.ts";
import { type Core, instantiateCore } from "./core-instance.ts";
import { WorkerPool } from "./worker-pool.ts";

/** The singleton of a process or page: a core instance for planning and summaries, and a pool for training. */
export interface Runtime {
  core: Core;
  pool: WorkerPool;
}

let sharedRuntime: Promise<Runtime> | undefined;

async function createRuntime(): Promise<Runtime> {
  try {
    const module = await WebAssembly.compile(await platform.decompressBase64(gzippedCore));
    const core = await instantiateCore(module);
    return { core, pool: new WorkerPool(module) };
  } catch (cause) {
    throw new WeightlabError({ code: "noWebAssembly" }, { cause });
  }
}

export function getRuntime(): Promise<Runtime> {
  sharedRuntime ??= createRuntime();
  return sharedRuntime;
}

// The flags that only `weightlab sizing` has.
import type { RunOptions } from "#wasm/api";
import { decodeText } from "#wasm/datasets";
import { throwProblem } from "#wasm/errors";
import type { LabName, RawSettings } from "#wasm/schema";
import { formatTrainingScript, maxModelConfigBytes, type SizingResult, trainingMethods } from "#wasm/sizing";
import { inspectValue } from "#wasm/util";
import { computeReportWithCaveats } from "./caveats.ts";
import { readInput } from "./input.ts";
import { flags, messages, UsageError } from "./invocation.ts";

export async function readModelConfig(): Promise<string | undefined> {
  const path = flags.get("model-config");
  return path === undefined ? undefined : decodeText(await readInput(path, maxModelConfigBytes));
}

/** The output of `--script`. */
export async function formatScriptOutput(lab: LabName, settings: RawSettings, options: RunOptions): Promise<string> {
  if (lab !== "sizing") throw new UsageError(messages.cli.requiresFlag("--script", "sizing"));
  const conflict = ["format", "tables", "seeds", "seeds-file"].find((flag) => flags.has(flag));
  if (conflict) throw new UsageError(messages.cli.conflictingFlags("--script", `--${conflict}`));
  const name = flags.get("script");
  const method =
    trainingMethods.find((each) => each === name) ??
    throwProblem({ code: "badChoice", name: "script", given: inspectValue(name), allowed: trainingMethods });
  const report = await computeReportWithCaveats(lab, settings, { ...options, tables: ["projections"] });
  return formatTrainingScript(report as SizingResult, method);
}

// The operands and flags that only `weightlab weights` has.
import { existsSync, openAsBlob, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { throwProblem } from "#wasm/errors";
import {
  adapterFileNames,
  type ComputeOptions,
  checkTruncation,
  getRuntime,
  type Plan,
  truncateModel,
} from "#wasm/runtime";
import { parseSetting } from "#wasm/schema";
import { sanitizeLine } from "#wasm/util";
import { isModelFileName } from "#wasm/weights";
import { prepareOutputDirectory, withFileProblem, writeNewBlobs } from "./files.ts";
import { flags, messages, positionals, UsageError } from "./invocation.ts";

/** The model files directly in a directory. For a repository in Hugging Face's cache, those of its main revision. */
function listModelPaths(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const revisionPath = join(path, "refs", "main");
  const directory = existsSync(revisionPath)
    ? join(path, "snapshots", readFileSync(revisionPath, "utf8").trim())
    : path;
  return readdirSync(directory)
    .filter(isModelFileName)
    .map((name) => join(directory, name));
}

/** Opens the command's operands without reading them; undefined if there are none. */
export async function openModelFiles(): Promise<Record<string, Blob> | undefined> {
  const operands = positionals.slice(1);
  if (operands.length === 0) return undefined;
  const paths = operands.flatMap((path) => withFileProblem("unreadableFile", path, () => listModelPaths(path)));
  const entries = paths.map(async (path) => {
    // Slices are read out of order, which a pipe does not allow.
    if (!withFileProblem("unreadableFile", path, () => statSync(path)).isFile())
      throwProblem({ code: "unreadableFile", given: sanitizeLine(path), reason: "ESPIPE" });
    return [path, await withFileProblem("unreadableFile", path, () => openAsBlob(path))];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export function checkTruncationFlags(isWeightsLab: boolean): void {
  for (const [flag, other] of [
    ["truncate-rank", "output-directory"],
    ["output-directory", "truncate-rank"],
  ] as const) {
    if (flags.has(flag) && !(isWeightsLab && flags.has(other)))
      throw new UsageError(messages.cli.requiresFlag(`--${flag}`, isWeightsLab ? `--${other}` : "weights"));
  }
}

/** Writes the adapter that `--truncate-rank` asks for, if it does. */
export async function writeTruncatedAdapter({ weightModel }: Plan, options: ComputeOptions): Promise<void> {
  const [rankText, directory] = [flags.get("truncate-rank"), flags.get("output-directory")];
  if (rankText === undefined || directory === undefined) return;
  const model = weightModel ?? throwProblem({ code: "noModelFile" });
  const rank = parseSetting({ type: "integer", unit: "none", maxItems: 0 }, rankText) as number;
  checkTruncation(model, rank);
  prepareOutputDirectory(directory, [...adapterFileNames]);
  const paths = await writeNewBlobs(directory, await truncateModel(await getRuntime(), model, rank, options));
  console.error(messages.cli.adapterWritten(rank, paths.map(sanitizeLine)));
}

import { getCatalog, withLocalizedErrors } from "../locales/index.ts";
import { type AdapterFiles, getRuntime, loadWeightModel, truncateModel } from "../runtime/index.ts";
import { checkArgument, checkObject } from "./arguments.ts";
import { checkWorkerCount, computeOptionSchema, filesField, type RunOptions } from "./run.ts";

export type TruncationOptions = Pick<RunOptions, "workers" | "signal" | "onProgress" | "lang">;

/** The files of a PEFT adapter with each module's update reduced to at most `rank`. `files` are as in `run()`. */
export async function truncateAdapter(
  files: Readonly<Record<string, Blob>>,
  rank: number,
  options: TruncationOptions = {},
): Promise<AdapterFiles> {
  // Spread, because `options` is not validated yet and may be null.
  return withLocalizedErrors(getCatalog({ ...options }.lang), async () => {
    const [isValidFiles, expectedType] = filesField;
    checkArgument("files", isValidFiles(files), expectedType);
    checkObject("options", options, computeOptionSchema);
    checkWorkerCount(options.workers);
    return truncateModel(await getRuntime(), await loadWeightModel(files), rank, options);
  });
}

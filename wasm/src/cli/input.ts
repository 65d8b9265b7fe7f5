import { createReadStream, readFileSync, statSync } from "node:fs";
import { checkFileSize } from "#wasm/datasets";
import { throwProblem, WeightlabError } from "#wasm/errors";
import { sanitizeLine } from "#wasm/util";

/** Reads a file, or standard input if `path` is "-". Throws as soon as `maxByteCount` is exceeded. */
export async function readInput(path: string, maxByteCount?: number): Promise<Uint8Array> {
  try {
    const stats = path === "-" ? undefined : statSync(path);
    checkFileSize(stats?.size ?? 0, maxByteCount);
    if (stats?.isFile()) return readFileSync(path);
    // A pipe has no size in advance, so the limit is checked after each chunk.
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      checkFileSize(size, maxByteCount);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof WeightlabError) throw error;
    return throwProblem({
      code: "unreadableFile",
      given: sanitizeLine(path),
      reason: String((error as NodeJS.ErrnoException).code),
    });
  }
}

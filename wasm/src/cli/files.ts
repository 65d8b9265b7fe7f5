import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { throwProblem } from "#wasm/errors";
import { sanitizeLine } from "#wasm/util";
import { readFileBytes } from "#wasm/weights";

export function withFileProblem<T>(code: "unreadableFile" | "unwritableFile", path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    return throwProblem({ code, given: sanitizeLine(path), reason: String((error as NodeJS.ErrnoException).code) });
  }
}

/** Returns `path` itself, or for a directory the sorted paths of its files at any depth, except hidden ones. */
export const listFiles = (path: string): string[] =>
  withFileProblem("unreadableFile", path, () =>
    path === "-" || !statSync(path).isDirectory()
      ? [path]
      : readdirSync(path, { recursive: true, withFileTypes: true })
          .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
          .map((entry) => join(entry.parentPath, entry.name))
          .sort(),
  );

/** Creates `directory`. Throws if it is not writable or has one of `fileNames`, so call it before any long job. */
export function prepareOutputDirectory(directory: string, fileNames: string[]): void {
  const existingPath = fileNames.map((name) => join(directory, name)).find(existsSync);
  if (existingPath) throwProblem({ code: "fileExists", given: sanitizeLine(existingPath) });
  withFileProblem("unwritableFile", directory, () => {
    mkdirSync(directory, { recursive: true });
    accessSync(directory, constants.W_OK);
  });
}

/** Never replaces a file. With `isPrivate`, only its owner can read it. Returns the paths. */
export const writeNewFiles = (
  directory: string,
  files: [name: string, contents: string, options?: { isPrivate: boolean }][],
): string[] =>
  files.map(([name, contents, options]) => {
    const path = join(directory, name);
    const mode = options?.isPrivate ? 0o600 : 0o666;
    withFileProblem("unwritableFile", path, () => writeFileSync(path, contents, { flag: "wx", mode }));
    return path;
  });

const copyChunkBytes = 2 ** 23;

/** Like `writeNewFiles`, for contents that may not fit in memory. If it fails, it removes the files that it created. */
export async function writeNewBlobs(directory: string, blobs: Readonly<Record<string, Blob>>): Promise<string[]> {
  const paths: string[] = [];
  try {
    for (const [name, blob] of Object.entries(blobs)) {
      const path = join(directory, name);
      const descriptor = withFileProblem("unwritableFile", path, () => openSync(path, "wx"));
      paths.push(path);
      try {
        for (let begin = 0; begin < blob.size; begin += copyChunkBytes) {
          const bytes = await readFileBytes({ name, blob }, begin, Math.min(begin + copyChunkBytes, blob.size));
          withFileProblem("unwritableFile", path, () => writeFileSync(descriptor, bytes));
        }
      } finally {
        closeSync(descriptor);
      }
    }
    return paths;
  } catch (error) {
    for (const path of paths) rmSync(path, { force: true });
    throw error;
  }
}

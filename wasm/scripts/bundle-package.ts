// Writes wasm/lib: the package's bundles for Node and browsers, the command, and type declarations.
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundleToText, commonOptions } from "./esbuild.ts";
import { runProgram } from "./subprocess.ts";

/** Each bundle embeds the worker script and the wasm, so that a user's bundler has no assets to resolve. */
async function bundleForPlatform(platform: "node" | "browser", entryPoints: Record<string, string>): Promise<void> {
  const workerSource = await bundleToText({ entryPoints: ["wasm/src/runtime/worker-entry.ts"], platform });
  writeFileSync(
    `wasm/generated/worker-${platform}.ts`,
    `export const workerSource: string = ${JSON.stringify(workerSource)};\n`,
  );
  await build({ ...commonOptions, entryPoints, platform, format: "esm", splitting: true, outdir: "wasm/lib" });
}

export async function bundlePackage(): Promise<void> {
  rmSync("wasm/lib", { recursive: true, force: true });
  await bundleForPlatform("node", { node: "wasm/src/index.ts", command: "wasm/src/cli/main.ts" });
  await bundleForPlatform("browser", { browser: "wasm/src/index.ts" });
  chmodSync("wasm/lib/command.js", 0o755);
  runProgram("node_modules/.bin/tsc", ["--project", "wasm/scripts/tsconfig.types.json"]);
  copyFileSync("wasm/generated/core.d.ts", "wasm/lib/types/generated/core.d.ts");
}

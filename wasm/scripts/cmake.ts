import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { condaExecutable, installEnvironment } from "./conda.ts";
import { findExecutable, runProgram } from "./subprocess.ts";

export type Preset = "wasm" | "native" | "sanitized" | "lint";

/** Uses an activated Emscripten SDK, or any emcc when conda is missing; otherwise the pinned Emscripten. */
function activateEmscripten(): void {
  if (findExecutable("emcc") && (process.env.EMSDK || !condaExecutable)) return;
  const prefix = installEnvironment("emscripten");
  Object.assign(process.env, {
    // Appended, so that the environment's own Node and compilers do not shadow the system's.
    PATH: process.env.PATH + delimiter + join(prefix, "bin"),
    EM_LLVM_ROOT: join(prefix, "bin"),
    EM_NODE_JS: process.execPath,
    EM_BINARYEN_ROOT: installEnvironment("binaryen"),
    EM_CACHE: join(prefix, "emscripten-cache"),
  });
}

export function configurePreset(preset: Preset, options: string[] = []): void {
  if (preset === "wasm") activateEmscripten();
  // CMake's cache is valid for one checkout and one compiler only.
  const stampPath = `build/${preset}/configured`;
  const stamp = [process.cwd(), findExecutable(preset === "wasm" ? "emcc" : "g++"), ...options].join();
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === stamp) return;
  const args = ["--fresh", "--preset", preset, ...options];
  if (preset === "wasm") runProgram("emcmake", ["cmake", ...args]);
  else runProgram("cmake", args);
  writeFileSync(stampPath, stamp);
}

export function buildPreset(preset: Preset): void {
  configurePreset(preset);
  runProgram("cmake", ["--build", "--preset", preset, "--parallel", String(availableParallelism())]);
}

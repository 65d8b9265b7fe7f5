import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findExecutable, runProgram, TaskError } from "./subprocess.ts";

/** Pinned conda-forge packages, by environment. */
const environments = {
  emscripten: ["emscripten=4.0.9"],
  // Emscripten's package pins binaryen 117, which cannot link at -O2 or -O3.
  binaryen: ["binaryen=121"],
  "test-libraries": ["catch2=3.16", "nlohmann_json=3.12"],
  linters: ["clang-tools=22.1", "clangxx=22.1", "actionlint=1.7"],
  geckodriver: ["geckodriver=0.37"],
};

const cacheDirectory =
  process.env.WEIGHTLAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "weightlab");

// Shell initialization often defines these as functions and leaves the executable off PATH.
export const condaExecutable = ["micromamba", process.env.MAMBA_EXE, "mamba", "conda", process.env.CONDA_EXE].find(
  (program) => program && findExecutable(program),
);

/** Returns the prefix of the environment `name`, installing it on first use. */
export function installEnvironment(name: keyof typeof environments): string {
  const packages = environments[name];
  const digest = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const prefix = join(cacheDirectory, `${name}-${digest}`);
  const stampPath = join(prefix, ".complete");
  if (existsSync(stampPath)) return prefix;

  if (!condaExecutable)
    throw new TaskError(`weightlab installs ${packages.join(", ")} with micromamba or conda, and found neither.
Install micromamba with this line, open a new terminal and try again:

  "\${SHELL}" <(curl -L micro.mamba.pm/install.sh)
`);
  console.error(`Installing ${packages.join(", ")} into ${prefix}. This happens once.`);
  rmSync(prefix, { recursive: true, force: true });
  runProgram(condaExecutable, [
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
  writeFileSync(stampPath, "");
  return prefix;
}

// The implementation of each npm script.
import { globSync } from "node:fs";
import { join } from "node:path";
import { bundlePackage } from "./bundle-package.ts";
import { buildPreset, configurePreset } from "./cmake.ts";
import { generateSources } from "./codegen.ts";
import { installEnvironment } from "./conda.ts";
import { checkDirectoryCycles } from "./directory-cycles.ts";
import { ensureProgram } from "./programs.ts";
import { runProgram, TaskError } from "./subprocess.ts";

const [taskName = "", ...args] = process.argv.slice(2);

const listCppFiles = () => globSync("{core,wasm,tests}/**/*.{cpp,hpp}");
const getLinterPath = (name: string) => join(installEnvironment("linters"), "bin", name);
const runNode = (...nodeArgs: string[]) => runProgram(process.execPath, nodeArgs, "stdout");

async function buildAll(): Promise<void> {
  buildPreset("wasm");
  await generateSources();
  await bundlePackage();
  runNode("web/scripts/build.ts");
}

function runCoreTests(preset: "native" | "sanitized"): void {
  buildPreset(preset);
  runProgram("ctest", ["--preset", preset], "stdout");
}

const runNodeTests = (suite: string) =>
  runNode("--test", "--test-reporter=spec", "--test-concurrency=1", `tests/${suite}/*.test.mjs`);

const runPlaywrightTests = (suite: string) =>
  runProgram("node_modules/.bin/playwright", ["test", "--config", `tests/${suite}`], "stdout");

const suites: Record<string, () => void> = {
  core: () => runCoreTests("native"),
  package: () => runNodeTests("package"),
  state: () => runNodeTests("state"),
  browser() {
    ensureProgram("chromium");
    runPlaywrightTests("browser");
  },
  sanitized: () => runCoreTests("sanitized"),
  install: () => runNodeTests("install"),
  platforms() {
    for (const name of ["chromium", "firefox", "webkit", "xvfb", "mkdocs"] as const) ensureProgram(name);
    runPlaywrightTests("platforms");
  },
};

function runClangTidy(): void {
  const clangTidy = getLinterPath("clang-tidy");
  configurePreset("lint", [`-DCMAKE_CXX_COMPILER=${getLinterPath("clang++")}`]);
  runProgram(getLinterPath("run-clang-tidy"), ["-quiet", "-p", "build/lint", "-clang-tidy-binary", clangTidy]);
  const sysroot = join(process.env.EM_CACHE ?? `${process.env.EMSDK}/upstream/emscripten/cache`, "sysroot");
  const flags = ["-std=c++23", "-Icore", "--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`];
  const compatHeaders = ["-Xclang", "-iwithsysroot/include/compat"];
  runProgram(clangTidy, ["--quiet", ...globSync("wasm/bindings/*.cpp"), "--", ...flags, ...compatHeaders]);
}

const tasks: Record<string, () => void | Promise<void>> = {
  build: buildAll,

  async start() {
    await buildAll();
    runNode("web/scripts/serve.ts");
  },

  async test() {
    const unknownSuite = args.find((name) => !Object.hasOwn(suites, name));
    if (unknownSuite)
      throw new TaskError(`There is no suite "${unknownSuite}". The suites are ${Object.keys(suites).join(", ")}.`);
    await buildAll();
    for (const name of args.length > 0 ? args : ["core", "package", "state", "browser"]) suites[name]?.();
  },

  async check() {
    await buildAll();
    runProgram("node_modules/.bin/tsc", []);
    runProgram("node_modules/.bin/biome", ["ci", "--error-on-warnings"]);
    checkDirectoryCycles();
    runProgram(getLinterPath("actionlint"), globSync(".github/workflows/*.yml"));
    runProgram(getLinterPath("clang-format"), ["--dry-run", "--Werror", ...listCppFiles()]);
    runClangTidy();
  },

  format() {
    runProgram(getLinterPath("clang-format"), ["-i", ...listCppFiles()]);
    runProgram("node_modules/.bin/biome", ["check", "--write"]);
  },

  async bench() {
    await buildAll();
    ensureProgram("chromium");
    runNode("tests/bench/bench.mjs", ...args);
  },

  // Called by tests/core/CMakeLists.txt.
  "install-test-libraries": () => console.log(installEnvironment("test-libraries")),
};

try {
  await tasks[taskName]?.();
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}

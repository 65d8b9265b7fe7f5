import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { quantize, run, runSeeds, truncateAdapter } from "weightlab";
import { parseAssignment } from "#wasm/assignments";
import { toProblem } from "#wasm/errors";
import { generateVariants, parseRoster, parseSheet } from "#wasm/exercises";
import { formatProblem, getCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { prepareOutputDirectory } from "../../wasm/src/cli/files.ts";
import { expandModelFiles } from "../support/model-files.mjs";
import { expandData, expandSheet, expandValues } from "../support/problem-inputs.mjs";
import { readJsonFixture } from "../support/test-data.mjs";
import { mockWorkerCrashes } from "../support/worker-crashes.mjs";

// `error.problem` is public. These cases were recorded from release 0.1.0: add one for each new error code.
const cases = readJsonFixture("problems.json");

function runWithoutWebAssembly({ lab }) {
  const script = `delete globalThis.WebAssembly;
    const { run } = await import("weightlab");
    await run("${lab}").catch(({ problem }) => console.log(JSON.stringify(problem)));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script]));
}

/**
 * Returns a check that `call` rejects with the case's problem and, if `hasMessage`, with that problem's message in
 * `lang`. A list of allowed names may have grown since the recording; the recorded names must remain, in order.
 */
const expectRejection =
  (call, { hasMessage }) =>
  ({ input, problem }, lang, testContext) =>
    assert.rejects(
      async () => call(input, lang, testContext),
      (error) => {
        const allowed = error.problem.allowed?.filter((name) => problem.allowed.includes(name));
        assert.deepEqual({ ...error.problem, ...(allowed && { allowed }) }, problem);
        if (hasMessage(lang)) assert.equal(error.message, formatProblem(error.problem, getCatalog(lang)));
        return true;
      },
    );
const localized = { hasMessage: () => true };
const englishOnly = { hasMessage: (lang) => lang === "en" };
const internal = { hasMessage: () => false };

/** For each value of a case's `call`: causes the error from the case's `input`, and checks it. */
const checksByCall = {
  run: expectRejection(
    ({ lab, settings, options }, lang) => run(lab, settings, { ...options, data: expandData(options?.data), lang }),
    localized,
  ),
  runWithFiles: expectRejection(
    ({ lab = "weights", settings, files }, lang) => run(lab, settings, { files: expandModelFiles(files), lang }),
    localized,
  ),
  truncateAdapter: expectRejection(
    ({ files, rank }, lang) => truncateAdapter(expandModelFiles(files), rank, { lang }),
    localized,
  ),
  runSeeds: expectRejection(({ lab, seeds, settings }, lang) => runSeeds(lab, seeds, settings, { lang }), localized),
  runWithFailingWorkers: expectRejection(({ lab, settings }, lang, testContext) => {
    mockWorkerCrashes(testContext);
    return run(lab, settings, { workers: 2, lang });
  }, localized),
  quantize: expectRejection(
    ({ format, values, options }) => quantize(format, expandValues(values), options),
    englishOnly,
  ),
  sheet: expectRejection(
    async (input) => generateVariants(await getRuntime(), parseSheet(expandSheet(input)), ["1"]),
    internal,
  ),
  roster: expectRejection(({ text }) => parseRoster(text), internal),
  assignment: expectRejection(({ text }) => parseAssignment(text), internal),
  outputDirectory: expectRejection(
    ({ directory, fileNames }) => prepareOutputDirectory(directory, fileNames),
    internal,
  ),
  runWithoutWebAssembly: ({ input, problem }) => assert.deepEqual(runWithoutWebAssembly(input), problem),
  internalError: ({ input, problem }) => assert.deepEqual(toProblem(new Error(input.message)), problem),
  // The command prints only the message, which contains every field of these problems.
  command({ input, messages }, lang) {
    const args = ["wasm/lib/command.js", ...input.args, "--lang", lang];
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    assert.deepEqual([status, stderr.split("\n")[0]], [2, messages[lang]]);
  },
};

for (const [index, testCase] of cases.entries()) {
  const { call, problem, messages } = testCase;
  for (const [lang, message] of Object.entries(messages)) {
    test(`${problem.code} has its recorded fields and message (case ${index + 1}, ${lang})`, async (t) => {
      await checksByCall[call](testCase, lang, t);
      assert.equal(formatProblem(problem, getCatalog(lang)), message);
    });
  }
}

test("every error code in the catalog has a recorded case", () => {
  const recordedCodes = new Set(cases.map(({ problem }) => problem.code));
  assert.deepEqual(new Set(Object.keys(getCatalog("en").problems)), recordedCodes);
});

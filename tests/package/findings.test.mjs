import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";
import { computeReport } from "#wasm/api";
import { formatFinding } from "#wasm/formatting";
import { getCatalog, languages } from "#wasm/locales";
import { createComputation, createPlan, getRuntime, loadWeightModel } from "#wasm/runtime";
import { getTables } from "#wasm/schema";
import { findingPredicates } from "../support/finding-predicates.mjs";
import { createAdapterFiles, createFactors, createWeights } from "../support/model-files.mjs";

const getDisplayedTableIds = (lab) => getTables(lab).flatMap(({ id, role }) => (role === "download" ? [] : [id]));
const pickCyclic = (index, options) => options[index % options.length];

const settingsFactories = {
  adaptation: (i) => ({
    ranks: pickCyclic(i, [[1, 2, 3, 4], [1, 2, 8], [1]]),
    runs: pickCyclic(i, [1, 2, 2, 2, 2, 2, 14]),
    vary: pickCyclic(i, ["model", "all"]),
    rateFactor: pickCyclic(i, [1, 0.5, 1, 2, 1.01]),
    ...(i % 17 === 0 &&
      pickCyclic(i, [
        { sweep: "adaptRate", sweepValues: [0.02, 0.3] },
        { sweep: "ranks", sweepValues: [1, 6] },
      ])),
    ...pickCyclic(i, [
      {},
      {},
      {},
      { adaptRate: 0.3 },
      { adaptEpochs: 0 },
      { pretrainRate: 3 },
      {},
      { compareA: "full", compareB: "none", tolerance: 1 },
      { compareA: "full", compareB: "full" },
      { inspect: "lora1" },
      { adaptRate: 0.01 },
      { alpha: 4 },
      { replay: 48 },
    ]),
  }),
  quantization: (i) => ({
    runs: pickCyclic(i, [1, 3, 40]),
    gridBits: 1 + (i % 16),
    marginBits: pickCyclic(i, [[8, 4, 3], [6]]),
    outlier: pickCyclic(i, [0, 0.5, 12]),
    blockSize: 2 + (i % 255),
    levelFormat: pickCyclic(i, ["nf4", "int4"]),
    ...pickCyclic(i, [
      {},
      { sweep: "bits", sweepValues: [2, 7, 9] },
      {},
      { sweep: "rangeHigh", sweepValues: [5, 5.00001] },
      {},
    ]),
    ...pickCyclic(i, [
      {},
      {},
      { rangeLow: 3, rangeHigh: 4 },
      { bits: [4, 2] },
      { budget: 1e9 },
      { stateBits: 8 },
      { requests: 5 },
    ]),
  }),
  compression: (i) => ({
    quantizers: pickCyclic(i, [["int3"], ["f32", "int2"], ["q4_0", "nf4"]]),
    ranks: [1, 4],
    runs: i % 40 === 0 ? 80 : pickCyclic(i, [1, 2, 2, 2, 2, 2, 12]),
    ...pickCyclic(i, [
      { minField: 0.1, minGeneral: 0 },
      { minField: -1, minGeneral: -1 },
      {},
      { adapterFormat: "same" },
      { outlier: 9 },
      { pretrainRate: 30 },
    ]),
  }),
  sizing: (i) => ({
    seed: undefined,
    model: pickCyclic(i, [
      "llama-3.2-1b",
      "qwen2.5-7b",
      "llama-2-7b",
      "gemma-3-1b",
      "phi-3-mini",
      "mixtral-8x7b",
      "qwen3-8b",
    ]),
    batchSize: pickCyclic(i, [1, 1, 16]),
    multimodal: i % 11 === 0 ? "on" : "off",
    contextTokens: i % 13 === 0 ? 1e6 : 8192,
    rank: 1 + i,
    budget: 8e9 * pickCyclic(i, [1, 6, 24, 80, 400]),
    ...pickCyclic(i, [{}, { targets: ["q", "v"] }, { layers: 80 }, { intermediate: 1000 + i }]),
  }),
};

/** Unlike `computeReport`, it accepts a `tensor` that the files lack, as the page does. */
async function computeWeightsReport(i) {
  const createRandom = (count, scale) => ({ values: createWeights(count, i, scale) });
  const files = createAdapterFiles(
    {
      ...createFactors("layers.0.q", [24, 4, 256], createRandom(1024), pickCyclic(i, [{}, {}, { byteLength: 384 }])),
      ...createFactors("layers.1.q", [24, 4, 96], createRandom(384, i % 7 === 0 ? 1e30 : 1), {}),
      ...pickCyclic(i, [
        {},
        { experts: { shape: [2, 2, 2] } },
        {},
        { fp8: { shape: [4], dtype: "F8_E5M2", byteLength: 4 } },
      ]),
    },
    i % 2 === 0 ? { r: 4 } : undefined,
  );
  const degenerateFiles = createAdapterFiles({
    zero: { shape: [1, i % 2 === 0 ? 32 : 31], byteLength: i % 2 === 0 ? 128 : 124 },
  });
  const model = i === 0 ? undefined : await loadWeightModel(i % 11 === 0 ? degenerateFiles : files);
  const settings = pickCyclic(i, [
    {},
    { quantizers: ["q4_1"] },
    { tensor: "absent" },
    { blockQuantizer: "q2_k", blockPage: 2 },
    { quantizers: ["int8", "q8_0"] },
  ]);
  const runtime = await getRuntime();
  const plan = createPlan(runtime.core, "weights", settings, undefined, model);
  return createComputation(runtime, plan, getDisplayedTableIds("weights")).runToCompletion({});
}

async function* generateReports() {
  for (const [lab, createSettings] of Object.entries(settingsFactories)) {
    for (let i = 0; i < (lab === "compression" ? 120 : 300); i++)
      yield computeReport(lab, { seed: 20231234500 + i, ...createSettings(i) }, { tables: getDisplayedTableIds(lab) });
  }
  for (let i = 0; i < 120; i++) yield computeWeightsReport(i);
}

test("over hundreds of seeds, every finding agrees with its tables and has a message in each language", async () => {
  const seenIds = new Set();
  for await (const report of generateReports()) {
    const keys = report.tables.findings.map(({ id, table }) => `${table}.${id}`);
    assert.equal(new Set(keys).size, keys.length);
    for (const finding of report.tables.findings) {
      assert.ok(
        findingPredicates[finding.id](finding, report),
        `${JSON.stringify(finding)} under ${JSON.stringify(report.settings)}`,
      );
      for (const language of languages)
        assert.doesNotMatch(formatFinding(finding, report, getCatalog(language)), /undefined|NaN|null|“”/);
      seenIds.add(finding.id);
    }
  }
  assert.deepEqual(
    Object.keys(getCatalog("en").findings).filter((id) => !seenIds.has(id)),
    [],
  );
});

async function getFindings(lab, settings) {
  const report = await computeReport(lab, settings, { tables: ["findings"] });
  return Object.fromEntries(
    report.tables.findings.map((finding) => [
      finding.id,
      { ...finding, text: formatFinding(finding, report, getCatalog("en")) },
    ]),
  );
}

test("two runs give no confidence interval and no winner", async () => {
  const { tables } = await run("adaptation", { seed: 20231234514 }, { tables: ["summary", "comparison", "findings"] });
  assert.deepEqual([...tables.summary.map((row) => row.fieldLow), tables.comparison[0].high], Array(8).fill(null));
  const ids = tables.findings.map(({ id }) => id);
  assert.deepEqual([ids.includes("ahead"), ids.includes("mayBeLuck")], [false, true]);
});

test("a diverged rank is not recommended, forgetting is reported, and a mean is labelled as a mean", async () => {
  assert.notEqual(
    (await getFindings("adaptation", { seed: 20231234542, ranks: [1, 2, 8] })).smallestChange.series,
    "lora1",
  );
  const { smallestChange, smallestForgets, smallestKeepingBoth } = await getFindings("adaptation", {});
  assert.match(smallestChange.text, /“LoRA r=2” trains the fewest .* mean target accuracy is 0\.9444/);
  assert.deepEqual([smallestForgets.series, smallestKeepingBoth.series], ["lora2", "lora3"]);
});

test("quantization findings match the lesson's counts and quote sizes exactly", async () => {
  const countValuesUsed = async (gridBits) => (await getFindings("quantization", { gridBits })).valuesUsed.count;
  assert.deepEqual([await countValuesUsed(8), await countValuesUsed(16)], [55, 133]);
  assert.match((await getFindings("quantization", { budget: 1024 * 8e9 })).finestThatFits.text, /In 1,024 GB/);
  const outOfRangeFindings = await getFindings("quantization", { rangeLow: 3, rangeHigh: 4 });
  assert.deepEqual([outOfRangeFindings.fewestBits, outOfRangeFindings.noBetterThanGuess.series], [undefined, "16"]);
  const budgetFindings = await getFindings("quantization", { parameters: 7e9, budget: 192e9, bits: [4] });
  assert.match(budgetFindings.finestThatFits.text, /serves 65 at once.*lesson.*260/);
});

test("a configuration with a pass rate near 0.9 is listed in tooClose", async () => {
  for (const runs of [20, 100]) {
    const [choice] = (
      await run("compression", { runs, quantizers: ["int4", "int3"], ranks: [3] }, { tables: ["choice"] })
    ).tables.choice;
    assert.deepEqual([choice.provisional, choice.tooClose.includes("int3:full")], [true, true]);
  }
});

test("a non-provisional choice does not change with more runs", async () => {
  const choices = [];
  for (const runs of [20, 70, 100, 300]) {
    const settings = { runs, quantizers: ["int4", "int2"], ranks: [3], minField: 0.8, minGeneral: 0.7 };
    choices.push((await run("compression", settings, { tables: ["choice"] })).tables.choice[0]);
  }
  assert.deepEqual([choices[0].provisional, choices.at(-1).provisional], [true, false]);
  for (const { provisional, quantizer, method, tooClose } of choices) {
    assert.equal(provisional, tooClose.length > 0);
    if (!provisional) assert.deepEqual([quantizer, method], [choices.at(-1).quantizer, choices.at(-1).method]);
  }
});

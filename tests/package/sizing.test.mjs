import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import * as fc from "fast-check";
import { run, runSeeds } from "weightlab";
import { readJsonFixture } from "../support/test-data.mjs";

const tables = ["counts", "files", "training", "storage"];
const shapeNames = ["layers", "hidden", "intermediate", "heads", "kvHeads", "vocabulary", "embeddings"];

for (const fixture of readJsonFixture("real-models.json")) {
  test(`${fixture.model} matches the figures that its reference tools printed`, async () => {
    for (const expected of fixture.printed) {
      const { rank, targets, measuredTraining } = expected;
      const result = await run("sizing", { model: fixture.model, rank, targets }, { tables });
      for (const name of shapeNames) assert.equal(result.settings[name], fixture[name]);
      const file = result.tables.files.find(({ format }) => format === expected.format);
      const actual = {
        ...result.tables.counts[0],
        bytes: file?.bytes,
        GiB: Number((file?.bytes / 2 ** 30).toFixed(2)),
        bitsPerWeight: Number(file?.bitsPerWeight.toFixed(4)),
      };
      for (const name of ["total", "trainable", "bytes", "GiB", "bitsPerWeight"]) {
        if (name in expected) assert.equal(actual[name], expected[name], name);
      }
      assert.ok(result.tables.files.every(({ exact }) => exact));
      if (!measuredTraining) continue;
      const rowIndex = expected.kind === "lora" ? 1 : 0;
      assert.ok(result.tables.training[rowIndex].total < measuredTraining.peakBytes);
      // The measured file size includes a header, which the lab does not count.
      const headerBytes = measuredTraining.fileBytes - result.tables.storage[rowIndex].perDomain;
      assert.ok(headerBytes >= 0 && headerBytes < 20_000);
    }
  });
}

test("the default model's KV cache is 1 GiB, and the budget determines what fits", async () => {
  const { serving, training } = (await run("sizing")).tables;
  assert.deepEqual(serving[0], { format: "f16", cacheBytes: 2 ** 30, concurrent: 7 });
  assert.deepEqual(
    training.map(({ fits }) => fits),
    [false, true, true],
  );
});

test("an unaligned shape gives inexact file sizes, and an invalid shape is rejected", async () => {
  const { files } = (await run("sizing", { hidden: 896, heads: 14, kvHeads: 2 })).tables;
  assert.deepEqual(
    files.map(({ exact }) => exact),
    [true, true, false, false],
  );
  await assert.rejects(run("sizing", { heads: 24 }), /hidden \(4,096\) must be a multiple of heads \(24\)/);
  await assert.rejects(run("sizing", { seed: 1 }), /no setting "seed"/);
  await assert.rejects(runSeeds("sizing", [1]), /no seeds/);
});

const { models, traces } = readJsonFixture("sizing.json");
const shapes = readJsonFixture("sizing-shapes.json");
const runConfig = (config, settings = {}, tableIds) =>
  run("sizing", settings, { modelConfig: JSON.stringify(config), tables: tableIds });

for (const { model, config, total, lora } of models) {
  test(`${model}: the config and the preset give transformers' and PEFT's counts`, async () => {
    for (const { rank, targets, trainable } of lora) {
      const result = await runConfig(config, { rank, targets });
      assert.deepEqual([result.tables.counts[0].total, result.tables.counts[0].trainable], [total, trainable]);
      assert.deepEqual((await run("sizing", { model, rank, targets })).tables, result.tables);
      assert.deepEqual(await run("sizing", result.settings), result);
    }
  });
}

test("missing keys, biases, windows and dense layers are read as transformers reads them", async () => {
  for (const { config, ...expected } of shapes.variants) {
    const { counts, serving } = (await runConfig(config)).tables;
    const [{ total, trainable }] = counts;
    assert.deepEqual({ total, trainable, cacheBytes: serving[0].cacheBytes }, expected, JSON.stringify(config));
  }
});

test("a shape typed over Llama's gets its architecture's biases", async () => {
  const shape = { layers: 28, hidden: 3584, intermediate: 18944, heads: 28, kvHeads: 4, vocabulary: 152064 };
  const { settings, tables } = await run("sizing", { architecture: "qwen2", ...shape });
  assert.deepEqual([tables.counts[0].total, settings.repository], [7615616512, ""]);
});

test("file sizes equal llama-quantize's, and are exact unless its versions differ", async () => {
  const inexact = [];
  for (const { model, config, bytes } of shapes.files) {
    const { files } = (await (config ? runConfig(config) : run("sizing", { model }))).tables;
    assert.deepEqual(Object.fromEntries(files.map((row) => [row.format, row.bytes])), bytes, model);
    if (files.some(({ exact }) => !exact)) inexact.push(model);
  }
  assert.deepEqual(inexact, ["gemma-3-1b", "phi-3-mini", "smollm2-135m", "qwen2.5-72b"]);
});

for (const [name, cases, maxError] of [
  ["real models", traces, 0.005],
  ["random shapes", shapes.randomTraces, 0.005],
  ["small vocabularies", shapes.smallVocabularyTraces, 0.03],
]) {
  test(`training memory matches the traces of ${name}`, async (t) => {
    const errors = [];
    for (const { model, config, method, checkpointing, loadedBytes, peakBytes, ...settings } of cases) {
      const modelConfig = config ?? models.find((each) => each.model === model).config;
      const result = await runConfig(modelConfig, { ...settings, checkpointing: checkpointing ? "on" : "off" });
      const row = result.tables.training.find((each) => each.method === method);
      errors.push(Math.abs(row.total / peakBytes - 1));
      assert.ok(errors.at(-1) < maxError, `${JSON.stringify(result.settings)}: ${row.total}, expected ${peakBytes}`);
      if (loadedBytes) assert.ok(Math.abs(row.weights / loadedBytes - 1) < 0.002);
    }
    errors.sort((a, b) => a - b);
    t.diagnostic(`${errors.length} traces: median error ${errors[errors.length >> 1]}, worst ${errors.at(-1)}`);
    assert.ok(errors[errors.length >> 1] < 0.005);
  });
}

test("`required` covers the peaks that PEFT measured on a GPU", async () => {
  const { model, printed } = readJsonFixture("real-models.json").find((each) => each.model === "llama-3.2-3b");
  for (const { kind, rank, targets, measuredTraining } of printed.filter((each) => each.measuredTraining)) {
    const { batch, maxTokens, peakBytes } = measuredTraining;
    const settings = { model, rank, targets, batchSize: batch, sequenceLength: maxTokens, checkpointing: "off" };
    const row = (await run("sizing", { ...settings, budget: 8 * 8e9 })).tables.training[kind === "lora" ? 1 : 0];
    assert.ok(row.required > peakBytes && row.required < 1.15 * peakBytes, `${row.required} for ${peakBytes}`);
    assert.equal(row.fits, false);
  }
});

test("the largest batch fits and the next does not; each remedy saves what it says", async () => {
  const getRow = async (settings, method) =>
    (await run("sizing", settings)).tables.training.find((row) => row.method === method);
  const settingsArbitrary = fc.record({
    model: fc.constantFrom("smollm2-135m", "gemma-3-1b", "phi-3-mini", "llama-3.1-8b"),
    batchSize: fc.integer({ min: 1, max: 20 }),
    sequenceLength: fc.integer({ min: 1, max: 9000 }),
    rank: fc.integer({ min: 1, max: 300 }),
    checkpointing: fc.constantFrom("on", "off"),
    optimizer: fc.constantFrom("adamw", "adamw_8bit"),
    budget: fc.integer({ min: 1, max: 30 }).map((gigabytes) => gigabytes * 8e9),
  });
  const property = fc.asyncProperty(settingsArbitrary, async (settings) => {
    const { training, remedies } = (await run("sizing", { ...settings })).tables;
    for (const { method, maxBatchSize } of training) {
      if (maxBatchSize > 0) assert.ok((await getRow({ ...settings, batchSize: maxBatchSize }, method)).fits);
      assert.ok(!(await getRow({ ...settings, batchSize: maxBatchSize + 1 }, method)).fits);
    }
    if (remedies.length > 0) assert.ok(remedies.at(-1).fits && training.every(({ fits }) => !fits));
    let previous = { ...settings };
    for (const { method, change, newValue, saving, required, fits } of remedies) {
      const changed = { ...previous, [change]: Number(newValue) || newValue };
      const [before, after] = [await getRow(previous, method), await getRow(changed, method)];
      assert.deepEqual([saving, required, fits], [before.required - after.required, after.required, after.fits]);
      if (!fits) previous = changed;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("the 8-bit optimizer keeps the embedding's moments in float32", async () => {
  const { tables } = await run("sizing", { model: "llama-3.2-1b", optimizer: "adamw_8bit" });
  const [embeddingCount, normCount] = [128256 * 2048, 33 * 2048];
  const quantizedCount = tables.counts[0].total - embeddingCount - normCount;
  assert.equal(tables.training[0].optimizer, 8 * (embeddingCount + normCount) + 2 * quantizedCount * (1 + 4 / 256));
});

test("a nested text_config is counted alone, and a mixture of experts has no training figures", async () => {
  const { config, total } = models.find(({ model }) => model === "gemma-3-1b");
  const nested = await runConfig({ model_type: "gemma3", text_config: config, vision_config: {} }, {}, [
    "counts",
    "findings",
  ]);
  assert.equal(nested.tables.counts[0].total, total);
  assert.ok(nested.tables.findings.some(({ id }) => id === "textModelOnly"));
  assert.deepEqual((await run("sizing", { model: "mixtral-8x7b" })).tables.training, []);
});

test("a config with a byte-order mark and CRLF reads the same, and a value of the wrong type is named", async () => {
  const { config } = models[0];
  const modelConfig = `\ufeff${JSON.stringify(config, null, 2).replaceAll("\n", "\r\n")}\r\n`;
  assert.deepEqual(await run("sizing", {}, { modelConfig }), await runConfig(config));
  for (const value of [0, -1, 1.5, "32", null, [32], {}, 1e300]) {
    await assert.rejects(runConfig({ ...config, num_attention_heads: value }), /num_attention_heads cannot be/);
  }
  await assert.rejects(runConfig({ ...config, num_hidden_layers: 1e9 }), /layers must be/);
  await assert.rejects(run("sizing", {}, { modelConfig: " ".repeat(1e6 + 1) }), /1 MB/);
});

const runCommand = (args, config) =>
  spawnSync(process.execPath, ["wasm/lib/command.js", "sizing", "--model-config", "-", ...args.split(" ")], {
    input: JSON.stringify(config),
    encoding: "utf8",
  });

test("--script prints a program with the estimate's settings and the architecture's module names", () => {
  const args =
    "--rank 8 --targets q,v,up --batch-size 3 --sequence-length 99 --checkpointing off --optimizer adamw_8bit";
  const { stdout } = runCommand(`--script qlora ${args}`, { model_type: "phi3" });
  for (const expected of [
    "r=8,",
    'target_modules=["qkv_proj", "gate_up_proj"]',
    "per_device_train_batch_size=3,",
    "SEQUENCE_LENGTH = 99\n",
    " gradient_checkpointing=False,",
    'optim="adamw_8bit"',
    "bnb_4bit_use_double_quant=True",
  ])
    assert.ok(stdout.includes(expected), expected);
  assert.doesNotMatch(runCommand("--script full", { model_type: "phi3" }).stdout, /peft|BitsAndBytes/);
  assert.equal(runCommand("--script dora", { model_type: "phi3" }).status, 2);
});

test("a name from a config stays one string literal in the script", () => {
  const { stdout } = runCommand("--script lora", {
    model_type: "llama",
    _name_or_path: 'A"\nimport os\\\u001b\u2028ğ',
  });
  assert.ok(stdout.includes(String.raw`MODEL = "A\"\nimport os\\\u001b\U00002028\U0000011f"  #`));
});

test("the command says that only the text model is counted, whichever tables it prints", () => {
  const { stderr } = runCommand("--tables files", { text_config: { model_type: "llama" } });
  assert.match(stderr, /Only the text model is counted/);
});

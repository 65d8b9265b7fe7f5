import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { run, WeightlabError } from "weightlab";
import { createAdapterFiles, createFactors, createModelFiles, expandModelFiles } from "../support/model-files.mjs";

const runFiles = async (files, tables) => (await run("weights", { quantizers: ["int4"] }, { files, tables })).tables;

/** Each file has one tensor, named after the file. */
function createNamedFiles(...names) {
  const describeFile = (name) => ({ [name.endsWith(".gguf") ? "gguf" : "safetensors"]: { [name]: { shape: [1] } } });
  return expandModelFiles(Object.fromEntries(names.map((name) => [name, describeFile(name)])));
}

const getShardName = (number, extension, stem = "m") => `${stem}-0000${number}-of-00003.${extension}`;

for (const extension of ["safetensors", "gguf"]) {
  test(`${extension} shards are read in any order or one alone, and a gap is named`, async () => {
    const runShards = (...numbers) =>
      runFiles(createNamedFiles(...numbers.map((number) => getShardName(number, extension))), ["tensors"]);
    assert.deepEqual(await runShards(3, 1, 2), await runShards(1, 2, 3));
    assert.equal((await runShards(0, 1, 2)).tensors.length, 3);
    assert.equal((await runShards(2)).tensors.length, 1);
    await assert.rejects(runShards(1, 3), { problem: { code: "incompleteShards", file: getShardName(2, extension) } });
  });
}

test("two models are refused even if they share no tensor name, but a model and its adapter are read together", async () => {
  for (const names of [
    ["a.gguf", "b.gguf"],
    ["a.gguf", "model.safetensors"],
    [getShardName(1, "safetensors", "a"), getShardName(2, "safetensors", "b")],
    ["consolidated.safetensors", getShardName(1, "safetensors")],
  ])
    await assert.rejects(runFiles(createNamedFiles(...names)), { problem: { code: "severalModels", names } });
  const { tensors } = await runFiles(createNamedFiles("a.gguf", "adapter_model.safetensors"), ["tensors"]);
  assert.equal(tensors.length, 2);
});

test("a quantized layer's scales and packed bytes are never measured as weights", async () => {
  const floats = { shape: [2, 32], dtype: "F16" };
  const integers = { shape: [2, 32], dtype: "I32" };
  const quantized = {
    "gptq.qweight": integers,
    "gptq.scales": floats,
    "fp8.weight": { shape: [2, 32], dtype: "F8_E4M3", byteLength: 64 },
    "fp8.weight_scale_inv": floats,
    "mlx.weight": integers,
    "mlx.scales": floats,
    "mlx.biases": floats,
    "compressed.weight_packed": integers,
    "compressed.weight_scale": floats,
    "bnb.weight": { shape: [64, 1], dtype: "BF16" },
    "bnb.weight.quant_state.bitsandbytes__nf4": { shape: [8], dtype: "U8", byteLength: 8 },
  };
  const plain = { "plain.weight": floats, "plain.scales": floats, ...createFactors("gptq", [4, 2, 4]) };
  const tables = await runFiles(createModelFiles({ ...quantized, ...plain }), ["errors", "skipped"]);
  assert.deepEqual(
    tables.errors.map(({ tensor }) => tensor),
    Object.keys(plain),
  );
  assert.equal(tables.skipped.find(({ tensor }) => tensor === "bnb.weight").reason, "alreadyQuantized");
});

const moduleName = "model.layers.12.self_attn.q_proj";
const runWithConfig = (config) =>
  runFiles(createAdapterFiles(createFactors(`base_model.model.${moduleName}`, [4, 2, 4]), config), ["modules"]);
const getScale = async (pattern) =>
  (await runWithConfig({ r: 2, lora_alpha: 2, alpha_pattern: { [pattern]: 6 } })).modules[0].scale;

test("alpha_pattern takes Python's regular expressions, matched against whole trailing components", async () => {
  for (const pattern of [
    "(q|k|v)_proj",
    String.raw`.*layers\.\d+\..*_proj`,
    String.raw`\Amodel.*?proj\Z`,
    "[(q]+_proj",
  ])
    assert.equal(await getScale(pattern), 3, pattern);
  for (const pattern of ["proj", "^q_proj", "self_attn"]) assert.equal(await getScale(pattern), 1, pattern);
});

test("a pattern that could backtrack without end is refused before it is matched", async () => {
  for (const pattern of ["(.*)*!", "(.|.)+!", `${".*".repeat(20)}!`, `${"(.|.)".repeat(32)}!`, `${".?".repeat(40)}!`])
    await assert.rejects(getScale(pattern), ({ problem }) => problem.code === "slowAdapterPattern");
});

test("an activated LoRA is refused by name", async () => {
  await assert.rejects(
    runWithConfig({ r: 2, alora_invocation_tokens: [1] }),
    ({ problem }) => problem.name === "aLoRA",
  );
});

test("any adapter config gives tables or a WeightlabError", async () => {
  const pattern = fc.string({ unit: fc.constantFrom(..."()[]{}|*+?\\.^$,12q_"), maxLength: 24 });
  const patterns = fc.oneof(fc.dictionary(pattern, fc.constantFrom(2, 4), { maxKeys: 2 }), fc.jsonValue());
  const config = fc.record(
    {
      r: fc.oneof({ arbitrary: fc.constant(2), weight: 9 }, fc.jsonValue()),
      lora_alpha: fc.oneof({ arbitrary: fc.double(), weight: 9 }, fc.jsonValue()),
      use_rslora: fc.oneof({ arbitrary: fc.boolean(), weight: 9 }, fc.jsonValue()),
      rank_pattern: patterns,
      alpha_pattern: patterns,
    },
    { requiredKeys: ["r"] },
  );
  const property = fc.asyncProperty(config, async (json) => {
    await runWithConfig(json).catch((error) => assert.ok(error instanceof WeightlabError, error));
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

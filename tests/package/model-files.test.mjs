import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { run, WeightlabError } from "weightlab";
import {
  createFactors,
  encodeGguf,
  encodeSafetensors,
  encodeSafetensorsHeader,
  expandModelFiles,
} from "../support/model-files.mjs";

const tensors = {
  "blk.0.a": { shape: [3, 64], dtype: "BF16" },
  "blk.0.b": { shape: [2, 32], dtype: "F16" },
  "blk.0.c": { shape: [1, 256] },
  ids: { shape: [2, 32], dtype: "I32" },
};
const runFiles = async (files, tables) => (await run("weights", {}, { files, tables })).tables;
const runBytes = (bytes, name = "model") => runFiles({ [name]: new Blob([bytes]) });

test("GGUF 2 and 3 give the same tables as safetensors, whatever the file's name and the header's length", async () => {
  const expected = await runBytes(encodeSafetensors(tensors));
  assert.deepEqual(expected.tensors[0], {
    tensor: "blk.0.a",
    shape: [3, 64],
    dtype: "bf16",
    parameters: 192,
    bytes: 384,
  });
  assert.deepEqual(await runBytes(encodeGguf(tensors, { version: 2 }), "model.bin"), expected);
  assert.deepEqual(await runBytes(encodeGguf(tensors, { tokenCount: 60_000 }), "model.gguf"), expected);
});

test("quantized GGUF tensors are listed with their own format and bytes, and are not measured", async () => {
  const quantized = {
    a: { shape: [2, 512], dtype: "Q4_K", byteLength: 576 },
    b: { shape: [1, 256], dtype: "IQ2_XS", byteLength: 74 },
  };
  const tables = await runFiles({ "m.gguf": new Blob([encodeGguf(quantized)]) }, ["tensors", "errors", "skipped"]);
  assert.deepEqual(
    tables.tensors.map(({ dtype, bytes }) => [dtype, bytes]),
    [
      ["q4_k", 576],
      ["iq2_xs", 74],
    ],
  );
  assert.deepEqual(
    [tables.errors, tables.skipped.map(({ reason }) => reason)],
    [[], ["alreadyQuantized", "alreadyQuantized"]],
  );
});

test("a directory's other files are ignored, and an index selects its shards", async () => {
  const files = expandModelFiles({
    "model-1.safetensors": { safetensors: { a: { shape: [1] } } },
    "model-2.safetensors": { safetensors: { b: { shape: [1] } } },
    "consolidated.safetensors": { safetensors: { copy: { shape: [1] } } },
    "model.safetensors.index.json": { json: { weight_map: { a: "model-1.safetensors", b: "model-2.safetensors" } } },
    "._model-1.safetensors": { text: "\0\x05\x16\x07" },
    "optimizer.pt": { text: "PK\x03\x04" },
    "tokenizer.model": { text: "version https://git-lfs" },
  });
  assert.deepEqual(
    (await runFiles(files)).tensors.map(({ tensor }) => tensor),
    ["a", "b"],
  );
});

test("an adapter's config may have a byte-order mark, be UTF-16, or be a repeated download", async () => {
  const adapter = new Blob([encodeSafetensors(createFactors("m", [4, 2, 4]))]);
  const text = '\ufeff{\r\n"r": 2, "lora_alpha": 6, "rank_pattern": null}';
  for (const [name, encoding] of [
    ["adapter_config.json", "utf8"],
    ["adapter_config (1).json", "utf16le"],
  ]) {
    const files = { "adapter_model (1).safetensors": adapter, [name]: new Blob([Buffer.from(text, encoding)]) };
    assert.equal((await runFiles(files, ["modules"])).modules[0].scale, 3);
  }
});

test("invalid safetensors entries are rejected before any weight is read", async () => {
  const valid = { dtype: "F32", shape: [2], data_offsets: [0, 8] };
  for (const entry of [
    null,
    { ...valid, data_offsets: [4, 12] },
    { ...valid, data_offsets: [16, 8] },
    { ...valid, data_offsets: [8, 20] },
    { ...valid, data_offsets: [8.5, 16.5] },
    { ...valid, shape: [-1, -2], data_offsets: [8, 16] },
    { ...valid, shape: [2 ** 40, 2 ** 40], data_offsets: [8, 16] },
    { ...valid, dtype: "\x1b[31m", data_offsets: [8, 16] },
  ]) {
    const bytes = Buffer.concat([encodeSafetensorsHeader({ valid, entry }), Buffer.alloc(32)]);
    await assert.rejects(
      runBytes(bytes),
      ({ problem }) => problem.code === "invalidModelFile" && problem.path.startsWith("entry"),
    );
  }
});

for (const [format, bytes] of Object.entries({ safetensors: encodeSafetensors(tensors), GGUF: encodeGguf(tensors) })) {
  test(`a ${format} file that is cut anywhere after its signature is reported as truncated`, async () => {
    for (let length = 9; length < bytes.length; length += length < 400 ? 1 : 97)
      await assert.rejects(
        runBytes(bytes.subarray(0, length)),
        ({ problem }) => problem.code === "truncatedModelFile" && problem.found === length,
      );
  });

  test(`a ${format} header with random damage gives tables or a WeightlabError`, async () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 8, 9, 255, ...Buffer.from('0129-e"[]')));
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(360), byte), { minLength: 1, maxLength: 3 }),
      async (edits) => {
        const damaged = Buffer.from(bytes);
        for (const [offset, value] of edits) damaged[offset] = value;
        await runBytes(damaged).catch((error) => assert.ok(error instanceof WeightlabError, error));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });
}

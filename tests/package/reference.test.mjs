import assert from "node:assert/strict";
import { test } from "node:test";
import { quantize, run } from "weightlab";
import { assertClose, readJsonFixture } from "../support/test-data.mjs";

for (const { lab, settings, tables } of ["adaptation.json", "quantization.json", "more-cases.json"].flatMap(
  readJsonFixture,
)) {
  test(`${lab} ${JSON.stringify(settings)} matches the lesson's Python`, async () => {
    assertClose((await run(lab, settings, { tables: Object.keys(tables) })).tables, tables);
  });
}

for (const { settings, tables } of readJsonFixture("peft.json")) {
  test(`${JSON.stringify(settings)} matches PyTorch with PEFT`, async () => {
    assertClose((await run("adaptation", settings, { tables: Object.keys(tables) })).tables, tables);
  });
}

for (const format of ["q8_0", "q4_0", "q4_1", "nf4"]) {
  test(`${format} matches its reference implementation`, async () => {
    for (const { name, input, dequantized } of readJsonFixture(`quantizers/${format}.json`).cases) {
      const normalizeZeros = (values) => Array.from(values, (value) => value + 0);
      assert.deepEqual(
        normalizeZeros(await quantize(format, Float32Array.from(input))),
        normalizeZeros(dequantized),
        name,
      );
    }
  });
}

for (const format of ["q2_k", "q3_k", "q4_k", "q5_k", "q6_k"]) {
  test(`${format} is at most 1% above ggml's error, and gives the same error as the native build`, async () => {
    const { cases } = readJsonFixture("quantizers/k-quants.json");
    for (const { name, integers, exponent, ggmlErrors, recordedErrors } of cases) {
      const values = integers.map((integer) => integer * 2 ** exponent);
      const restored = await quantize(format, values);
      const error = Math.hypot(...values.map((value, i) => restored[i] - value)) / Math.hypot(...values);
      assert.ok(error <= 1.01 * ggmlErrors[format], `${name}: ${error}`);
      assert.ok(Math.abs(error - recordedErrors[format]) <= 1e-12 * error, `${name}: ${error}`);
    }
  });

  test(`the block inspector shows one grid for each sub-block of ${format}`, async () => {
    const settings = { quantizers: [format], ranks: [1], blockQuantizer: format, blockPage: 2 };
    const { tables } = await run("compression", settings, { tables: ["blocks"] });
    const grids = tables.blocks.filter(({ scheme }) => scheme === "smallBlocks");
    const subBlockSize = ["q4_k", "q5_k"].includes(format) ? 32 : 16;
    assert.deepEqual(
      grids.map(({ start }) => start),
      Array.from({ length: 128 / subBlockSize }, (_, i) => 128 + i * subBlockSize),
    );
    for (const { restored, levels } of grids) assert.ok(restored.every((value) => levels.includes(value)));
  });
}

test("1,000 runs give the lesson's divergence counts and means", async () => {
  const { tables } = await run("adaptation", { runs: 1000 }, { tables: ["summary", "comparison", "claims"] });
  const adapted = tables.summary.slice(1);
  assert.deepEqual(
    adapted.map((row) => row.diverged),
    [0, 0, 72, 23, 6, 2],
  );
  // The tolerance allows for a few chaotic runs that depend on the last bit of exp().
  for (const [i, mean] of [0.9938, 0.7258, 0.6958, 0.932, 0.9886, 0.9944].entries()) {
    assert.ok(Math.abs(adapted[i].fieldMean - mean) < 3e-4, `row ${i}: ${adapted[i].fieldMean}`);
  }
  const [{ pairs, mean, high }] = tables.comparison;
  assert.deepEqual([pairs, mean.toFixed(4), (high - mean).toFixed(4)], [992, "0.0057", "0.0046"]);
  assert.deepEqual(
    tables.claims.map((row) => row.verdict),
    ["fails", "holds", "holds", "holds", "holds", "undecided"],
  );
});

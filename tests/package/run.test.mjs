import assert from "node:assert/strict";
import { test } from "node:test";
import { quantize, run, runSeeds } from "weightlab";
import { invalidCalls } from "../support/invalid-calls.mjs";

test("a result has every setting and the standard tables", async () => {
  const { lab, settings, tables } = await run("adaptation", { seed: 7, ranks: [1, 8] });
  assert.equal(lab, "adaptation");
  assert.deepEqual([settings.dataSeed, settings.width, settings.ranks], [7, 12, [1, 8]]);
  assert.deepEqual(Object.keys(tables), ["model", "base", "methods", "storage", "scale", "summary"]);
  assert.deepEqual(await run(lab, settings), { lab, settings, tables });
  assert.deepEqual(Object.keys((await run("compression", { runs: 1 })).tables), ["tradeoff"]);
});

test("an explicit setting is applied or rejected, never replaced", async () => {
  await assert.rejects(
    run("adaptation", { ranks: [1, 8], compareA: "lora4" }),
    /compareA must be one of .*lora8; got "lora4"/,
  );
  const { settings, tables } = await run("adaptation", { ranks: [1, 8] }, { tables: ["series"] });
  assert.deepEqual([settings.compareA, settings.compareB], ["lora8", "lora1"]);
  assert.deepEqual(tables.series.at(-1), { series: "lora8", method: "lora", rank: 8 });
  const data = "text,label,split\na,x,train\nb,y,train\na,x,test\n";
  await assert.rejects(run("compression", { testShare: 0.5 }, { data }), /testShare cannot be used.*split column/);
});

test("invalid settings and options are rejected with their names and allowed values", async () => {
  for (const [lab, settings, message] of invalidCalls) await assert.rejects(run(lab, settings), message);
  await assert.rejects(run("adaptation", {}, { tables: ["levels"] }), /no table "levels".*methods/);
  await assert.rejects(run("adaptation", {}, { workers: 0 }), /workers must be/);
  await assert.rejects(run("adaptation", {}, { worker: 1 }), /no option "worker"/);
  await assert.rejects(run("adaptation", { seed: -1 }, { lang: "tr" }), /bir tam sayı olmalı/);
  await assert.rejects(run("adaptation", {}, { signal: new AbortController() }), /signal must be of type AbortSignal/);
  await assert.rejects(run("adaptation", new Map()), /settings must be of type object/);
  await assert.rejects(runSeeds("adaptation", [1, undefined]), /seed must be/);
  await assert.rejects(run("quantization", {}, { data: "text,label" }), /takes no data/);
});

test("a sentence is normalized, and has no prediction without a known token", async () => {
  const classifySentence = async (lab, sentence) =>
    (await run(lab, { sentence }, { tables: ["pieces", "sentence"] })).tables;
  const getKnownTokens = ({ pieces }) => pieces.filter((row) => row.known).map((row) => row.piece);
  assert.deepEqual(getKnownTokens(await classifySentence("adaptation", "Sayaç ARIZASI!")), ["sayac", "ariza", "si"]);
  assert.deepEqual(getKnownTokens(await classifySentence("quantization", "Sayaç ARIZASI!")), ["ariza", "si"]);
  assert.deepEqual((await classifySentence("adaptation", "hello")).sentence, []);
});

test("runSeeds() gives each seed the result of a separate run()", async () => {
  const seeds = [20231101042, 5, 5, 0];
  for (const [i, result] of (await runSeeds("adaptation", seeds, { ranks: [2] }, { workers: 2 })).entries()) {
    assert.deepEqual(result, await run("adaptation", { seed: seeds[i], ranks: [2] }, { tables: ["methods"] }));
  }
});

test("quantizing a large array equals quantizing its blocks separately", async () => {
  const values = Float32Array.from({ length: 100_003 }, (_, i) => Math.sin(i) * (1 + i / 1000));
  for (const [format, groupSize, startIndex] of [
    ["q4_1", 0, 99_968],
    ["q4_k", 0, 99_840],
    ["int3", 7, 32_760],
    ["int5", 40_000, 80_000],
  ]) {
    const quantized = await quantize(format, values, { groupSize });
    assert.deepEqual(quantized.slice(startIndex), await quantize(format, values.subarray(startIndex), { groupSize }));
  }
  assert.equal(new Set(await quantize("int2", values)).size, 3);
  await assert.rejects(quantize("q8_0", values.with(70_000, Number.NaN)), /index 70000 /);
});

test("quantize() does not modify its input, and rejects invalid arguments with the cause", async () => {
  const values = Float32Array.of(8, 3, 1, 0.75);
  assert.deepEqual(await quantize("int2", values, { groupSize: 2 }), Float32Array.of(8, 0, 1, 1));
  assert.deepEqual(values, Float32Array.of(8, 3, 1, 0.75));
  assert.deepEqual(await quantize("q4_0", new Float32Array()), new Float32Array());
  await assert.rejects(quantize("nf4", [1, Number.NaN]), /index 1 is NaN or infinite/);
  await assert.rejects(quantize("f16", [70000]), /too large for f16/);
  await assert.rejects(quantize("int4", values, 2), /options must be of type object/);
  await assert.rejects(quantize("q5", values), /format must be one of/);
  await assert.rejects(quantize("int4", values, { groupSize: 1.5 }), /groupSize must be/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";

const getTables = async (settings, tables) => (await run("adaptation", settings, { tables })).tables;

test("each row of `rates` has the accuracies that the lab gives at that learning rate", async () => {
  const settings = { seed: 11, firstRun: 3, vary: "all" };
  const { rates } = await getTables({ ...settings, rateFactor: 0.5 }, ["rates"]);
  assert.deepEqual(
    rates.map(({ learningRate }) => learningRate),
    [0.08, 0.08, 0.04],
  );
  for (const { method, learningRate, field } of rates) {
    const { methods } = await getTables({ ...settings, ranks: [1], runs: 20, adaptRate: learningRate }, ["methods"]);
    assert.deepEqual(field, methods.find((row) => row.method === method).field);
  }
});

test("`merged` is W + (alpha / r) BA of the live tensors, at every epoch", async () => {
  for (const layers of [["lookup", "body"], ["body"]]) {
    const [rank, alpha, width] = [3, 1.5, 12];
    const { merged, tensors } = await getTables({ liveRank: rank, alpha, adapterLayers: layers }, [
      "merged",
      "tensors",
    ]);
    const [weights, loraA, loraB] = tensors.filter(({ layer }) => layer === layers[0]);
    for (const [frame, row] of merged.entries()) {
      for (const [cell, actual] of row.mergedWeights.entries()) {
        const [input, output] = [row.firstInput + Math.floor(cell / width), cell % width];
        let product = 0;
        for (let i = 0; i < rank; i++)
          product +=
            loraA.values[(frame * loraA.rows + input) * rank + i] * loraB.values[(frame * rank + i) * width + output];
        assert.ok(Math.abs(weights.start[input * width + output] + (alpha / rank) * product - actual) < 1e-9);
      }
      assert.equal(row.mergedWeight, row.mergedWeights[row.cellIndex]);
      assert.equal(row.effectiveAlpha, alpha);
    }
    assert.equal(merged[0].changedCells, 0);
  }
});

test("`matrixCounts` counts a real matrix as the sizing lab does", async () => {
  for (const model of ["llama-3.1-8b", "qwen3-0.6b", "gemma-3-1b", "phi-3-mini"]) {
    const { matrixCounts } = await getTables({ realModel: model, liveRank: 8 }, ["matrixCounts"]);
    const { tables } = await run("sizing", { model, rank: 8, targets: ["o"] }, { tables: ["projections"] });
    const { outputs, inputs, weights, adapter } = tables.projections.find(({ targeted }) => targeted);
    const { outputSize, inputSize, full, lora } = matrixCounts[1];
    assert.deepEqual([outputSize, inputSize, full, lora], [outputs, inputs, weights, adapter]);
  }
});

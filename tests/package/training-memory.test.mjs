import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";
import { findSetting } from "#wasm/schema";

async function computeRows(model, settings, options) {
  const { tables } = await run("compression", { runs: 1, ...settings }, { tables: ["trainingMemory"], ...options });
  return tables.trainingMemory.filter((row) => row.model === model);
}

test("the network holds f32 weights and gradients for what it trains, and no optimizer state", async () => {
  const rows = await computeRows("thisNetwork", { ranks: [2, 1] });
  // Rank 2 trains 480 weights. The frozen matrices have 2088 and 144, which are 33 and 3 blocks of nf4.
  assert.deepEqual(
    rows.map((row) => [row.method, row.frozenWeights, row.trainedWeights, row.gradients, row.optimizer, row.total]),
    [
      ["full", 0, 4 * 2292, 4 * 2292, 0, 8 * 2292],
      ["lora", 4 * 2232, 4 * 480, 4 * 480, 0, 4 * 2232 + 8 * 480],
      ["qlora", 2232 / 2 + 4 * 36, 4 * 480, 4 * 480, 0, 2232 / 2 + 4 * 36 + 8 * 480],
    ],
  );
});

test("an accuracy is that of the trade-off table, or null if its format was not run", async () => {
  const settings = { runs: 1, quantizers: ["nf4"], ranks: [3] };
  const { tradeoff } = (await run("compression", settings)).tables;
  const accuracies = (await computeRows("thisNetwork", settings)).map(({ fieldMean }) => fieldMean);
  assert.deepEqual(accuracies, [null, null, tradeoff.at(-1).field[0]]);
});

test("every real model's rows agree with the sizing lab", async () => {
  for (const realModel of findSetting("compression", "realModel").choices) {
    const rows = await computeRows("realModel", { realModel, quantizers: ["f32"], ranks: [1], adaptEpochs: 0 });
    const { training } = (await run("sizing", { model: realModel })).tables;
    assert.deepEqual(
      rows.map((row) => [row.method, row.frozenWeights + row.trainedWeights, row.gradients, row.optimizer]),
      training.map((row) => [row.method, row.weights, row.gradients, row.optimizer]),
    );
  }
});

test("a dataset with one domain has no rows for the network, because nothing is fine-tuned", async () => {
  const data = ["text,label", ...Array.from({ length: 40 }, (_, i) => `w${i % 2} x${i},label${i % 2}`)].join("\n");
  assert.deepEqual(await computeRows("thisNetwork", { quantizers: ["f32"] }, { data }), []);
});

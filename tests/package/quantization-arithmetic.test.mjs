import assert from "node:assert/strict";
import { test } from "node:test";
import { quantize, run } from "weightlab";

const computeTables = async (settings, ...tables) => (await run("quantization", settings, { tables })).tables;
const getSchemeValues = (blocks, scheme, column) =>
  blocks.filter((block) => block.scheme === scheme).flatMap((block) => block[column]);

test("the lesson's weight of “endek” has the code 5 at 4 bits, and is restored as the lesson prints it", async () => {
  const [{ label, weight, scale, quotient, code, restored, error }] = (await computeTables({}, "rounding")).rounding;
  assert.deepEqual([label, code], ["sayac", 5]);
  // The lesson prints 0.7095 for this weight, after rounding it to 16 bits.
  assert.deepEqual(
    [weight, scale, quotient, restored, error].map((value) => value.toFixed(4)),
    ["0.7096", "0.1333", "5.3216", "0.6667", "-0.0429"],
  );
});

test("8 billion weights of 4 bits take 4 GB, and a budget of exactly that size holds them", async () => {
  const computeFootprint = async (budget) =>
    (await computeTables({ parameters: 8e9, budget }, "footprint")).footprint[0];
  const { weightGigabytes, unquantizedGigabytes, budgetPerWeight, fits } = await computeFootprint(32e9);
  assert.deepEqual([weightGigabytes, unquantizedGigabytes, budgetPerWeight, fits], [4, 16, 4, true]);
  assert.equal((await computeFootprint(32e9 - 1)).fits, false);
});

test("the blocks hold the pretrained embedding of the same seed, and are restored as quantize() restores them", async () => {
  const { blocks } = await computeTables({ seed: 7 }, "blocks");
  const weights = getSchemeValues(blocks, "smallBlocks", "weights");
  const { tables } = await run("compression", { seed: 7, runs: 1, quantizers: ["f32"] }, { tables: ["blocks"] });
  assert.deepEqual(weights, getSchemeValues(tables.blocks, "wholeMatrix", "weights").slice(0, 96));
  assert.deepEqual(getSchemeValues(blocks, "smallBlocks", "restored"), [
    ...(await quantize("int4", weights, { groupSize: 32 })),
  ]);
});

test("for many seeds, an outlier multiplies the tensor's scale and changes no block but its own", async () => {
  for (let seed = 0; seed < 100; seed++) {
    const clean = await computeTables({ seed }, "blocks", "blockScales");
    const { blocks, blockScales } = await computeTables({ seed, outlier: 10 }, "blocks", "blockScales");
    const [perTensor, perBlock] = blockScales;
    assert.ok(Math.abs(perTensor.scale / clean.blockScales[0].scale - 10) < 0.02, `seed ${seed}`);
    for (const { scale, maxAbs, maxCode } of blockScales) assert.ok(Math.abs((scale * maxCode) / maxAbs - 1) < 1e-3);
    assert.deepEqual([blocks[1], blocks[3]], [clean.blocks[1], clean.blocks[3]]);
    assert.ok(perTensor.zeroed > 0.9 && perBlock.zeroed < 0.3, `seed ${seed}`);
  }
});

test("for many seeds, smaller blocks have less error, and nf4 has less than evenly spaced levels", async () => {
  for (let seed = 0; seed < 100; seed++) {
    const { blockSizes, formatLevels } = await computeTables({ seed }, "blockSizes", "formatLevels");
    const errors = blockSizes.filter(({ blockSize }) => blockSize <= 64).map(({ relativeError }) => relativeError);
    assert.deepEqual(
      errors,
      errors.toSorted((a, b) => a - b),
      `seed ${seed}`,
    );
    assert.ok(formatLevels[0].relativeError < formatLevels[1].relativeError, `seed ${seed}`);
  }
});

test("blocks of 32 cost 4.5 bits a weight, and any other block size gets a row", async () => {
  const { blockSizes } = await computeTables({ blockSize: 20, parameters: 8e9 }, "blockSizes");
  assert.deepEqual(
    blockSizes.slice(4, 6).map((row) => [row.blockSize, row.bitsPerWeight, row.weightGigabytes]),
    [
      [20, 4.8, 4.8],
      [32, 4.5, 4.5],
    ],
  );
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";

const liveTables = ["methods", "frames", "tensors", "live", "pathway"];
const sumValues = (values) => values.reduce((total, value) => total + value, 0);

/** Two domains with disjoint tokens for each of 20 labels, sorted by label as real datasets often are. */
const data = [
  "text,label,domain",
  ...Array.from({ length: 1200 }, (_, i) => {
    const [label, domain] = [Math.floor(i / 60), i % 2 ? "base" : "target"];
    return `${domain[0]}${label}a ${domain[0]}${label}b${i % 3} w${i % 397},label${label},${domain}`;
  }),
].join("\n");

test("the live network's last frame matches its row of the methods table, under any settings", async () => {
  const customSettings = { alpha: 3, adapterLayers: ["body"], head: "kept", replay: 20, adaptEpochs: 120 };
  for (const [overrides, options] of [
    [{}],
    [customSettings],
    [{ ...customSettings, adaptEpochs: 4, pretrainEpochs: 4 }, { data }],
  ]) {
    for (const liveMethod of ["none", "full", "frozen", "lora"]) {
      const settings = { ...overrides, runs: 1, ranks: [3], liveRank: 3, liveMethod };
      const { tables } = await run("adaptation", settings, { ...options, tables: liveTables });
      const row = tables.methods.find(({ method }) => method === liveMethod);
      const lastFrame = tables.frames.at(-1);
      assert.deepEqual(
        [lastFrame.field, lastFrame.general, tables.live[0].updated],
        [...row.field, ...row.general, row.updated],
      );
      assert.ok(tables.frames.length <= 51);
      assert.equal(sumValues(tables.tensors.map(({ trains, count }) => (trains ? count : 0))), row.updated);
      for (const { trains, start, values, shownRows, shownColumns } of tables.tensors) {
        assert.equal(start.length, shownRows * shownColumns);
        assert.equal(values.length, trains ? start.length * tables.frames.length : 0);
      }
      const [base, first] = tables.pathway;
      assert.deepEqual(first.scores, base.scores);
      const adapterOff = tables.pathway.find(({ stage }) => stage === "switchedOff");
      assert.deepEqual(adapterOff?.scores, ["frozen", "lora"].includes(liveMethod) ? base.scores : undefined);
      const [{ labels, label }] = tables.live;
      assert.ok(labels.length <= 12 && labels.includes(label) && labels.includes(tables.pathway.at(-1).answer));
    }
  }
});

test("LoRA B starts at zero, the loss decreases, and a diverged run has no prediction", async () => {
  const { tables } = await run("adaptation", { sentence: "sayaç qqqq" }, { tables: liveTables });
  assert.ok(tables.tensors.every(({ part, start }) => (part === "up") === start.every((value) => value === 0)));
  assert.ok(tables.frames.at(-1).loss < tables.frames[0].loss / 5);
  const [{ known, places, label }] = tables.live;
  assert.deepEqual([known, places[1], label], [[1, 0], null, undefined]);

  const divergedTables = (await run("adaptation", { adaptRate: 5 }, { tables: liveTables })).tables;
  assert.deepEqual([divergedTables.frames.at(-1).diverged, divergedTables.pathway.at(-2).answer], [true, undefined]);
  assert.equal(divergedTables.pathway.at(-1).answer, divergedTables.pathway[0].answer);
});

test("liveRecord wraps around, starting with the field domain", async () => {
  const getLiveRow = async (liveRecord) =>
    (await run("adaptation", { liveRecord }, { tables: ["live"] })).tables.live[0];
  const first = await getLiveRow(0);
  assert.deepEqual([first.domain, (await getLiveRow(first.records - 1)).domain], ["field", "general"]);
  assert.deepEqual(await getLiveRow(first.records), first);
  assert.equal(first.pieces.join(""), first.text.replaceAll(" ", ""));
});

test("the truncation error equals the sum of the squared discarded singular values", async () => {
  const { tables } = await run("adaptation", { cutRank: 3 }, { tables: ["spectrum", "cutChange"] });
  for (const { layer, whole, cut, share } of tables.cutChange) {
    const squares = tables.spectrum.flatMap((row) => (row.layer === layer ? [row.value ** 2] : []));
    assert.ok(Math.abs(sumValues(whole.map((value, i) => (value - cut[i]) ** 2)) - sumValues(squares.slice(3))) < 1e-9);
    assert.ok(Math.abs(share - sumValues(squares.slice(0, 3)) / sumValues(squares)) < 1e-9);
  }
});

test("storage and bytes count only trainable weights", async () => {
  const overrides = { runs: 1, ranks: [2], head: "kept", adapterLayers: ["body"], adaptEpochs: 1 };
  const { storage } = (await run("adaptation", overrides)).tables;
  const storedWeightCounts = [60 + 8 * 2232, 2292 + 8 * 60, 2292 + 8 * 48];
  assert.deepEqual(
    storage.map(({ total }) => total),
    storedWeightCounts,
  );
  const { tradeoff } = (await run("compression", { ...overrides, quantizers: ["f32"] })).tables;
  assert.deepEqual(
    tradeoff.slice(1).map(({ bytes }) => bytes / 4),
    storedWeightCounts,
  );
});

test("replay on a dataset sorted by label samples all labels", async () => {
  const getGeneralAccuracy = async (replay) => {
    const settings = { replay, runs: 1, ranks: [1], width: 24, pretrainEpochs: 20, adaptEpochs: 20, adaptRate: 0.3 };
    return (await run("adaptation", settings, { data })).tables.methods[2].general[0];
  };
  // The first 120 general rows contain only a quarter of the labels.
  assert.ok((await getGeneralAccuracy(0)) < 0.25);
  assert.ok((await getGeneralAccuracy(120)) > 0.6);
});

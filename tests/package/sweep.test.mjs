import assert from "node:assert/strict";
import { test } from "node:test";
import { run, runSeeds } from "weightlab";
import { Computation, createPlan, getRuntime } from "#wasm/runtime";
import { findSetting, parseSetting } from "#wasm/schema";

const columns = ["series", "measure", "finished", "diverged", "mean", "low", "high", "varied"];
const data = [
  "text,label,domain",
  ...Array.from({ length: 240 }, (_, i) => `w${i % 7} x${i % 31} y${i},l${i % 3},${i % 2 ? "base" : "target"}`),
].join("\n");
const fastSettings = { runs: 2, ranks: [2], pretrainEpochs: 3, adaptEpochs: 2 };

async function assertMatchesSeparateRuns(lab, baseSettings, sweep, sweepValues, options = {}) {
  const expected = [];
  for (const value of sweepValues) {
    const settings = { ...baseSettings, [sweep]: findSetting(lab, sweep).maxItems ? [value] : value };
    const { distribution } = (await run(lab, settings, { ...options, tables: ["distribution"] })).tables;
    expected.push(
      ...distribution.map((row) => ({ value, ...Object.fromEntries(columns.map((name) => [name, row[name]])) })),
    );
  }
  const { tables } = await run(lab, { ...baseSettings, sweep, sweepValues }, { ...options, tables: ["sweep"] });
  assert.deepEqual(tables.sweep, expected, sweep);
}

test("a sweep of any setting gives the rows of separate runs", async () => {
  for (const [lab, baseSettings, options] of [
    ["adaptation", fastSettings],
    ["adaptation", { ...fastSettings, width: 8 }, { data }],
    ["compression", { ...fastSettings, quantizers: ["int2", "q4_0"] }],
    ["quantization", { runs: 3 }],
  ]) {
    const unmetRequirement = options ? "lessonCorpus" : "customDataset";
    for (const name of findSetting(lab, "sweep").choices.filter(Boolean)) {
      const { type, requirement } = findSetting(lab, name);
      if (requirement === unmetRequirement || (requirement === "seededSplit" && !options)) continue;
      await assertMatchesSeparateRuns(lab, baseSettings, name, type === "real" ? [0.1, 0.4] : [3, 5], options);
    }
  }
  await assertMatchesSeparateRuns("adaptation", { runs: 12, ranks: [1] }, "adaptRate", [0.04, 0.16], { workers: 2 });
});

test("a sweep is added to the standard tables, and an invalid sweep is rejected", async () => {
  assert.ok((await run("quantization", { sweep: "bits", sweepValues: [3] })).tables.sweep.length > 0);
  const assertRejected = (settings, message) => assert.rejects(run("adaptation", settings), message);
  await assertRejected({ sweep: "adaptRate" }, /needs both sweep and sweepValues/);
  await assertRejected({ sweepValues: [1] }, /needs both/);
  await assertRejected({ sweep: "head", sweepValues: [1] }, /sweep must be one of seed, .*adaptRate/);
  await assertRejected(
    { sweep: "ranks", sweepValues: [1, 2.5] },
    /holds 2.5, but ranks must be a whole number from 1 to 512/,
  );
  await assertRejected({ sweep: "testShare", sweepValues: [0.5] }, /only to your own data/);
  await assertRejected(
    { sweep: "seed", sweepValues: [...Array(11).keys()], runs: 1e4 },
    /110,000 runs .* limit is 100,000/,
  );
  await assert.rejects(runSeeds("adaptation", [1], { sweep: "width", sweepValues: [3] }), /cannot have a sweep/);
});

test("a sweep progresses at all values together, and resumes after cancellation", async () => {
  const runtime = await getRuntime();
  const plan = createPlan(runtime.core, "adaptation", { runs: 60, sweep: "replay", sweepValues: [0, 6, 12] });
  const cancelled = new Computation(runtime, plan, ["sweep"]);
  const controller = new AbortController();
  await assert.rejects(
    cancelled.runToCompletion({
      workers: 1,
      signal: controller.signal,
      onProgress: ({ done }) => done > 0 && controller.abort(),
    }),
  );
  const { sweep } = cancelled.getSnapshot().tables;
  assert.ok(
    cancelled.finishedRuns < 60 && sweep.every((row) => row.finished + row.diverged === cancelled.finishedRuns),
  );
  assert.deepEqual([...new Set(sweep.map(({ value }) => value))], [0, 6, 12]);

  const progressEvents = [];
  const resumed = await new Computation(runtime, plan, ["sweep"], cancelled).runToCompletion({
    onProgress: (progress) => progressEvents.push(progress),
  });
  assert.deepEqual(
    [progressEvents[0].done >= 3 * cancelled.finishedRuns, progressEvents.at(-1)],
    [true, { done: 180, total: 180, fraction: 1 }],
  );
  assert.deepEqual(resumed.tables, (await run("adaptation", plan.rawSettings, { tables: ["sweep"] })).tables);

  await new Computation(runtime, plan, ["base"]).runToCompletion({
    onProgress: ({ total }) => assert.equal(total, 60),
  });
});

test("the model cache never changes a result", async () => {
  const runtime = await getRuntime();
  const overridesList = [
    {},
    { ranks: [2, 5] },
    { alpha: 1 },
    { head: "kept" },
    { adapterLayers: ["body"] },
    { adapterLayers: ["lookup"] },
    { recipe: "steady" },
    { vary: "all" },
    { replay: 9 },
    {},
  ];
  const jobs = overridesList.flatMap((overrides) => [
    ["adaptation", { ...fastSettings, ...overrides }, ["methods", "changes", "truncation"]],
    ["compression", { ...fastSettings, quantizers: ["f32", "int3"], ...overrides }, ["tradeoff", "blocks"]],
    ["adaptation", { ...fastSettings, ...overrides }, ["curves", "frames"]],
  ]);
  const cachedTables = [];
  for (const [lab, baseSettings, tables] of jobs) {
    const computation = new Computation(runtime, createPlan(runtime.core, lab, baseSettings), tables);
    cachedTables.push((await computation.runToCompletion({ workers: 1, cachesModels: true })).tables);
  }
  for (const [i, [lab, baseSettings, tables]] of jobs.entries())
    assert.deepEqual(cachedTables[i], (await run(lab, baseSettings, { tables })).tables);
});

test("a list of rates accepts either decimal mark", () => {
  const parseList = (text) => parseSetting(findSetting("adaptation", "sweepValues"), text);
  for (const text of ["0.04,0.5", "0.04, 0.5", "0,04; 0,5", "0,04 0,5", "0,04, 0,5"])
    assert.deepEqual(parseList(text), [0.04, 0.5]);
  assert.deepEqual([parseList("0,12,48"), parseList("0,12"), parseList("0,04")], [[0, 12, 48], [0, 12], [0.04]]);
});

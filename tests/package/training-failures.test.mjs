import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { run } from "weightlab";
import { computeReport } from "#wasm/api";

const failureIds = ["someDiverged", "someCollapsed", "blewUp", "collapsed", "sweepFailures"];

async function listFindings(settings, table, lab = "adaptation") {
  const { findings } = await computeReport(lab, settings, { tables: [table] });
  return findings.filter(({ id }) => failureIds.includes(id) || id.startsWith("lower"));
}

const listIds = async (...args) => (await listFindings(...args)).map(({ id }) => id);

test("rank 8 with alpha 16 is blamed on alpha, and no run fails with an alpha equal to the rank", async () => {
  const settings = { ranks: [8], runs: 20 };
  const findings = await listFindings({ ...settings, alpha: 16 }, "summary");
  const advice = findings.filter(({ id }) => id.startsWith("lower"));
  assert.equal(findings[0].count, 15);
  assert.deepEqual(
    advice.map(({ id, reference, value }) => [id, reference, value]),
    [["lowerAlpha", 16, 8]],
  );
  assert.deepEqual(await listIds({ liveRank: 8, alpha: 16 }, "frames"), ["collapsed", "lowerAlpha"]);
  assert.deepEqual(await listIds({ ...settings, alpha: 8 }, "summary"), []);
});

test("replay 48 collapses the live model, and no run fails at the suggested learning rate", async () => {
  const findings = await listFindings({ replay: 48 }, "frames");
  assert.deepEqual(
    findings.map(({ id }) => id),
    ["collapsed", "lowerRate", "lowerReplay"],
  );
  const settings = { replay: 48, ranks: [1, 2], runs: 20 };
  assert.ok((await listIds(settings, "summary")).includes("someCollapsed"));
  assert.deepEqual(await listIds({ ...settings, adaptRate: findings[1].value }, "summary"), []);
});

test("the lesson's runs, forgetting and too little training are not failures", async () => {
  for (const settings of [{}, { liveMethod: "frozen" }, { adaptRate: 0.0001 }, { adaptEpochs: 0 }])
    for (const table of ["frames", "curves", "summary"]) assert.deepEqual(await listIds(settings, table), []);
});

test("sweeps and the compression lab name alpha too", async () => {
  const sweep = await listFindings({ ranks: [4], sweep: "alpha", sweepValues: [4, 32] }, "sweep");
  assert.deepEqual(
    sweep.map(({ id, value }) => [id, value]),
    [
      ["sweepFailures", 32],
      ["lowerAlpha", 4],
    ],
  );
  const settings = { ranks: [4], alpha: 32, quantizers: ["q8_0"] };
  assert.equal((await listIds(settings, "summary", "compression")).at(-1), "lowerAlpha");
});

test("the command writes the advice to stderr, and leaves it out of its tables", async () => {
  const args = "adaptation --ranks 8 --alpha 16 --runs 4 --tables methods --format json".split(" ");
  const { stdout, stderr } = spawnSync(process.execPath, ["wasm/lib/command.js", ...args], { encoding: "utf8" });
  assert.match(stderr, /trainings diverged.*Alpha \/ rank is 16 \/ 8/s);
  assert.deepEqual(
    JSON.parse(stdout),
    await run("adaptation", { ranks: [8], alpha: 16, runs: 4 }, { tables: ["methods"] }),
  );
});

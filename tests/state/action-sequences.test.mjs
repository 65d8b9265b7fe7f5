import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { run } from "weightlab";
import { getCatalog } from "#wasm/locales";
import { labNames } from "#wasm/schema";
import { parseLink, serializeLink } from "../../web/src/state/link.ts";
import { withSingleRun } from "../../web/src/state/settings.ts";
import { isAwaitingFile } from "../../web/src/state/state.ts";
import { closeStores, createFileSource, openStore } from "../support/store.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const files = [
  createFileSource("two.csv", toCsv(tickets.filter((_, i) => i % 4 === 0))),
  createFileSource(
    "one.csv",
    toCsv(
      tickets.slice(0, 50).map((row) => row.slice(0, 2)),
      { header: ["text", "label"] },
    ),
    "pasted",
  ),
  createFileSource("broken.csv", 'text,label\n"open'),
];
const fieldTexts = {
  seed: ["7", "2023-1042", "", "20231234514"],
  ranks: ["1,8", "2", "0", "3, "],
  bits: ["8,4", "99", "2"],
  runs: ["1", "7", "x"],
  width: ["4", "4.5", ""],
  rangeLow: ["3", "0,5"],
  rangeHigh: ["4", "-1"],
  budget: ["24G", "24Q"],
};
const settingChanges = [
  { compareA: "lora2" },
  { inspect: "lora4" },
  { gridBits: 2 },
  { quantizers: ["int3"] },
  { vary: "all", runs: 6 },
  { adaptSize: 9 },
  { sweep: "replay", sweepValues: [0, 3], measure: "general" },
];
const hashes = [
  "",
  "lab=quantization&seed=3&runs=8&run=5",
  "ranks=1&compareA=lora4&nope=1",
  "show=methods&controls=seed&seed=2",
  "v=2&lab=adaptation&se",
];

const toDispatchStep = (actionArbitrary) => actionArbitrary.map((action) => (store) => store.dispatch(action));
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: toDispatchStep(
      fc.constantFrom(
        ...Object.entries(fieldTexts).flatMap(([name, texts]) =>
          texts.map((text) => ({ type: "editField", name, text, marks: getCatalog("en") })),
        ),
      ),
    ),
  },
  toDispatchStep(
    fc.record({ type: fc.constantFrom("settleField", "blurField"), name: fc.constantFrom(...Object.keys(fieldTexts)) }),
  ),
  toDispatchStep(fc.constantFrom(...settingChanges).map((entries) => ({ type: "setSettings", settings: entries }))),
  toDispatchStep(
    fc.record({
      type: fc.constant("navigate"),
      lab: fc.constantFrom(...labNames),
      run: fc.constantFrom(undefined, undefined, 1, 5),
    }),
  ),
  toDispatchStep(
    fc.record({
      type: fc.constantFrom(
        "discardEdits",
        "resetSettings",
        "pin",
        "unpin",
        "clearFile",
        "acceptPendingFile",
        "openTruncatedLink",
      ),
    }),
  ),
  toDispatchStep(fc.constantFrom(...hashes).map((hash) => ({ type: "openLink", parsedLink: parseLink(hash) }))),
  toDispatchStep(
    fc
      .constantFrom(["seed", "abc"], ["seed", "4"], ["ranks", undefined], ["theme", "dark"], ["part", "inside"])
      .map((entry) => ({ type: "assignAttributes", attributes: new Map([entry]) })),
  ),
  toDispatchStep(fc.constant({ type: "selectSeries", series: { id: "lora1", method: "lora", rank: 1 } })),
  fc.constantFrom(...files).map((file) => (store) => store.loadFile(file)),
  fc.constantFrom(
    (store) => store.cancelComputation(),
    (store) => store.startComputation(),
  ),
);

/** An action, and whether to wait for its computation. Without the wait, the next action interrupts it. */
const scheduledStep = fc.tuple(step, fc.constantFrom(false, false, false, true));

async function assertReportMatchesLink(store) {
  const { currentReport: current } = store;
  if (!current) return;
  const { link, ignoredEntries, isTruncated } = parseLink(serializeLink(store.link));
  assert.deepEqual([ignoredEntries, isTruncated], [[], undefined]);
  const data = files.find(({ name }) => name === link.file?.name)?.contents;
  const expected = await run(link.lab, withSingleRun(link.rawSettings, link.run), {
    data,
    tables: Object.keys(current.tables).filter((id) => id !== "findings"),
  });
  const { findings, ...tables } = current.tables;
  assert.deepEqual({ lab: current.lab, settings: current.settings, tables }, expected);
}

const stepSequence = fc.array(step, { minLength: 4, maxLength: 20 });

/** Asserts `checkStore` after random action sequences. The store is inactive, so nothing is computed. */
async function assertInvariant(checkStore) {
  const property = fc.asyncProperty(stepSequence, async (steps) => {
    const store = await openStore();
    closeStores();
    for (const applyStep of steps) await applyStep(store);
    await store.waitUntilIdle();
    await checkStore(store);
  });
  await fc.assert(property, { seed: 20260218, numRuns: 80 });
}

test("after any action sequence, a reset gives the link of a fresh page, or of the selection as it opened", () =>
  assertInvariant((store) => {
    store.dispatch({ type: "resetSettings" });
    const { lab, settingsByLab, selectionSettings, run, fieldEdits } = store.state;
    // Where the cut is displayed, a reset aligns it with the rank.
    const { cutRank = 2, ...settings } = settingsByLab[lab];
    assert.deepEqual([settings, cutRank, run, fieldEdits], [selectionSettings, 2, undefined, {}]);
  }));

test("after any action sequence, a rejected attribute is reported and changes nothing else", () =>
  assertInvariant((store) => {
    // Without its file, a lab cannot validate its route or settings.
    if (isAwaitingFile(store.state)) return;
    const { state } = store;
    for (const key of ["lab", "sheet", "part", "run", "show", "controls", "theme", "address", "runs"]) {
      store.dispatch({ type: "assignAttributes", attributes: new Map([[key, "nope"]]) });
      assert.deepEqual(store.state, { ...state, ignoredEntries: [[key, "nope"]] });
    }
  }));

test("after any action sequence, a reload restores the lab, the file and the pins", () =>
  assertInvariant(async (store) => {
    const reloaded = await openStore(serializeLink(store.link), store.snapshot, store.state.recentFiles);
    closeStores();
    await reloaded.waitUntilIdle();
    const getRestoredParts = ({ state, snapshot }) => [state.lab, state.file?.name, snapshot.pinHashes];
    assert.deepEqual(getRestoredParts(reloaded), getRestoredParts(store));
  }));

test("after any action sequence, the current report equals run() with the settings of the state's link", async () => {
  // Counts only checks after a wait, since whether a report is ready without one depends on timing.
  let checkCount = 0;
  const property = fc.asyncProperty(fc.array(scheduledStep, { minLength: 6, maxLength: 25 }), async (steps) => {
    closeStores();
    const store = await openStore();
    for (const [applyStep, shouldWait] of steps) {
      await applyStep(store);
      if (shouldWait && (await store.waitUntilIdle())) checkCount++;
      await assertReportMatchesLink(store);
    }
    store.dispatch({ type: "discardEdits" });
    const current = await store.waitUntilIdle();
    await assertReportMatchesLink(store);
    assert.notEqual(store.status.kind, "failed");
    if (!current) return;
    checkCount++;
    // A reload restores the route and the settings of every lab.
    const reloaded = await openStore(serializeLink(store.link), store.snapshot, store.state.recentFiles);
    assert.deepEqual((await reloaded.waitUntilIdle()).tables, current.tables);
    assert.deepEqual(reloaded.state.ignoredEntries, []);
  });
  await fc.assert(property, { seed: 20260218, numRuns: 150 });
  assert.ok(checkCount > 200, `only ${checkCount} reports were checked`);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";
import { getCatalog } from "#wasm/locales";
import { ResultView } from "../../web/src/components/result-view.ts";
import { ViewState } from "../../web/src/components/view-state.ts";
import { playbackSlot } from "../../web/src/labs/adaptation/network/playback.ts";
import { openRun } from "../../web/src/labs/shared/variance/runs.ts";
import { isControlEffective } from "../../web/src/state/settings.ts";
import { formatDisplayTable } from "../../web/src/views/table-format.ts";
import { createFileSource, openStore } from "../support/store.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const messages = getCatalog("en");

test("opening a run shows the series that it was chosen for", async () => {
  for (const [hash, seriesId, expected] of [
    ["runs=6", "lora4", { inspect: "lora4", liveMethod: "lora", liveRank: 4, storageRank: 4 }],
    ["runs=6", "frozen", { inspect: "frozen", liveMethod: "frozen" }],
    ["runs=6", "none", { inspect: "none", liveMethod: "none" }],
    ["runs=6&controls=runs", "lora1", {}],
    ["lab=quantization&runs=6", "3", { gridBits: 3 }],
  ]) {
    const store = await openStore(hash);
    const view = new ResultView({ store, messages, viewState: new ViewState(() => {}) }, await store.waitUntilIdle());
    openRun(view, 3, seriesId);
    assert.deepEqual(
      [store.link.run, store.link.rawSettings, store.state.fieldEdits],
      [3, { runs: 6, ...expected }, {}],
    );
  }
});

test("the viewed epoch is discarded when the training changes, and retained when the input text does", async () => {
  const store = await openStore();
  const viewState = new ViewState(() => {});
  for (const [action, expectedIndex] of [
    [{ type: "setSettings", settings: { liveRecord: 1, sentence: "fatura" } }, 3],
    [{ type: "setSettings", settings: { liveRank: 4 } }, undefined],
    [{ type: "setSettings", settings: { liveMethod: "full" } }, undefined],
    [{ type: "setSettings", settings: { seed: 5 } }, undefined],
    [{ type: "navigate", lab: "adaptation", run: 1 }, undefined],
    [{ type: "resetSettings" }, undefined],
  ]) {
    viewState.set(playbackSlot, { frameIndex: 3 });
    viewState.discardOutdatedValues(store);
    store.dispatch(action);
    viewState.discardOutdatedValues(store);
    assert.equal(viewState.get(playbackSlot).frameIndex, expectedIndex, JSON.stringify(action));
  }
});

test("with a one-domain file, a setting has a control only if it changes the result", async () => {
  const rows = tickets.map(([text, label], index) => [text, label, index % 7 ? "train" : "test"]);
  const settings = { width: 6, pretrainEpochs: 2 };
  for (const header of [
    ["text", "label"],
    ["text", "label", "split"],
  ]) {
    const file = createFileSource(
      "one.csv",
      toCsv(
        rows.map((row) => row.slice(0, header.length)),
        { header },
      ),
    );
    const store = await openStore("lab=compression");
    store.setActive(false);
    await store.loadFile(file);
    const computeTables = async (change) =>
      JSON.stringify(
        (await run("compression", { ...settings, ...change }, { data: file.contents, tables: ["tradeoff"] })).tables,
      );
    const baseline = await computeTables({});
    for (const [name, value] of Object.entries({ ranks: [1], dataSeed: 5, vary: "all", width: 3 }))
      assert.equal(
        isControlEffective(store.plan, name),
        (await computeTables({ [name]: value })) !== baseline,
        `${header}: ${name}`,
      );
    assert.equal(isControlEffective(store.plan, "measure"), false);
  }
});

test("the table of probabilities names each label, also when it is shown alone", async () => {
  const report = await (await openStore("show=pathway")).waitUntilIdle();
  const { fields, rows } = formatDisplayTable(report, "pathway", messages);
  assert.deepEqual(fields.map(({ heading }) => heading).slice(2, 4), ["Label", "Probabilities"]);
  const baseRows = rows.filter(({ stage }) => stage === "base");
  const [mostProbable] = baseRows.toSorted((a, b) => b.scores - a.scores);
  assert.equal(new Set(baseRows.map(fields[2].formatCell)).size, 5);
  assert.equal(fields[2].formatCell(mostProbable), mostProbable.answer);
});

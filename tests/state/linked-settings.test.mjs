import assert from "node:assert/strict";
import { test } from "node:test";
import { getUnalignedNames } from "../../web/src/state/linked-settings.ts";
import { openStore } from "../support/store.mjs";

async function openInactiveStore(hash) {
  const store = await openStore(hash);
  store.setActive(false);
  return store;
}

function dragRank(store, ...ranks) {
  for (const liveRank of ranks) store.dispatch({ type: "setSettings", settings: { liveRank } });
}

function getRanks({ plan }) {
  const { liveRank, ranks, storageRank, cutRank, inspect } = plan.settings;
  return [liveRank, ranks, storageRank, cutRank, inspect];
}

const listUnaligned = ({ state, outline, plan }) => getUnalignedNames(state, outline, plan);

test("the rank drives the table's row, storage, the cut and the inspected model, also after a reload", async () => {
  const store = await openInactiveStore("");
  dragRank(store, 3, 4, 5, 6, 7);
  assert.deepEqual(getRanks(store), [7, [1, 2, 3, 4, 7], 7, 7, "lora7"]);
  const reloaded = await openInactiveStore(new URLSearchParams(store.link.rawSettings).toString());
  dragRank(reloaded, 1);
  assert.deepEqual(getRanks(reloaded).toSpliced(1, 1), [1, 1, 1, "lora1"]);
  dragRank(store, 2);
  assert.deepEqual(getRanks(store), [2, [1, 2, 3, 4], 2, 2, "lora2"]);
  assert.deepEqual([listUnaligned(store), store.changedSettingNames], [[], []]);
});

test("an explicit value wins, even when the rank passes through it, and is reported", async () => {
  const store = await openInactiveStore("storageRank=3&ranks=2,8&inspect=frozen");
  dragRank(store, 3, 4, 8, 9);
  assert.deepEqual(getRanks(store), [9, [2, 8, 9], 3, 9, "frozen"]);
  assert.deepEqual(listUnaligned(store), ["storageRank"]);
  store.dispatch({ type: "setSettings", settings: { storageRank: undefined, liveRank: 9 } });
  assert.deepEqual([store.plan.settings.storageRank, listUnaligned(store)], [9, []]);
});

test("an existing link keeps its ranks, and those that differ are reported", async () => {
  for (const [hash, expectedRanks, expectedNames] of [
    ["", [2, [1, 2, 3, 4], 2, 4, "lora2"], []],
    ["part=inside", [2, [1, 2, 3, 4], 2, 4, "lora2"], ["cutRank"]],
    ["liveRank=6", [6, [1, 2, 3, 4], 2, 4, "lora2"], ["ranks", "storageRank", "cutRank"]],
    ["ranks=8", [2, [8], 2, 4, "lora8"], ["ranks"]],
  ]) {
    const store = await openInactiveStore(hash);
    assert.deepEqual([getRanks(store), listUnaligned(store)], [expectedRanks, expectedNames], hash);
  }
});

test("the cut is at the rank when the reader navigates to it, or resets the settings there", async () => {
  const store = await openInactiveStore("");
  store.dispatch({ type: "navigate", lab: "adaptation", part: "luck" });
  assert.deepEqual(store.link.rawSettings, {});
  for (const action of [{ type: "navigate", lab: "adaptation", part: "inside" }, { type: "resetSettings" }]) {
    store.dispatch(action);
    assert.deepEqual([store.link.rawSettings, listUnaligned(store)], [{ cutRank: 2 }, []]);
  }
});

test("a selection keeps its separate controls", async () => {
  const store = await openInactiveStore("show=networkFigure,storage");
  dragRank(store, 7);
  assert.deepEqual(store.link.rawSettings, { liveRank: 7 });
  assert.deepEqual(
    store.outline.getSections(2, undefined, false).map(({ controls }) => controls),
    [
      ["adapterLayers", "head", "alpha", "replay"],
      ["domains", "storageRank"],
    ],
  );
});

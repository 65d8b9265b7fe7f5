import assert from "node:assert/strict";
import { test } from "node:test";
import { serializeLink } from "../../web/src/state/link.ts";
import { loadModelFiles } from "../../web/src/state/model-files.ts";
import { createAdapterFiles, createFactors, createModelFiles, expandModelFiles } from "../support/model-files.mjs";
import { openStore } from "../support/store.mjs";

const modelFiles = createModelFiles({ a: { shape: [2, 256] }, b: { shape: [4, 256] } });
const adapterFiles = createAdapterFiles(createFactors("m", [8, 2, 8]), { r: 2, lora_alpha: 6 });
const pickFiles = (files, ...names) => Object.fromEntries(names.map((name) => [name, files[name]]));

async function loadFiles(store, files) {
  await loadModelFiles(store, files);
  return (await store.waitUntilIdle())?.tables;
}

test("a link awaits its file, keeps its settings for that file, and drops the tensor for another", async () => {
  const store = await openStore("lab=weights&quantizers=q4_0");
  await loadFiles(store, modelFiles);
  store.dispatch({ type: "setSettings", settings: { tensor: "b" } });
  const expected = await store.waitUntilIdle();

  const linked = await openStore(serializeLink(store.link));
  assert.deepEqual([linked.status.kind, linked.link], ["idle", store.link]);
  assert.deepEqual(await loadFiles(linked, modelFiles), expected.tables);
  await loadFiles(linked, { "other.safetensors": modelFiles["model.safetensors"] });
  assert.deepEqual([linked.link.modelFile, linked.link.rawSettings], ["other.safetensors", { quantizers: ["q4_0"] }]);
});

test("the model stays open across labs and attributes, and a reload in another lab still awaits it", async () => {
  const store = await openStore("lab=weights");
  const expected = await loadFiles(store, modelFiles);
  store.dispatch({ type: "assignAttributes", attributes: new Map([["lab", "sizing"]]) });
  assert.equal(store.link.modelFile, undefined);
  const reloaded = await openStore(serializeLink(store.link), store.snapshot);
  reloaded.dispatch({ type: "navigate", lab: "weights" });
  assert.deepEqual([reloaded.status.kind, reloaded.link.modelFile], ["idle", "model.safetensors"]);

  store.dispatch({ type: "assignAttributes", attributes: new Map([["lab", "weights"]]) });
  assert.deepEqual((await store.waitUntilIdle()).tables, expected);
});

test("an adapter's config may come before or after its weights, and a later config replaces it", async () => {
  const names = Object.keys(adapterFiles);
  for (const order of [names, names.toReversed()]) {
    const store = await openStore("lab=weights&part=adapter");
    await loadFiles(store, pickFiles(adapterFiles, order[0]));
    assert.equal((await loadFiles(store, pickFiles(adapterFiles, order[1]))).modules[0].scale, 3);
    const newConfig = expandModelFiles({ "adapter_config_2.json": { json: { r: 2, lora_alpha: 8 } } });
    assert.equal((await loadFiles(store, newConfig)).modules[0].scale, 4);
  }
});

test("a missing shard can be added afterwards, and does not block another model", async () => {
  const names = [1, 2, 3].map((number) => `m-0000${number}-of-00003.safetensors`);
  const shards = expandModelFiles(
    Object.fromEntries(names.map((name) => [name, { safetensors: { [name]: { shape: [1] } } }])),
  );
  const store = await openStore("lab=weights");
  for (const [nextFiles, tensorCount] of [
    [pickFiles(shards, names[2]), 3],
    [modelFiles, 2],
  ]) {
    await loadFiles(store, pickFiles(shards, names[0], names[1]));
    assert.equal(store.state.rejectedModel.problem.file, names[2]);
    assert.equal((await loadFiles(store, nextFiles)).tensors.length, tensorCount);
  }
});

test("a rejected file leaves the result in place, and the last of two selections wins", async () => {
  const store = await openStore("lab=weights");
  const [, expected] = await Promise.all([loadModelFiles(store, adapterFiles), loadFiles(store, modelFiles)]);
  assert.equal(store.link.modelFile, "model.safetensors");
  assert.equal(await loadFiles(store, { "model.safetensors": new Blob([]) }), expected);
  assert.equal(store.state.rejectedModel.problem.code, "emptyModelFile");
});

test("a model with a NaN weight is reported, and still lists its tensors", async () => {
  const store = await openStore("lab=weights");
  await loadFiles(store, createModelFiles({ a: { shape: [1, 2], values: [1, Number.NaN] } }));
  const { problem, partialReport } = store.status;
  assert.deepEqual([problem.code, partialReport.tables.tensors.length], ["nonFiniteWeight", 1]);
});

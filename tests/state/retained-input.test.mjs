import assert from "node:assert/strict";
import { test } from "node:test";
import { serializeLink } from "../../web/src/state/link.ts";
import { createPastedSource } from "../../web/src/state/state.ts";
import { createFileSource, openStore } from "../support/store.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const oneDomainFile = createFileSource(
  "one.csv",
  toCsv(
    tickets.slice(0, 50).map((row) => row.slice(0, 2)),
    { header: ["text", "label"] },
  ),
);

const assignAttributes = (store, values) =>
  store.dispatch({ type: "assignAttributes", attributes: new Map(Object.entries(values)) });

test("rejected attributes keep their previous values, while the valid ones of the same batch apply", async () => {
  const store = await openStore(
    "lab=quantization&sheet=quantization&show=levels&runs=4&run=2&part=inside&theme=dark&address=https://example.org/",
  );
  const { link } = store;
  const invalidValues = { lab: "x", sheet: "x", show: "x,y", run: "9", part: "answer", theme: "x", address: "x" };
  assignAttributes(store, { ...invalidValues, bits: "8,4" });
  assert.deepEqual(store.link, { ...link, rawSettings: { runs: 4, bits: [8, 4] } });
  assert.deepEqual(Object.fromEntries(store.state.ignoredEntries), invalidValues);
});

test("a file stays loaded while the `lab` attribute passes through labs that cannot use it", async () => {
  const store = await openStore("lab=compression");
  await store.loadFile(oneDomainFile);
  for (const lab of ["quantization", "adaptation", "compression"]) {
    assignAttributes(store, { lab });
    assert.deepEqual([store.state.lab, store.state.file?.name, store.state.ignoredEntries], [lab, "one.csv", []]);
  }
});

test("after a reload in the adaptation lab, only the compression lab awaits a one-domain file", async () => {
  const store = await openStore();
  await store.loadFile(oneDomainFile);
  store.dispatch({ type: "navigate", lab: "adaptation" });
  const reloaded = await openStore(serializeLink(store.link), store.snapshot);
  assert.equal((await reloaded.waitUntilIdle()).lab, "adaptation");
  reloaded.dispatch({ type: "navigate", lab: "compression" });
  assert.deepEqual([reloaded.state.awaitedFile?.name, reloaded.status.kind], ["one.csv", "idle"]);
});

test("a selection of the adaptation lab rejects a one-domain file", async () => {
  const store = await openStore("show=methods&controls=data,adaptRate&adaptRate=0.04");
  const { link } = store;
  await store.loadFile(oneDomainFile);
  assert.deepEqual([store.link, store.state.pendingFile?.problem], [link, { code: "oneDomain" }]);
});

test("a pasted draft is cleared only when its own text becomes the dataset", async () => {
  const store = await openStore();
  const text = toCsv(tickets);
  store.dispatch({ type: "setPastedDraft", text });
  await store.loadFile({ ...oneDomainFile, origin: "pasted" });
  assert.equal(store.state.pastedDraft, text);
  await store.loadFile(createPastedSource(text));
  assert.equal(store.state.pastedDraft, undefined);
});

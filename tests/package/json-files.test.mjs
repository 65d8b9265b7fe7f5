import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { run } from "weightlab";
import { inferReadOptions, parseDataset, previewFile } from "#wasm/datasets";
import { readInputFile } from "../support/test-data.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const readTables = async (data) =>
  (await run("compression", {}, { data, tables: ["data", "setAside", "dataset"] })).tables;
const encodeText = (text) => new TextEncoder().encode(text);
const getFingerprint = (text, options = {}) => parseDataset(text, options).fingerprint;
const records = tickets.map(([text, label]) => ({ text, label }));
const pairs = tickets.map(([text, label]) => [text, label]);

test("an array of records and an object of splits open", async () => {
  const [{ train, test: testRowCount, setAside }] = (await readTables(readInputFile("array.json"))).data;
  assert.deepEqual([train + testRowCount, setAside], [12, 0]);
  const bySplit = await readTables(readInputFile("by-split.json"));
  assert.deepEqual([bySplit.data[0].train, bySplit.data[0].test], [8, 2]);
  assert.deepEqual(bySplit.setAside, [{ reason: "otherSplit", value: "val", rows: 2, lines: "37, 41" }]);
});

for (const file of ["array.json", "by-split.json", "records.jsonl"]) {
  test(`a byte-order mark, line endings and the case of keys make no difference to ${file}`, async () => {
    const text = String(readInputFile(file));
    const expected = await readTables(text);
    const keyPattern = /"\w+"(?=:)/g;
    for (const variant of [
      `\ufeff${text}`,
      text.replaceAll("\n", "\r\n"),
      text.replaceAll("\n", "\r"),
      text.replace(keyPattern, (key) => key.toUpperCase()),
      text.replace(keyPattern, (key, offset) => (offset % 2 ? key.toUpperCase() : key)),
    ]) {
      assert.deepEqual(await readTables(encodeText(variant)), expected);
    }
  });
}

test("every layout of the same records gives the rows of their CSV file", () => {
  const expected = getFingerprint(toCsv(pairs, { header: ["text", "label"] }));
  for (const document of [
    records,
    pairs,
    [["Label", "Text"], ...pairs.map((pair) => pair.toReversed())],
    { version: 1.5, labels: ["a", "b"], info: { tags: [{}] }, data: records },
  ]) {
    for (const indent of [0, 2]) assert.equal(getFingerprint(JSON.stringify(document, null, indent)), expected);
  }
  const bySplit = { train: records.slice(20), test: records.slice(0, 20) };
  const rows = Object.entries(bySplit).flatMap(([split, group]) => group.map((record) => ({ ...record, split })));
  assert.equal(
    getFingerprint(JSON.stringify(bySplit)),
    getFingerprint(rows.map((row) => JSON.stringify(row)).join("\n")),
  );
});

test("any text and any extra field are read as in JSON Lines", () => {
  const record = fc.record({ text: fc.string().map((text) => `a${text}`), extra: fc.jsonValue({ maxDepth: 4 }) });
  const property = fc.property(fc.array(record, { minLength: 2 }), fc.nat(2), (items, indent) => {
    const labeled = items.map((item, index) => ({ ...item, label: index % 2 }));
    const lines = labeled.map((item) => JSON.stringify(item)).join("\n");
    assert.equal(getFingerprint(JSON.stringify(labeled, null, indent)), getFingerprint(lines));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("JSON that would lose records is rejected at the line of the fault", () => {
  const record = '{"text":"a","label":1}';
  for (const [text, code, line] of [
    [`[${record},\n${record}\n${record}]`, "badJson", 3],
    [`[${record},\n]`, "badJson", 2],
    [`[${record},\n{"text":"a`, "badJson", 2],
    [`[${record}]\n[${record}]`, "badJson", 2],
    [`[${record},\nnull]`, "notJsonRecords", 2],
    [`[${record},\n["b",2]]`, "notJsonRecords", 2],
    ['[["a",1],\n["b",2,3]]', "extraCells", 2],
    [`{"train":[${record}],\n"test":["b"]}`, "notJsonRecords", 2],
    [`{"data":[${record}],\n"test":[${record}]}`, "notJsonRecords", 2],
    ['{"text":["a","b"],"label":[1,2]}', "notJsonRecords", 1],
  ]) {
    assert.throws(
      () => parseDataset(text, {}),
      { problem: { code, line, ...(code === "extraCells" && { found: 3, expected: 2 }) } },
      text,
    );
  }
});

test("the preview of a long one-line JSON file has its leading records, and keeps its splits", () => {
  const group = Array.from({ length: 5000 }, (_, index) => ({
    utterance: `parcel ${index} is late`,
    intent: index % 3,
  }));
  const bytes = encodeText(JSON.stringify({ validation: group, train: group, test: group }));
  const { names, rows } = previewFile(bytes, {});
  assert.deepEqual(
    [names, rows[1]],
    [
      ["utterance", "intent", "split"],
      ["parcel 1 is late", "1", "validation"],
    ],
  );
  assert.deepEqual(inferReadOptions(bytes, {}).columns, {
    text: "utterance",
    label: "intent",
    domain: "",
    split: "split",
  });
});

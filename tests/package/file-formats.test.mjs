import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { run } from "weightlab";
import { inferReadOptions } from "#wasm/datasets";
import { readInputFile } from "../support/test-data.mjs";
import { tickets, toCsv } from "../support/tickets.mjs";

const tables = ["data", "setAside", "notices", "labels"];
const readTables = async (data, options) => (await run("compression", {}, { data, tables, ...options })).tables;
const sumColumns = (rows, ...columns) =>
  rows.reduce((sum, row) => columns.reduce((subtotal, name) => subtotal + row[name], sum), 0);

for (const [file, options, [usedRowCount, skippedRowCount, classCount]] of [
  ["no-header.tsv", { header: false, columns: { text: 2, label: 1 } }, [12, 0, 2]],
  ["full-title-1254.csv", { encoding: "windows-1254", columns: { text: "Mesaj", label: "Kategori" } }, [120, 0, 3]],
  ["custom-domains.tsv", { columns: { domain: "language" }, base: "en", target: "TR" }, [240, 0, 3]],
  ["validation-split.csv", {}, [10, 2, 2]],
  ["form-export-blank.csv", {}, [10, 2, 2]],
  ["utf16-bom.csv", {}, [6, 0, 2]],
  ["records.jsonl", {}, [12, 0, 2]],
  ["float-labels.csv", {}, [12, 0, 2]],
]) {
  test(`every row of ${file} is used or reported as skipped`, async () => {
    const { data, setAside } = await readTables(readInputFile(file), options);
    assert.deepEqual(
      [sumColumns(data, "train", "test"), sumColumns(data, "setAside"), sumColumns(setAside, "rows"), data[0].classes],
      [usedRowCount, skippedRowCount, skippedRowCount, classCount],
    );
  });
}

test("windows-1252 decodes the euro sign and œ", async () => {
  const { dataset } = await readTables(readInputFile("cp1252.csv"), { encoding: "windows-1252", tables: ["dataset"] });
  assert.ok(dataset.some(({ text }) => text === "œuf à 5 €"));
});

test("invisible characters neither form a label nor distinguish labels", async () => {
  const { labels, setAside } = await readTables(readInputFile("labels-zw.csv"));
  const visibleLabels = labels.map(({ label }) => label.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
  assert.deepEqual(
    [visibleLabels.includes(""), new Set(visibleLabels).size, setAside[0].reason],
    [false, labels.length, "noLabel"],
  );
});

test("multi-label, untrained and untested labels get a notice that names them", async () => {
  const getNotices = async (data) =>
    (await readTables(data)).notices.map(({ notice, labels }) => `${notice}: ${labels}`);
  assert.ok((await getNotices(readInputFile("multi-label.tsv"))).includes("severalLabels: 0,2 · 1,2 · 2,0"));
  assert.match(String(await getNotices(readInputFile("label-only-test.csv"))), /neverTrained: \w/);
  assert.deepEqual(await getNotices(toCsv([...tickets, ["tek satır", "Evet, lütfen", "base"]])), [
    "neverTested: Evet, lütfen",
  ]);
  assert.deepEqual(await getNotices(toCsv(tickets)), []);
});

test("`base` and `target` select the domains, and a third domain is skipped with its line numbers", async () => {
  const rowsByYear = tickets.map(([text, label, domain]) => [text, label, domain === "base" ? "2023" : "2024"]);
  const data = toCsv([["iki\nsatır", "Arıza", "2022"], ["eski", "Arıza", "2022"], ...rowsByYear]);
  const runAdaptation = async (file, options) =>
    (await run("adaptation", { ranks: [2], runs: 1 }, { data: file, ...options })).tables;
  await assert.rejects(runAdaptation(data), /has: 2023, 2024, 2022\. Say which is the base/);
  await assert.rejects(runAdaptation(data, { base: "2023", target: "2025" }), /No row has the domain "2025"/);
  const selected = await runAdaptation(data, { base: "2023", target: "2024" });
  assert.deepEqual(selected.methods, (await runAdaptation(toCsv(tickets))).methods);
  assert.deepEqual(selected.setAside, [{ reason: "otherDomain", value: "2022", rows: 2, lines: "2, 4" }]);
  assert.deepEqual((await runAdaptation(toCsv(rowsByYear), { target: "2024" })).methods, selected.methods);
});

test("a data row is never silently parsed as the header", async () => {
  await assert.rejects(
    readTables(readInputFile("no-header.tsv"), { columns: { text: 2, label: 1 } }),
    /Line 1 .* looks like a row of data/,
  );
  await assert.rejects(readTables(readInputFile("no-header.tsv"), { header: false }), /by number/);
});

test("train, test and setAside sum to the row count of any file", async () => {
  const irregularRow = fc.tuple(
    fc.constantFrom("su yok", " "),
    fc.constantFrom("Arıza", "", "\u200b"),
    fc.constantFrom("base", "target", "other", ""),
    fc.constantFrom("train", "dev", ""),
  );
  const hasConsistentCounts = async (rows) => {
    const validRows = tickets.map((row, i) => [...row, i % 4 ? "train" : "test"]);
    const { data, setAside } = await readTables(
      toCsv(
        [...rows, ...validRows].filter((row) => row.join("").trim()),
        { header: ["text", "label", "domain", "split"] },
      ),
    );
    const rowCount = rows.filter((row) => row.join("").trim()).length + validRows.length;
    return (
      sumColumns(data, "train", "test", "setAside") === rowCount &&
      sumColumns(data, "setAside") === sumColumns(setAside, "rows")
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(irregularRow, { maxLength: 12 }), hasConsistentCounts), {
    seed: 1,
    numRuns: 200,
  });
});

test("inferReadOptions() detects the header and the columns", () => {
  const inferColumns = (file, encoding) => {
    const { header, columns } = inferReadOptions(typeof file === "string" ? readInputFile(file) : file, { encoding });
    return [header, columns.text, columns.label, columns.split];
  };
  assert.deepEqual(inferColumns("no-header.tsv"), [false, "2", "1", ""]);
  assert.deepEqual(inferColumns("full-title-1254.csv", "windows-1254"), [undefined, "Mesaj", "Kategori", ""]);
  const rows = tickets.map(([text, label], i) => [String(i), label, i % 5 ? "train" : "test", text]);
  const file = new TextEncoder().encode(toCsv(rows, { header: ["", "tür", "küme adı", "ileti"] }));
  assert.deepEqual(inferColumns(file), [undefined, "ileti", "tür", "küme adı"]);
});

test("inferReadOptions() never proposes a date or an identifier as the label", () => {
  const { columns } = inferReadOptions(readInputFile("date-column.csv"), {});
  assert.deepEqual([columns.text, columns.label], ["Mesaj", "Konu"]);
  for (const [name, createCell] of [
    ["Gün", (i) => `0${1 + (i % 9)}.03.2026`],
    ["when", (i) => `2026-03-0${1 + (i % 9)}T10:00`],
    ["Konu açılışı", (i) => `${1 + (i % 9)} Mart 2026`],
    ["customerId", (i) => String(i % 9)],
    ["Kayıt No", (i) => String(i % 9)],
    ["topic_ref", (i) => `T-${i}`],
  ]) {
    const rows = tickets.map(([text, label], i) => [createCell(i), text, label]);
    const inferLabel = (columnCount) => {
      const csv = toCsv(
        rows.map((row) => row.slice(0, columnCount)),
        { header: [name, "ileti", "tür"].slice(0, columnCount) },
      );
      return inferReadOptions(new TextEncoder().encode(csv), {}).columns.label;
    };
    assert.deepEqual([inferLabel(3), inferLabel(2)], ["tür", ""], name);
  }
  const codedRows = tickets.map(([text], i) => [text, String(i % 3)]);
  const codedFile = new TextEncoder().encode(toCsv(codedRows, { header: ["ileti", "intent_id"] }));
  assert.equal(inferReadOptions(codedFile, {}).columns.label, "intent_id");
});

test("a single-domain dataset gives a confusion matrix, records and a prediction for each quantizer", async () => {
  const noisyRows = tickets.map(([text, label], i) => [text, i % 5 ? label : ["Fatura", "Arıza", "Sayaç"][i % 3]]);
  const data = toCsv([...noisyRows, ...noisyRows], { header: ["text", "label"] });
  const tableIds = ["tradeoff", "confusion", "records", "sentence", "choice", "findings"];
  for (const quantizer of ["f32", "int2"]) {
    const settings = { inspect: `${quantizer}:none`, sentence: "kablo yandı" };
    const { tradeoff, confusion, records, sentence, choice, findings } = (
      await run("compression", settings, { data, tables: tableIds })
    ).tables;
    const [accuracy] = tradeoff.find((row) => row.quantizer === quantizer).general;
    const correctCells = confusion.filter(({ label, answer }) => label === answer);
    assert.equal(sumColumns(correctCells, "count") / sumColumns(confusion, "count"), accuracy);
    assert.deepEqual(
      [new Set(records.map(({ text }) => text)).size, sumColumns(records, "count")],
      [records.length, sumColumns(confusion, "count")],
    );
    assert.deepEqual([sentence.length, sentence[0].quantizer], [1, quantizer]);

    const { value, reference } = findings.find(({ id }) => id === "generalMinimum");
    assert.ok(reference < 0.9 && reference - value >= 0.02 - 1e-9 && reference - value < 0.03);
    assert.equal(choice.length, 1);
  }
  assert.deepEqual((await run("compression", { minGeneral: 0.9 }, { data, tables: ["choice"] })).tables.choice, []);
});

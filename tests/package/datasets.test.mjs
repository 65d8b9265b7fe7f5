import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { run } from "weightlab";
import { readInputFile } from "../support/test-data.mjs";
import { tickets, toCsv, toWindows1254 } from "../support/tickets.mjs";

const fastSettings = { runs: 1, ranks: [4], pretrainEpochs: 4, adaptEpochs: 4 };
const computeTables = async (data, options) =>
  (await run("adaptation", fastSettings, { data, tables: ["data", "methods", "labels"], ...options })).tables;
const cleanCsv = toCsv(tickets);

test("the default settings fit a small dataset and report its split", async () => {
  const { tables, settings } = await run("adaptation", {}, { data: cleanCsv });
  assert.equal(settings.recipe, "steady");
  assert.deepEqual(tables.methods[1].field, [1, 1]);
  assert.deepEqual(
    tables.data.map(({ train, test, baseline, seen }) => [train, test, baseline, seen]),
    Array(2).fill([48, 12, 1 / 3, 0]),
  );
});

const mapEveryThirdRow = (transform) => toCsv(tickets.map((row, i) => (i % 3 === 1 ? transform(row) : row)));
const equivalentFiles = {
  semicolons: toCsv(tickets, { delimiter: ";" }),
  tabs: toCsv(tickets, { delimiter: "\t" }),
  "a BOM and CRLF": new TextEncoder().encode(`\ufeff${toCsv(tickets, { newline: "\r\n" })}`),
  "quoted line breaks": mapEveryThirdRow(([text, ...rest]) => [text.replace(" ", "\n"), ...rest]),
  "empty rows": cleanCsv.replaceAll("\n", "\n\n,,\n"),
  "a title above the header": `Destek kayıtları; Ocak, 2027\n\n${cleanCsv}`,
  "a repeated header": `${toCsv(tickets.slice(0, 9))}\ufeff${toCsv(tickets.slice(9), { header: ["TEXT", "Label", "domain"] })}`,
  "extra columns": toCsv(
    tickets.map((row, i) => [String(i), ...row, "x"]),
    { header: ["no", "text", "label", "domain", "not"] },
  ),
  "Turkish headers in capitals": toCsv(tickets, { header: [" METİN", "Etiket ", "ALAN"] }),
  "stray spaces and case in labels": mapEveryThirdRow(([text, label, domain]) => [
    text,
    ` ${label.toLocaleUpperCase("tr")} `,
    domain.toUpperCase(),
  ]),
  "capitals and decomposed accents in texts": mapEveryThirdRow(([text, ...rest]) => [
    text.toLocaleUpperCase("tr").normalize("NFD"),
    ...rest,
  ]),
};
for (const [name, data] of Object.entries(equivalentFiles)) {
  test(`a file with ${name} gives the same tables as the clean file`, async () =>
    assert.deepEqual(await computeTables(data), await computeTables(cleanCsv)));
}

test("`encoding` and `columns` select another encoding and other column names", async () => {
  const expected = await computeTables(cleanCsv);
  await assert.rejects(computeTables(toWindows1254(cleanCsv)), /not UTF-8.*windows-1254/);
  assert.deepEqual(await computeTables(toWindows1254(cleanCsv), { encoding: "windows-1254" }), expected);
  const renamed = toCsv(tickets, { header: ["message", "topic", "domain"] });
  await assert.rejects(computeTables(renamed), /Line 1: .*no column "text".*message, topic/);
  assert.deepEqual(await computeTables(renamed, { columns: { text: "message", label: "topic" } }), expected);
});

test("a split column is respected, and texts in both splits are counted", async () => {
  const data = "text,label,split\nsu yok,a,train\nborç var,b,train\nSU YOK!,a,test\nyepyeni söz,a,test\n";
  const { tables } = await run("compression", { quantizers: ["f16"] }, { data });
  assert.deepEqual(tables.data, [
    { domain: "general", train: 2, test: 2, setAside: 0, classes: 2, vocabulary: 4, baseline: 1, seen: 1, rare: 1 },
  ]);
  assert.deepEqual(tables.tradeoff.map(Object.keys), [["quantizer", "method", "rank", "bytes", "general"]]);
  await assert.rejects(run("adaptation", {}, { data }), /two domains.*compression/);
});

test("workers receive the same dataset as the main thread", async () => {
  const runOnWorkers = (workers) =>
    run("adaptation", { ...fastSettings, runs: 6, vary: "all" }, { data: cleanCsv, workers });
  assert.deepEqual(await runOnWorkers(2), await runOnWorkers(1));
});

const createCsv = (rowCount, createRow) =>
  `text,label\n${Array.from({ length: rowCount }, (_, i) => createRow(i)).join("\n")}`;
const invalidFiles = [
  ['text,label\n"two\nlines",a\n"open,b\nmore,a\n', /Line 4: a quotation mark/],
  ['text,label\nx,a\n"pay bill,a\nlate fee,a\ntv 55",b\n', /Line 3: a quotation mark/],
  ["one,a\ntext,label\ntwo,a\nthree,b\n", /Line 1 looks like a row of data/],
  ["text,label\none,a\nlabel,text\nb,two\n", /Line 3 is a second header/],
  ["text,label\nno label,\n\nnone,\n", /No row can be used. No label: lines 2, 4/],
  ['{"text":"a","label":1}\n{"text":"b",\n', /Line 2 is not one whole JSON object/],
  ['{"text":"a","label":}\n{}', /Line 1 is not one whole JSON object/],
  [readInputFile("fasttext.txt"), /No column separator was found/],
  [readInputFile("hidden-test-labels.csv"), /No test row .* has a label that was trained on \(one has "-1"\)/],
  [readInputFile("nothing-split.csv"), /No training text of the base domain holds a word/],
  [new TextEncoder().encode("%PDF-1.7\n"), /^WeightlabError: This is not a text file(?!.*encoding)/],
  ["text,label\nwell, yes,a\n", /Line 2 has 3 cells/],
  ["title\ntext,tag\nfine,a\n", /Line 2: .*no column "label"/],
  ["text,label,metin\na,b,c\n", /more than one column could be "text"/],
  ["text,label\none,a\ntwo,A\n", /line 2 to line 3, has the label "a"/],
  ["text,label,split\none,a,dev\n", /says neither train nor test; it has: dev/],
  ["text,label,split\none,a,train\ntwo,b,train\n", /no row .* as test/],
  ["text,label\none,a\ntwo,b\n", /too few different texts/],
  ["", /no rows/],
  [Uint8Array.of(80, 75, 3, 4, 0), /save it as CSV UTF-8/],
  [new Uint8Array(60_000_001), /limit of 60 MB/],
  [createCsv(1001, (i) => `t,${i}`), /limit of 1,000 labels/],
  [createCsv(250_001, (i) => `t,${i % 2}`), /limit of 250,000 rows/],
];
test("an invalid file is rejected with the cause and the line number", async () => {
  for (const [data, message] of invalidFiles) await assert.rejects(run("compression", {}, { data }), message);
});

const computeSplit = async (file, settings) =>
  (await run("compression", settings, { data: readInputFile(file), tables: ["data", "dataset"] })).tables;

test("texts shared by two domains leave no train or test split empty, for any seed", async () => {
  for (const file of ["shared-texts.csv", "shared-crash.csv", "shared-no-train.csv"]) {
    for (const testShare of [0.2, 0.5]) {
      const settings = { ...fastSettings, seed: 4, runs: 30, vary: "all", testShare };
      const { tables } = await run("adaptation", settings, {
        data: readInputFile(file),
        tables: ["methods", "distribution"],
      });
      for (const { field, general } of tables.methods) {
        assert.equal([...field, ...general].filter((accuracy) => accuracy >= 0 && accuracy <= 1).length, 60);
      }
      for (let seed = 0; seed < 30; seed++) {
        for (const { train, test } of (await computeSplit(file, { seed, testShare })).data) {
          assert.ok(
            train > 0 && test > 0 && Math.abs(test - testShare * (train + test)) <= 2.5,
            `${file}, seed ${seed}`,
          );
        }
      }
    }
  }
});

test("a text with 400 duplicates is in the training split, and a fifth of the other rows are in the test split", async () => {
  for (let seed = 0; seed < 20; seed++) {
    const testRows = (await computeSplit("repeated-text.csv", { seed })).dataset.filter(
      ({ split }) => split === "test",
    );
    assert.ok(Math.abs(testRows.length - 40) <= 2, `seed ${seed}: ${testRows.length}`);
  }
});

test("a stray quote in any column never drops a row silently", async () => {
  for (const [file, rows] of [
    ["stray-quote.tsv", 120],
    ["ditto.tsv", 6],
    ["bare-quotes.tsv", 12],
  ]) {
    assert.equal((await computeSplit(file, {})).dataset.length, rows, file);
  }
  const quotePosition = fc.tuple(fc.nat(12), fc.nat(3), fc.boolean());
  const isCompleteOrRejected = async (delimiter, quotePositions) => {
    const cells = Array.from({ length: 12 }, (_, i) => [String(i), `word ${i}`, "abc"[i % 3], i % 4 ? "" : "note"]);
    cells.unshift(["no", "text", "label", "note"]);
    for (const [row, column, isLeading] of quotePositions)
      cells[row][column] = isLeading ? `"${cells[row][column]}` : `${cells[row][column]}"`;
    const data = cells.map((row) => row.join(delimiter)).join("\n");
    const outcome = await run("compression", {}, { data, tables: ["data"] }).catch((error) => error);
    if (outcome.problem) return outcome.problem.line > 0;
    const [{ train, test, setAside }] = outcome.tables.data;
    return train + test + setAside === 12;
  };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(",", ";", "\t"), fc.array(quotePosition, { maxLength: 4 }), isCompleteOrRejected),
    { seed: 1, numRuns: 4000 },
  );
});

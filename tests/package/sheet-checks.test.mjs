import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { builtInSheets, checkSheet, parseAnswer, parseSheetFile, validateSheet } from "#wasm/exercises";
import { buildScormPackage } from "#wasm/gradebook";
import { getCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { createCustomSheet } from "../support/custom-sheet.mjs";

const runtime = await getRuntime();
const buildPackage = (sheet) => buildScormPackage(runtime, sheet, "<html><body></body></html>", getCatalog("en"));

test("digit groups are accepted wherever they have one reading", () => {
  const [real] = createCustomSheet().questions;
  const integer = { ...real, values: { cell: { table: "methods", column: "updated" } } };
  for (const [text, expected] of [
    ["27 504", 27504],
    ["27\u202f504", 27504],
    ["27'504", 27504],
    ["66.666 666 7", 66.6666667],
    ["%66,666 7", 66.6667],
    ["1,234,567", 1234567],
    ["1.234,5", 1234.5],
    ["−1,234.567 8", -1234.5678],
    ["27 504,25", 27504.25],
    ["0,125", 0.125],
    ...["61 62", "1 2345", "0.5 0.6", "1.234.5", "1,234 567,8", "0.66 7", "1,23,4"].map((invalid) => [invalid]),
  ])
    for (const question of [real, integer]) assert.equal(parseAnswer(question, text), expected, text);
  assert.deepEqual([parseAnswer(real, "1.234"), parseAnswer(integer, "1.234")], [1.234, 1234]);
});

test("a sheet check finds invalid settings that only some students or only the figure would get", async () => {
  const [, choice, goal] = createCustomSheet().questions;
  const rareBits = [...Array(63).fill(4), 99];
  for (const question of [
    { ...choice, draw: { bits: rareBits }, settings: { bits: ["{bits}"] } },
    { ...choice, draw: { bits: [4], a: rareBits, b: rareBits }, settings: { gridBits: "{b}" } },
    { ...goal, settings: { requests: 0 }, values: { topic: { ...goal.values.topic, at: { requests: 120 } } } },
  ]) {
    const sheet = validateSheet({ ...createCustomSheet(), questions: [question] });
    await assert.rejects(checkSheet(runtime, sheet), ({ problem }) => problem.code === "questionSettings");
  }
});

test("a sheet check accepts the built-in sheets, and rejects a misspelled finding", async () => {
  for (const sheet of Object.values(builtInSheets)) await assert.doesNotReject(checkSheet(runtime, sheet));
  const sheet = createCustomSheet();
  sheet.questions[0].values.lead = { table: "comparison", finding: "ahaed" };
  await assert.rejects(checkSheet(runtime, validateSheet(sheet)), ({ problem }) => problem.given === "ahaed");
});

test("the command checks a sheet when it loads it", () => {
  const sheet = createCustomSheet();
  Object.assign(sheet.questions[1], { draw: { bits: [...Array(63).fill(4), 99] }, settings: { bits: ["{bits}"] } });
  const args = ["wasm/lib/command.js", "exercises", "-", "--seeds", "1"];
  const { status, stderr } = spawnSync(process.execPath, args, { input: JSON.stringify(sheet), encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /Question "choice": bits must be/);
});

test("a sheet is read back from a SCORM package and from its page, and other files are not sheets", async () => {
  const sheet = validateSheet(createCustomSheet());
  const zip = await buildPackage(sheet);
  for (const bytes of [zip, unzipSync(zip)["index.html"]]) assert.deepEqual(parseSheetFile(bytes), sheet);
  for (const bytes of [zip.subarray(0, 100), Buffer.from("<html></html>")])
    assert.throws(() => parseSheetFile(bytes), { problem: { code: "notASheet" } });
});

test("the manifest has schema locations, and no character that XML forbids", async () => {
  const zip = await buildPackage({ ...createCustomSheet(), title: "a\ufffeb\uffffc\ud800d😀" });
  const manifest = strFromU8(unzipSync(zip)["imsmanifest.xml"]);
  assert.match(manifest, /<title>abcd😀<\/title>/u);
  assert.match(manifest, /xsi:schemaLocation="\S+ imscp_rootv1p1p2\.xsd \S+ adlcp_rootv1p2\.xsd"/);
});

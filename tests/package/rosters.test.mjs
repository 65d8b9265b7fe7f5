import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseRoster } from "#wasm/exercises";
import { readInputFile } from "../support/test-data.mjs";

const readRosterFixture = (name) => readFileSync(`tests/data/rosters/${name}`, "utf8");
const parseStudents = (text, selectors) => parseRoster(text, selectors).students.map(({ id, name }) => `${id}|${name}`);
const runCommand = (commandLine, input) =>
  spawnSync(process.execPath, ["wasm/lib/command.js", ...commandLine.split(" ")], { input, encoding: "utf8" });

test("rosters are parsed from the formats that spreadsheets and course platforms export", () => {
  assert.deepEqual(parseStudents(String(readInputFile("roster.tsv"))), [
    "020231001|Öğrenci Bir",
    "B231210002|Öğrenci İki",
    "20231101042|Öğrenci Üç",
  ]);
  for (const text of [
    "B1234\tAd Bir\n0099\tAd İki\n",
    "B1234 Ad Bir\r\n\r\n0099 Ad İki",
    "1. Ad Bir B1234\n2. Ad İki - 0099\n",
    "BLM401 listesi;;;\nSıra;Öğrenci No;Adı;Soyadı;Not\n1;B1234;Ad;Bir;85\n2;0099;Ad;İki;90\n",
    'First name,Surname,ID number,Email\nAd,Bir,B1234,b1234@okul.example\nAd,İki,"0099",a99@okul.example\n',
  ])
    assert.deepEqual(parseStudents(text), ["B1234|Ad Bir", "0099|Ad İki"], text);
  for (const text of [
    "B1234\n0099\n",
    "B1234, 0099",
    "2025 Güz\nB1234\n0099",
    "BLM401 listesi\nNo\nB1234\n0099",
    "Liste\nB1234\n0099",
  ])
    assert.deepEqual(parseStudents(text), ["B1234|", "0099|"], text);
  assert.deepEqual(parseStudents("no,grade\n2021001,85\n2021002,90\n"), ["2021001|", "2021002|"]);
  assert.deepEqual(parseStudents("B1234\t85\n0099\t90\n"), ["B1234|", "0099|"]);

  for (const [text, problem] of [
    ["No;Ad\n1001;Bir\n;İki\n", { code: "noStudentId", line: 3, given: "İki" }],
    ["No;Ad\n2,02311E+11;Bir\n", { code: "shortenedId", line: 2, given: "2,02311E+11" }],
    ["Ad Bir\nAd İki\n", { code: "studentCount", limit: 10_000 }],
  ])
    assert.throws(() => parseStudents(text), { problem });
});

for (const [file, firstId, namePrefix, skippedLineCount] of [
  ["canvas-gradebook.csv", 20231101042, "Student,", 2],
  ["national-id.csv", 231101042, "Öğrenci", 1],
  ["phone-column.tsv", 23042, "Öğrenci", 1],
  ["float-ids.csv", 20231101042, "Student", 1],
  ["repeated-header-and-total.csv", 231101042, "Öğrenci", 3],
  ["multiline-cell.csv", 231101042, "Student", 1],
]) {
  test(`${file} has three students`, () => {
    const { students, skippedLines } = parseRoster(readRosterFixture(file));
    const expected = [..."ABC"].map((letter, i) => ({ id: String(firstId + i), name: `${namePrefix} ${letter}` }));
    assert.deepEqual([students, skippedLines.length], [expected, skippedLineCount]);
  });
}

test("a row that would lose or merge a student is rejected with its line", () => {
  for (const [text, problem] of [
    [readRosterFixture("empty-first-id.csv"), { code: "noStudentId", line: 2, given: "Student A" }],
    [readRosterFixture("duplicate-ids.csv"), { code: "duplicateId", line: 2, lastLine: 4, given: "0231101042" }],
    [",Bir\n1002,İki\n", { code: "noStudentId", line: 1, given: "Bir" }],
    ['ID,Name,Note\n1001,Bir,"a\nb"\n,İki,\n', { code: "noStudentId", line: 4, given: "İki" }],
    ["Name,ID\nBir,1001\nİki, Ad,1002\n", { code: "noStudentId", line: 3, given: "İki Ad 1002" }],
    ['ID,Name\n1001,"Bir\n1002,İki\n', { code: "brokenQuote", line: 2 }],
    ['ID,Name\n1001,"Bir\n1002,İki"\n1003,Üç\n', { code: "brokenQuote", line: 2 }],
    ["No;Ad\n1001;Bir\nAd;No\nİki;1002\n", { code: "secondHeader", line: 3 }],
  ])
    assert.throws(() => parseRoster(text), { problem }, text);
});

test("titles, totals and exact repeats are skipped and listed, and other columns are ignored", () => {
  const text = "Ders No;401\nAd;No\nBir;1001\nİki;1002\nBİR;01001\nToplam;2\n";
  assert.deepEqual(parseRoster(text).skippedLines, ["Ders No 401", "Ad No", "BİR 01001", "Toplam 2"]);
  for (const variant of [
    text,
    "1001;Bir\nNo;Ad\n1002;İki\n",
    "Quiz,SIS User ID,Student\n10.00,,Points Possible\n7,1001,Bir\n9,1002,İki\n",
    "Matrikel;Vorname\n1001;Bir\n1002;İki\n",
    "No;Ad;Öğrenci;Baba Adı\n1;Bir;1001;X\n2;İki;1002;Y\n",
    "Bir\t05550000001\t1001\nİki\t05550000002\t1002\n",
    "10000000146;1001;Bir\n11111111110;1002;İki\n",
    'ID,Name\n="1001",Bir\n"1,002",İki\n',
    'Student,ID,SIS User ID\nBir,71,1001\nİki,72,1002\n"Student, Test",73,\n',
  ])
    assert.deepEqual(parseStudents(variant), ["1001|Bir", "1002|İki"], variant);
});

test("an unclear id column is not guessed, and can be selected by heading or by number", () => {
  for (const [text, values] of [
    ["481516,20231101042,Bir\n481523,20231101043,İki\n", ["1: 481516", "2: 20231101042"]],
    ["Ad;T.C. Kimlik No\nBir;11111111110\n", ["2: T.C. Kimlik No"]],
    ["Öğrenci no sırasıyla\n1;1001;Bir\n2;1002;İki\n", ["1: Öğrenci no sırasıyla", "2: 1001"]],
    ["Student,ID,SIS User ID\nBir,481516,\n", ["2: ID"]],
  ])
    assert.throws(() => parseRoster(text), { problem: { code: "whichIdColumn", values } }, text);
  const canvas = readRosterFixture("canvas-gradebook.csv");
  assert.equal(parseStudents(canvas, { idColumn: "sis login id" })[0], "s.a|Student, A");
  assert.equal(parseStudents(canvas, { idColumn: "2", nameColumns: ["4", "Section"] })[0], "481516|s.a Section 1");
  for (const idColumn of ["0", "7", "", "Numara"])
    assert.throws(
      () => parseRoster(canvas, { idColumn }),
      ({ problem }) => problem.code === "missingColumn",
    );
});

test("every command that reads a roster names the candidates and accepts --id-column", () => {
  const roster = "Eski;Yeni;Ad\n1001;2001;Bir\n";
  for (const command of ["exercises quantization", "quantization --bits 4"]) {
    const { status, stderr } = runCommand(`${command} --seeds-file -`, roster);
    assert.equal(status, 2);
    assert.match(stderr, /1: Eski; 2: Yeni.*--id-column/s);
    assert.match(runCommand(`${command} --seeds-file - --id-column Yeni`, roster).stdout, /\n2001,Bir,/);
    assert.match(runCommand(`${command} --seeds 1 --id-column 2`).stderr, /only with --seeds-file/);
  }
});

test("a roster past a limit is rejected by its size, whatever its encoding", () => {
  const { stderr } = runCommand("exercises quantization --seeds-file -", Buffer.alloc(5_000_001, 0xfe));
  assert.match(stderr, /larger than the limit of 5 MB/);
  const listIds = (length) => Array.from({ length }, (_, i) => 100_000 + i).join("\n");
  assert.equal(parseRoster(listIds(10_000)).students.length, 10_000);
  assert.throws(() => parseRoster(listIds(10_001)), { problem: { code: "studentCount", limit: 10_000 } });
});

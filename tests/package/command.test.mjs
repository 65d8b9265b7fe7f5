import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run } from "weightlab";
import { getSettings, getTables, labNames, toKebabCase } from "#wasm/schema";
import { tickets, toCsv } from "../support/tickets.mjs";

const runCommand = (commandLine, input) =>
  spawnSync(process.execPath, ["wasm/lib/command.js", ...commandLine.split(" ")], { input, encoding: "utf8" });

test("text, Markdown and CSV output match the lesson's values in both languages", () => {
  assert.match(runCommand("adaptation").stdout, /LoRA r=2 +480 +0\.2094 +0\.9583 +0\.9306 +1\.0000 +0\.5533\n/);
  assert.match(
    runCommand("quantization --format markdown --lang tr").stdout,
    /\| +4 \| 0,13333 \| +8577351680 \| +62 \| 0,8000 \|/,
  );
  assert.equal(
    runCommand("adaptation --tables base --format csv --lang tr").stdout,
    "\ufeffTohum;Genel;Hedef\r\n20260218;1,0000;0,2500\r\n20260219;1,0000;0,0833\r\n",
  );
});

test("JSON output equals the result of run()", async () => {
  const output = JSON.parse(
    runCommand("adaptation --seed 7 --ranks 1,8 --adapt-rate=0,05 --runs 30 --workers 2 --format json").stdout,
  );
  assert.deepEqual(output, await run("adaptation", { seed: 7, ranks: [1, 8], adaptRate: 0.05, runs: 30 }));
});

test("a diverged run is labelled, and 20 runs are printed as a summary", () => {
  assert.match(runCommand("adaptation --seed 20260223 --data-seed 20260218").stdout, /r=1 +270 +0\.1178 +diverged/);
  const summaryOutput = runCommand("adaptation --runs 20").stdout;
  assert.match(summaryOutput, /Summary \(20 runs;/);
  assert.doesNotMatch(summaryOutput, /Target A/);
});

test("usage errors exit with status 2 and name the cause", () => {
  for (const [commandLine, message] of [
    ["adaptation --seed -1", /seed must be a whole number/],
    ["adaptation --ranks=", /ranks must be a list/],
    ["adaptation --sede 1", /no setting or option --sede.*--seed,.*--format/],
    ["adaptation --seed", /--seed needs a value/],
    ["adaptation --ranks 1 2", /Unexpected argument "2"/],
    ["adaptation --format xml", /format must be one of/],
    ["adaptation --width 0 --lang tr", /width, 1 ile 2048 arasında/],
    ["compression --data missing.csv", /"missing.csv" cannot be read/],
    ["adaptation --seeds 1,x", /each with a digit in their id/],
  ]) {
    const { status, stderr, stdout } = runCommand(commandLine);
    assert.deepEqual([status, stdout], [2, ""], commandLine);
    assert.match(stderr, message);
  }
});

test("--help and docs/settings.md list every declared setting and table", () => {
  const docs = readFileSync("docs/settings.md", "utf8");
  for (const lab of labNames) {
    const help = runCommand(`${lab} --help`).stdout;
    for (const { name } of getSettings(lab))
      assert.ok(help.includes(`--${toKebabCase(name)} `) && docs.includes(`\`${name}\``), name);
    for (const { id } of getTables(lab)) assert.ok(help.includes(`  ${id} `) && docs.includes(`\`${id}\``), id);
  }
});

test("an answer key has one row per student, with the id verbatim and the tables that the page shows", () => {
  const runAnswerKey = (commandLine, roster) => runCommand(`${commandLine} --seeds-file -`, roster);
  const { stdout, stderr } = runAnswerKey("quantization --bits 4", "Öğrenci no\r\n20260218\r\n\r\n007\r\nB1234\r\n");
  const [header, ...rows] = stdout.trim().split("\r\n");
  assert.match(stderr, /Students: 3\. Skipped lines: Öğrenci no/);
  assert.match(header, /^Student,Name,Seed,4 bits: Step,.*,4 bits: Topic,4 bits: Team,4 bits: Urgency$/);
  assert.match(rows[0], /^20260218,,20260218,.*,0.8000,0.9083,0.9333$/);
  assert.match(rows[1], /^007,,7,/);
  assert.match(rows[2], /^B1234,,\d+,/);

  const [{ student, tables }] = JSON.parse(runAnswerKey("adaptation --ranks 2 --runs 12 --format json", "5\n").stdout);
  assert.deepEqual([student, Object.keys(tables)], ["5", ["summary"]]);
});

test("dataset labels are escaped in CSV, Markdown and terminal output", () => {
  const labels = { Fatura: "=1+1", Arıza: "<img src=x>|", Sayaç: "\x1b[2Jx" };
  const data = toCsv(tickets.map(([text, label, domain]) => [text, labels[label], domain]));
  const printLabels = (format) => runCommand(`adaptation --data - --tables labels --format ${format}`, data).stdout;
  assert.match(printLabels("csv"), /\r\n"'=1\+1",/);
  assert.match(printLabels("markdown"), /&lt;img src=x>\\\|/);
  assert.ok(!printLabels("text").includes("\x1b"));
});

test("skipped rows and the lesson's training accuracy are reported on stderr, whatever the tables are", () => {
  const note = /general accuracy is measured on the records that the base model was trained on/;
  for (const flags of ["--tables base", "--format json", "--tables base --seeds 1,2"]) {
    assert.match(runCommand(`adaptation ${flags}`).stderr, note);
  }
  assert.equal(runCommand("quantization").stderr, "");
  for (const flags of ["--tables labels", "--tables labels --format json", "--tables tradeoff --seeds 1,2"]) {
    const { stderr } = runCommand(`compression --data tests/data/inputs/by-split.json ${flags}`);
    assert.equal(stderr, 'Rows set aside: 2. Neither train nor test ("val"). Lines: 37, 41\n');
  }
  assert.equal(runCommand("compression --data - --tables labels", toCsv(tickets)).stderr, "");
});

test("every summary states what was varied, and findings are printed as sentences", () => {
  assert.match(runCommand("adaptation --runs 12 --vary all").stdout, /12 runs; starting weights and records varied/);
  assert.match(
    runCommand("adaptation --runs 12 --tables comparison --format csv").stdout,
    /,only the starting weights varied\r/,
  );
  assert.match(
    runCommand("quantization --runs 12 --tables claims --format markdown --lang tr").stdout,
    /talepler değişti/,
  );
  assert.match(runCommand("quantization --tables findings").stdout, /erasedRows .* rounding erases 24 of the 121 rows/);
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { run } from "weightlab";
import {
  createFactors,
  createModelFiles,
  createWeights,
  encodeSafetensors,
  encodeSafetensorsHeader,
} from "../support/model-files.mjs";

/** Writes `files` to a temporary directory, in which the returned `runCommand` runs `weightlab weights`. */
function createWorkspace(testContext, files) {
  const directory = fs.mkdtempSync(join(tmpdir(), "weightlab-"));
  testContext.after(() => fs.rmSync(directory, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(directory, name)), { recursive: true });
    fs.writeFileSync(join(directory, name), contents);
  }
  const runCommand = (commandLine) =>
    spawnSync(process.execPath, [resolve("wasm/lib/command.js"), "weights", ...commandLine.split(" ")], {
      cwd: directory,
      encoding: "utf8",
    });
  return { directory, runCommand };
}

const tensors = {
  "layers.0.up.weight": { shape: [4, 256], dtype: "BF16" },
  "layers.0.down.weight": { shape: [4, 96] },
};

test("a file, a cached snapshot of symbolic links and the cached repository all give the result of run()", async (t) => {
  const { directory, runCommand } = createWorkspace(t, {
    "repository/blobs/9f2c": encodeSafetensors(tensors),
    "repository/refs/main": "abc",
    "repository/snapshots/abc/tokenizer.json": "{}",
    "repository/snapshots/abc/training_args.bin": "PK\x03\x04",
    "repository/snapshots/abc/checkpoint-1/model.safetensors": encodeSafetensors(tensors),
  });
  fs.symlinkSync("../../blobs/9f2c", join(directory, "repository/snapshots/abc/model.safetensors"));
  const expected = await run("weights", { quantizers: ["q4_0", "q4_k"] }, { files: createModelFiles(tensors) });
  for (const path of ["repository/blobs/9f2c", "repository/snapshots/abc", "repository"]) {
    const { stdout, stderr } = runCommand(`${path} --quantizers q4_0,q4_k --format json`);
    assert.deepEqual(JSON.parse(stdout), expected);
    assert.match(stderr, /rows are not whole blocks.*\n.*1 of 2\.\nWeight error is not accuracy/);
  }
});

test("tensor names stay text in terminals, Markdown and CSV", (t) => {
  const hostile = { "=SUM(1)|<b>\x1b[2J\n": { shape: [1, 32], values: createWeights(32, 1, 1e30) } };
  const { runCommand } = createWorkspace(t, { "m.safetensors": encodeSafetensors(hostile) });
  for (const [format, pattern] of Object.entries({
    text: /\n=SUM\(1\)\|<b> \[2J +1 × 32/,
    markdown: /=SUM\(1\)\\\|&lt;b>/,
    csv: /\n"'=SUM/,
  })) {
    const { stdout, stderr } = runCommand(`m.safetensors --tables tensors,errors,findings --format ${format}`);
    assert.match(stdout, pattern);
    assert.ok(!(stdout + stderr).includes("\x1b"));
    if (format === "csv") assert.doesNotMatch(stdout, /[\n,]"?=/);
  }
});

test("--truncate-rank writes a smaller adapter, and never overwrites a file", (t) => {
  const adapter = encodeSafetensors({ ...createFactors("m", [40, 8, 32]), "score.weight": { shape: [2, 32] } });
  const { directory, runCommand } = createWorkspace(t, {
    "lora/adapter_model.safetensors": adapter,
    "lora/adapter_config.json": '{"r": 8, "lora_alpha": 16}',
    "used/adapter_config.json": "kept",
  });
  assert.match(runCommand("lora --truncate-rank 2 --output-directory out/small").stdout, /\n +2 +576 +0\./);
  const getSpectra = (path) =>
    JSON.parse(runCommand(`${path} --format json`).stdout).tables.spectra.map(({ value }) => value.toPrecision(5));
  assert.deepEqual(getSpectra("out/small"), getSpectra("lora").slice(0, 2));

  for (const [commandLine, message] of Object.entries({
    "lora --truncate-rank 2 --output-directory lora": /never overwritten/,
    "lora --truncate-rank 2 --output-directory used": /never overwritten/,
    "lora --truncate-rank 9 --output-directory new": /from 1 to/,
    "lora/adapter_model.safetensors --truncate-rank 2 --output-directory new": /needs its adapter_config.json/,
    "lora --truncate-rank 2": /only with --output-directory/,
    absent: /ENOENT/,
    out: /no safetensors or GGUF file/,
  })) {
    const { status, stdout, stderr } = runCommand(commandLine);
    assert.deepEqual([status, stdout], [2, ""], commandLine);
    assert.match(stderr, message);
  }
  assert.deepEqual(fs.readFileSync(join(directory, "lora/adapter_model.safetensors")), adapter);
  assert.deepEqual(
    [fs.readdirSync(directory).sort(), fs.readdirSync(join(directory, "used"))],
    [["lora", "out", "used"], ["adapter_config.json"]],
  );
  assert.match(runCommand("lora/adapter_model.safetensors").stderr, /scale of the update is unknown/);
});

test("a matrix beyond 4 GB in a sparse file is read by the command and by workers", async (t) => {
  const [paddingBytes, values] = [5e9, createWeights(1024, 1)];
  const header = encodeSafetensorsHeader({
    padding: { dtype: "U8", shape: [paddingBytes], data_offsets: [0, paddingBytes] },
    last: { dtype: "F32", shape: [4, 256], data_offsets: [paddingBytes, paddingBytes + 4096] },
  });
  const { directory, runCommand } = createWorkspace(t, { "large.safetensors": header });
  const path = join(directory, "large.safetensors");
  fs.truncateSync(path, header.length + paddingBytes);
  fs.appendFileSync(path, values);
  const { errors } = (await run("weights", {}, { files: createModelFiles({ last: { shape: [4, 256], values } }) }))
    .tables;
  assert.deepEqual(JSON.parse(runCommand("large.safetensors --format json").stdout).tables.errors, errors);
  const files = { large: await fs.openAsBlob(path) };
  const { tables } = await run("weights", {}, { files, workers: 2, tables: ["tensors", "errors", "inspected"] });
  assert.deepEqual([tables.errors, tables.tensors[0].bytes], [errors, paddingBytes]);

  fs.truncateSync(path, header.length);
  await assert.rejects(run("weights", {}, { files }), ({ problem }) => problem.code === "unreadableFile");
});

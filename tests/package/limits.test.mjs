import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { run } from "weightlab";
import { parseDataset } from "#wasm/datasets";
import { maxSheetBytes, parseSheet } from "#wasm/exercises";
import { createPlan, getRuntime } from "#wasm/runtime";
import { findSetting, parseSetting } from "#wasm/schema";
import { parseLink } from "../../web/src/state/link.ts";

const longText = "word ".repeat(200_001);
const nestedJson = "[".repeat(100_000) + "]".repeat(100_000);
const rowTooLong = (line) => ({ code: "rowTooLong", line, limit: 1_000_000 });
const jsonTooDeep = (line) => ({ code: "jsonTooDeep", line, limit: 64 });
const tooManyColumns = { code: "tooManyColumns", limit: 16_384 };
const wideRecord = Object.fromEntries(Array.from({ length: 16_385 }, (_, index) => [`c${index}`, 0]));

for (const [name, text, problem] of [
  ["a long cell", `text,label\na,1\n${longText},2\n`, rowTooLong(3)],
  ["a long header", longText, rowTooLong(1)],
  ["a long multiline cell", `text,label\na,1\n"${"word word\n".repeat(100_001)}",2\n`, rowTooLong(3)],
  ["a long JSON record", `[["a",1],\n["${longText}",2]]`, rowTooLong(2)],
  ["a long JSON Lines record", `{"text":"a","label":1}\n{"text":"${longText}","label":2}`, rowTooLong(2)],
  ["too many CR line endings", `text,label${"\r".repeat(5_000_001)}`, { code: "tooManyLines", limit: 5_000_000 }],
  ["too many columns", `text,label${",c".repeat(16_383)}\n`, tooManyColumns],
  ["too many JSON keys", JSON.stringify([wideRecord]), tooManyColumns],
  ["a deeply nested JSON record", `[\n{"text":${nestedJson},"label":1}]`, jsonTooDeep(2)],
  ["deeply nested JSON metadata", `{"info":{"a":${nestedJson}}}`, jsonTooDeep(1)],
  ["a deeply nested JSON Lines record", `{"text":"a","label":1}\n{"text":${nestedJson},"label":1}`, jsonTooDeep(2)],
]) {
  test(`a dataset with ${name} is rejected, and no oversized text is parsed or normalized`, (t) => {
    const mocks = [t.mock.method(JSON, "parse"), t.mock.method(String.prototype, "normalize")];
    assert.throws(() => parseDataset(text, {}), { problem });
    const [parsedTexts, normalizedTexts] = mocks.map(({ mock }) =>
      mock.calls.map((call) => (call.this === JSON ? call.arguments[0] : call.this)),
    );
    assert.ok([...parsedTexts, ...normalizedTexts].every(({ length }) => length <= 200_000));
  });
}

test("a row of exactly the length limit is read", () => {
  assert.deepEqual(parseDataset(`text,label\na,1\n${"b".repeat(999_998)},2\n`, {}).rows.labelNames, ["1", "2"]);
});

test("an oversized or deeply nested sheet is rejected before it is parsed", (t) => {
  const { mock } = t.mock.method(JSON, "parse");
  const oversized = `{"title":"${"a".repeat(maxSheetBytes)}"}`;
  assert.throws(() => parseSheet(oversized), { problem: { code: "fileTooLarge", limit: 5_000_000 } });
  assert.throws(() => parseSheet(`{"weightlabSheet":${nestedJson}}`), { problem: jsonTooDeep(1) });
  assert.equal(mock.callCount(), 0);
  const { stderr } = spawnSync(process.execPath, ["wasm/lib/command.js", "exercises", "-"], { input: oversized });
  assert.match(String(stderr), /larger than the limit of 5 MB/);
});

test("an oversized, deeply nested or circular setting is an invalid value", async () => {
  const circular = [];
  circular.push(circular);
  for (const ranks of [JSON.parse(nestedJson), circular, new Array(2 ** 32 - 1), longText])
    await assert.rejects(run("adaptation", { ranks }), /ranks must be a list/);
  const { core } = await getRuntime();
  assert.ok(
    JSON.stringify(createPlan(core, "adaptation", { ranks: Array(1e6).fill(1), vary: longText }).request).length <
      11_000,
  );
  const longList = "1,".repeat(1e6);
  assert.equal(parseSetting(findSetting("adaptation", "ranks"), longList), longList);
});

test("a link's unknown keys are ignored without being planned", () => {
  const entries = Array.from({ length: 2000 }, (_, index) => [`key${index}`, "1"]);
  const { link, ignoredEntries } = parseLink(`${new URLSearchParams(entries)}&seed=5`);
  assert.deepEqual([link.rawSettings, ignoredEntries], [{ seed: 5 }, entries]);
});

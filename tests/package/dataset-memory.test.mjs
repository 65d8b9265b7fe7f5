import assert from "node:assert/strict";
import { test } from "node:test";
import { getRuntime, loadDataset } from "#wasm/runtime";

// WebAssembly memory never shrinks, so this test needs its own process.
test("a dataset of distinct words is held once, in a heap of a few times its size", async (t) => {
  let nextWordId = 36 ** 4;
  const createRow = (_, row) =>
    `${Array.from({ length: 38 }, () => (nextWordId++).toString(36)).join(" ")},${row % 10}`;
  const file = new TextEncoder().encode(`text,label\n${Array.from({ length: 22_000 }, createRow).join("\n")}`);
  const runtime = await getRuntime();
  const { mock } = t.mock.method(WebAssembly, "instantiate");
  const dataset = await loadDataset(runtime, file, {});
  const memory = Object.values((await mock.calls[0].result).exports).find(
    (value) => value instanceof WebAssembly.Memory,
  );
  assert.equal(dataset.stats.vocabularySize, 38 * 22_000);
  assert.ok(memory.buffer.byteLength < 6.5 * file.length, `${memory.buffer.byteLength / file.length}`);
  const countBytes = (arrays) => arrays.reduce((sum, array) => sum + (array.byteLength ?? 0), 0);
  assert.ok(countBytes(Object.values(dataset.rows)) < file.length / 10);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";
import { invalidCalls } from "../support/invalid-calls.mjs";

// WebAssembly memory never shrinks, so another test in this process could hide a leak or exceed the limit.
test("5,000 rejected calls and 1,000 valid calls change neither the results nor the memory size", async (t) => {
  // The package does not expose its instances, so their memories are collected at instantiation.
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  const expected = await run("adaptation", { runs: 1 });
  await run("quantization");
  const instances = await Promise.all(instantiate.mock.calls.map(({ result }) => result));
  const memories = instances
    .flatMap((instance) => Object.values(instance.exports))
    .filter((value) => value instanceof WebAssembly.Memory);
  const getMemorySizes = () => memories.map(({ buffer }) => buffer.byteLength);
  const initialSizes = getMemorySizes();

  for (let i = 0; i < 5000; i++) await assert.rejects(run(...invalidCalls[i % invalidCalls.length].slice(0, 2)));
  for (let seed = 0; seed < 1000; seed++)
    await (seed % 4 ? run("quantization", { seed }) : run("adaptation", { seed, runs: 1 }));
  assert.deepEqual(await run("adaptation", { runs: 1 }), expected);
  assert.deepEqual(getMemorySizes(), initialSizes);
  assert.ok(initialSizes.length > 0 && initialSizes.every((byteCount) => byteCount < 32e6), `${initialSizes}`);
});

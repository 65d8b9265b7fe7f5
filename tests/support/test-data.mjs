import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const readJsonFixture = (file) => JSON.parse(readFileSync(new URL(`../data/${file}`, import.meta.url), "utf8"));

export const readInputFile = (file) => readFileSync(new URL(`../data/inputs/${file}`, import.meta.url));

/** Compares integers exactly, reals to 1e-12 and singular values to 1e-6. `actual` may have additional keys. */
export function assertClose(actual, expected, path = "") {
  if (
    typeof expected === "number" &&
    typeof actual === "number" &&
    (!Number.isInteger(expected) || path.startsWith("/spectrum"))
  ) {
    assert.ok(
      Math.abs(actual - expected) <= (path.startsWith("/spectrum") ? 1e-6 : 1e-12),
      `${path}: expected ${expected}, got ${actual}`,
    );
  } else if (typeof expected === "object" && expected !== null) {
    assert.equal(actual?.length, expected.length, path);
    for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], `${path}/${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

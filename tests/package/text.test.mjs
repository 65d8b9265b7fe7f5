import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { getCatalog } from "#wasm/locales";
import { formatWithUnit, parseSetting } from "#wasm/schema";
import { formatFixed, formatNumber, normalizeText } from "#wasm/util";

const [en, tr] = [getCatalog("en"), getCatalog("tr")];
const propertyOptions = { seed: 20260218, numRuns: 500 };

test("normalizeText() folds case and Latin accents, and preserves other scripts' combining marks", () => {
  assert.equal(normalizeText("İIıi, ÇĞÖŞÜ… Straße!"), "iiii cgosu strasse");
  assert.equal(normalizeText("ΟΔΟΣ Йод"), "οδοσ йод");
  assert.equal(normalizeText("किताबें हैं"), "किता बें हैं");
  assert.equal(normalizeText("停电了👍🏽🇹🇷"), "停 电 了 👍🏽 🇹🇷");
});

test("normalizeText() is invariant under case and Unicode normalization form", () => {
  const letters = fc.string({ unit: fc.constantFrom(..."aAçÇğĞıIiİöÖşŞéÉßñ яЯйЙσςΣάΆ한.'") });
  const isNormalizationStable = (text) =>
    [text.toUpperCase(), text.toLocaleLowerCase("tr"), text.normalize("NFD")].every(
      (form) => normalizeText(form) === normalizeText(text),
    );
  fc.assert(fc.property(letters, isNormalizationStable), propertyOptions);
});

test("numbers are rounded as Python formats them", () => {
  assert.deepEqual(
    [1 / 32, 3 / 32, 1 / 160, -1e-9].map((value) => formatFixed(value, 4, en)),
    ["0.0312", "0.0938", "0.0063", "0.0000"],
  );
  assert.equal(formatFixed(69 / 72, 4, tr), "0,9583");
  assert.deepEqual(
    [1234567.0625, -0.0001, 999].map((value) => formatNumber(value, tr)),
    ["1.234.567,0625", "-0,0001", "999"],
  );
  const referenceFormat = new Intl.NumberFormat("en", {
    roundingMode: "halfEven",
    minimumFractionDigits: 4,
    maximumFractionDigits: 4,
  });
  const fractions = fc
    .tuple(fc.nat(999), fc.constantFrom(32, 64, 72, 160, 800))
    .map(([correctCount, totalCount]) => correctCount / totalCount);
  fc.assert(
    fc.property(fractions, (value) => formatFixed(value, 4, en) === referenceFormat.format(value.toFixed(60))),
    propertyOptions,
  );
});

test("parseSetting() accepts either decimal mark and unit suffixes, and leaves ambiguous text unparsed", () => {
  const parseText = (text, setting) => parseSetting({ type: "integer", unit: "none", maxItems: 0, ...setting }, text);
  assert.deepEqual(
    ["0,5", "0.5", " −,5 "].map((text) => parseText(text, { type: "real" })),
    [0.5, 0.5, -0.5],
  );
  assert.deepEqual(parseText("1, 2;8 ", { maxItems: 9 }), [1, 2, 8]);
  assert.deepEqual(
    ["7B", "1,5 milyar"].map((text) => parseText(text, { unit: "count" })),
    [7e9, 1.5e9],
  );
  assert.equal(parseText("24 GB", { unit: "bits" }), 192e9);
  for (const text of ["1,000", "1.000", "0x10", "", "7B"]) assert.equal(parseText(text), text);
  const amounts = fc.tuple(
    fc.integer({ min: 1, max: 99999 }),
    fc.constantFrom(1, 1e4, 8e7, 1e9),
    fc.constantFrom("count", "bits"),
  );
  fc.assert(
    fc.property(
      amounts,
      ([digits, scale, unit]) =>
        parseText(formatWithUnit(digits * scale, unit) ?? String(digits * scale), { unit }) === digits * scale,
    ),
    propertyOptions,
  );
});

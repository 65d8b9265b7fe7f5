import assert from "node:assert/strict";
import { test } from "node:test";
import {
  computeLegacySheetHash,
  computeSheetHash,
  computeVariantHash,
  findBuiltInSheet,
  generateVariants,
  validateSheet,
} from "#wasm/exercises";
import { getRuntime } from "#wasm/runtime";
import { applyAnswer, emptyAttempt, mergeAttempts, reconcileAttempt } from "../../web/src/exercises/attempt.ts";
import {
  deserializeAttempt,
  parseSuspendData,
  parseWorkText,
  serializeSuspendData,
  serializeWorkText,
} from "../../web/src/exercises/attempt-format.ts";
import { createCustomSheet } from "../support/custom-sheet.mjs";

const createAttempt = (...answerLists) => ({
  ...emptyAttempt,
  responses: answerLists.map(
    (submittedAnswers) => submittedAnswers && { prediction: 1, submittedAnswers, variantHash: "a" },
  ),
});

test("a sheet keeps its hash through corrections, and gets another with a new title or question", () => {
  const hashEditedSheet = (editSheet) => {
    const sheet = createCustomSheet();
    editSheet(sheet.questions[0], sheet);
    return computeSheetHash(validateSheet(sheet));
  };
  const expected = computeSheetHash(createCustomSheet());
  for (const editSheet of [
    (question) => Object.assign(question.answer, { tolerance: 0.5 }),
    (question) => Object.assign(question, { prompt: "?", title: "!", show: ["summary"], controls: ["width"] }),
    (question) => Object.assign(question, { settings: { runs: 1, ranks: [2] } }),
  ])
    assert.equal(hashEditedSheet(editSheet), expected);
  for (const editSheet of [
    (_, sheet) => Object.assign(sheet, { title: "Resit" }),
    (question) => Object.assign(question.values.cell, { column: "general" }),
    (_, sheet) => sheet.questions.reverse(),
  ])
    assert.notEqual(hashEditedSheet(editSheet), expected);
});

test("an answer is kept for its variant, and is never graded against another", async () => {
  const [variants, otherVariants] = await generateVariants(await getRuntime(), createCustomSheet(), ["B77", "B78"]);
  assert.deepEqual(
    variants.map(computeVariantHash),
    ["1fzxdct", "1g0b4o4", "w6yfr9"],
    "variant hashes are a released format",
  );
  const attempt = applyAnswer(emptyAttempt, variants[0], 0.5);
  assert.deepEqual(reconcileAttempt(attempt, variants), attempt);
  assert.deepEqual(reconcileAttempt(attempt, otherVariants).responses, [null]);
  assert.equal(reconcileAttempt({ ...attempt, questionIndex: 99 }, variants).questionIndex, 3);
});

test("merging keeps the answers of both copies, and gives no extra tries", () => {
  const merged = mergeAttempts(createAttempt([1, 2], null, [7], []), createAttempt([1], [5], [8, 9], [3], [4]));
  assert.deepEqual(merged, createAttempt([1, 2], [5], [8, 9], [3], [4]));
  const restarted = { ...emptyAttempt, restartCount: 1 };
  assert.deepEqual([mergeAttempts(merged, restarted), mergeAttempts(restarted, merged)], [restarted, restarted]);
});

test("an invalid stored position opens the first question and keeps the answers", () => {
  for (const at of [-1, 1.5, "2", null]) {
    const attempt = deserializeAttempt(JSON.stringify({ round: 0, at, works: [{ guess: 1, tries: [2] }] }));
    assert.deepEqual([attempt.questionIndex, attempt.responses[0].submittedAnswers], [0, [2]]);
  }
  assert.equal(deserializeAttempt('{"round":0.5,"at":0,"works":[]}'), emptyAttempt);
});

test("the largest attempt fits in suspend_data, in ASCII", () => {
  const number = -0.0000012345678901234567;
  const response = { prediction: number, submittedAnswers: [number, number], variantHash: "1z141z3" };
  const attempt = { restartCount: 1e6, questionIndex: 30, responses: Array(30).fill(response) };
  const record = { sheetHash: "1z141z3", studentId: "学".repeat(100), attempt };
  assert.match(serializeSuspendData(record), /^[ -~]{1,4096}$/);
  assert.deepEqual(parseSuspendData(serializeSuspendData(record)), record);
});

test("saved work is found in a wrapped message, and no truncated part of it is accepted", () => {
  const record = { sheetHash: "abc", studentId: "Ayşe 7", attempt: createAttempt([1, 2], null, []) };
  const text = serializeWorkText(record);
  assert.deepEqual(parseWorkText(`Hello,\r\n${text.replace(/.{20}/g, "$&\r\n ")} Bye`), record);
  for (let length = 0; length < text.length; length++) assert.equal(parseWorkText(text.slice(0, length)), undefined);
});

test("the built-in sheets have the hashes that students' work is stored under", () => {
  const sheets = ["adaptation", "quantization"].map(findBuiltInSheet);
  assert.deepEqual(sheets.map(computeSheetHash), ["1xdo4je", "16ep1x9"]);
  assert.deepEqual(sheets.map(computeLegacySheetHash), ["cf0ttq", "1bfex97"]);
});

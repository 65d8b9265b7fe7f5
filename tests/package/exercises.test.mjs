import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "weightlab";
import {
  builtInSheets,
  formatVariant,
  generateVariants,
  getSolutionVariables,
  gradeAnswer,
  interpolateText,
  parseAnswer,
  parseSheet,
  validateSheet,
} from "#wasm/exercises";
import { formatProblem, getCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { createCustomSheet } from "../support/custom-sheet.mjs";
import { readJsonFixture } from "../support/test-data.mjs";

const runtime = await getRuntime();
const [en, tr] = ["en", "tr"].map((language) => getCatalog(language));
const studentIds = Array.from(
  { length: 1000 },
  (_, i) => [`0${20231001 + i}`, `B${231210002 + i}`, `${20231101042 + i}`][i % 3],
);

/** Returns [answer, isCorrect] pairs: every option, or the numeric answer and its two neighbours. */
function listCandidateAnswers(variant, { answer, options }) {
  if (options.length > 0) return options.map((_, i) => [i, i === variant.answer]);
  const value = parseAnswer(variant.question, String(answer));
  return [-1, 0, 1].map((offset) => [value + offset, offset === 0]).filter(([candidate]) => candidate > 1);
}

for (const [name, sheet] of Object.entries(builtInSheets)) {
  test(`${name} sheet: each of 1,000 students has exactly one answer per question, and answers vary`, async () => {
    assert.deepEqual(validateSheet(sheet), sheet);
    const variantsByStudent = await generateVariants(runtime, sheet, studentIds);
    const answerCountsByQuestion = sheet.questions.map(() => new Map());
    for (const variants of variantsByStudent) {
      assert.equal(variants.length, sheet.questions.length);
      for (const [i, variant] of variants.entries()) {
        const formatted = formatVariant(variant, en);
        answerCountsByQuestion[i].set(formatted.answer, (answerCountsByQuestion[i].get(formatted.answer) ?? 0) + 1);
        assert.ok(variant.variableSets.flatMap(Object.values).every((value) => value !== undefined && value !== null));
        for (const [candidate, isCorrect] of listCandidateAnswers(variant, formatted)) {
          const grade = gradeAnswer(variant, candidate);
          assert.equal(grade.isCorrect, isCorrect, `${formatted.id}: ${candidate}`);
          if (!isCorrect)
            assert.match(interpolateText(grade.hint, variant.question, grade.variables, tr), /^[^{}]+$/, formatted.id);
        }
        for (const messages of [en, tr]) {
          const { prompt, task, explanation, options } = formatVariant(variant, messages);
          assert.doesNotMatch([prompt, task, explanation, ...options].join(), /[{}]|NaN|undefined/);
        }
      }
    }
    const variedQuestions = answerCountsByQuestion.filter(
      (answerCounts) => Math.max(...answerCounts.values()) <= 0.6 * studentIds.length,
    );
    assert.ok(
      2 * variedQuestions.length >= answerCountsByQuestion.length,
      `${variedQuestions.length} of ${answerCountsByQuestion.length}`,
    );
    assert.deepEqual(
      (await generateVariants(runtime, sheet, [studentIds[7]], { workers: 1 }))[0],
      variantsByStudent[7],
    );
  });
}

test("an answer equals the cell that run() computes, in a run that did not diverge", async () => {
  const sheet = validateSheet(createCustomSheet());
  sheet.questions = [{ ...sheet.questions[0], settings: { ranks: [2], runs: 1, adaptRate: 0.16 } }];
  const variants = (await generateVariants(runtime, sheet, studentIds.slice(0, 20))).flat();
  for (const { settings, answer } of variants)
    assert.equal((await run("adaptation", settings)).tables.methods[3].field[0], answer);
  assert.equal(new Set(variants.map(({ settings }) => settings.seed)).size, 20);
});

test("numeric answers accept either decimal mark, and an anticipated mistake gets its specific hint", async () => {
  const [[frozen, , , , storage]] = await generateVariants(runtime, builtInSheets.adaptation, ["B231210002"]);
  const gradeText = (variant, answerText) => gradeAnswer(variant, parseAnswer(variant.question, answerText));
  assert.deepEqual([frozen.answer.toFixed(4), storage.answer], ["0.6111", 9492]);
  for (const answerText of ["61", "%61", "61,1 %", "0,6111", "0.61"])
    assert.ok(gradeText(frozen, answerText).isCorrect, answerText);
  for (const answerText of ["9492", "9.492", "9,492", "9 492"])
    assert.ok(gradeText(storage, answerText).isCorrect, answerText);
  for (const answerText of ["", "6l", "61 62", "1e999"])
    assert.equal(parseAnswer(frozen.question, answerText), undefined, answerText);
  assert.match(gradeText(frozen, String(getSolutionVariables(frozen).full)).hint.en, /full update's accuracy/);
});

test("student ids that differ only in leading zeros, case or whitespace get the same seed", async () => {
  const variants = await generateVariants(runtime, createCustomSheet(), [
    "020231001",
    "20231001",
    "B12",
    " b 12",
    "B13",
  ]);
  const seeds = variants.map(([{ settings }]) => settings.seed);
  assert.deepEqual([seeds[0], seeds[2], new Set(seeds).size], [seeds[1], seeds[3], 3]);
});

test("an invalid sheet is rejected with the path and the cause", async () => {
  const getErrorMessage = async (mutateSheet) => {
    const sheet = createCustomSheet();
    const text = mutateSheet(sheet.questions[0], sheet);
    try {
      await generateVariants(runtime, parseSheet(typeof text === "string" ? text : JSON.stringify(sheet)), ["1"]);
    } catch ({ problem }) {
      assert.doesNotMatch(formatProblem(problem, tr), /undefined/);
      return formatProblem(problem, en);
    }
  };
  const withFields = (fields) => (question) => Object.assign(question, fields);
  for (const [mutateSheet, expected] of [
    [() => "{", /not valid JSON/],
    [() => "null", /not an exercise sheet/],
    [(_, sheet) => Object.assign(sheet, { weightlabSheet: 2 }), /has format 2/],
    [withFields({ prompt: undefined }), /lacks questions\[1\]\.prompt/],
    [withFields({ promt: "x" }), /unknown field, questions\[1\]\.promt/],
    [withFields({ id: "choice" }), /questions\[2\] has the id of an earlier/],
    [withFields({ answer: { kind: "number", value: 0.94 } }), /answer\.value must be string; got 0\.94/],
    [withFields({ answer: { kind: "number", value: "cel" } }), /names "cel"\. It can name: cell/],
    [withFields({ show: ["levels"] }), /show names "levels"/],
    [withFields({ values: { cell: { table: "methods", column: "method" } } }), /column names "method"/],
    [withFields({ values: { cell: { table: "methods", column: "share" } } }), /fits several rows/],
    [withFields({ settings: { width: 0 } }), /Question "cell": width must be/],
    [withFields({ settings: { runs: 10_000, width: 256 } }), /more than 10 seconds/],
  ])
    assert.match(await getErrorMessage(mutateSheet), expected);
});

// Teachers reuse sheets and answer keys across releases, so this fixture is append-only.
for (const { sheet, student, answers } of readJsonFixture("sheets-1.json")) {
  test(`a format 1 sheet gives the recorded answers: ${sheet.title ?? sheet}, ${student}`, async () => {
    const [variants] = await generateVariants(runtime, builtInSheets[sheet] ?? validateSheet(sheet), [student]);
    assert.deepEqual(
      variants.map((variant) => formatVariant(variant, en).answer),
      answers,
    );
  });
}

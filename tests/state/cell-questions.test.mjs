import assert from "node:assert/strict";
import { test } from "node:test";
import { computeReport } from "#wasm/api";
import { formatVariant, generateVariants } from "#wasm/exercises";
import { getCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { findSetting, getColumns } from "#wasm/schema";
import { buildSheet, updateLocalizedText } from "../../web/src/state/draft.ts";
import { addOption, createCellQuestion, setGoalSetting } from "../../web/src/teacher/editor/cell-questions.ts";
import { refreshPrompt } from "../../web/src/teacher/editor/prompts.ts";

const context = { runtime: await getRuntime(), messages: getCatalog("en") };

/** `selector` is [lab, table, 0-based row index, column name, 1-based item]. */
async function pickCell([lab, table, rowIndex, columnName, item], settings = {}) {
  const report = await computeReport(lab, settings, { tables: [table] });
  const column = getColumns(lab, table).find(({ name }) => name === columnName);
  return { report, table, row: report.tables[table][rowIndex], column, item };
}

const createQuestion = async (kind, selector, settings = {}, messages = context.messages) =>
  createCellQuestion(kind, await pickCell(selector, settings), settings, { ...context, messages });

async function solveQuestion(question) {
  const [[variant]] = await generateVariants(context.runtime, buildSheet("Sheet", [question]), ["B77"]);
  return { variant, ...formatVariant(variant, context.messages) };
}

test("a generated prompt names the table, the run and the domain of its cell", async () => {
  for (const [selector, settings, expected] of [
    [["adaptation", "methods", 4, "general", 2], {}, /“LoRA r=2, General B” \(run B\) in the table “Share updated/],
    [["adaptation", "base", 1, "field"], {}, /“Row 2, Target” \(run B\)/],
    [["adaptation", "truncation", 0, "field"], { firstRun: 1, runs: 1 }, /\(run B\)/],
    [["adaptation", "confusion", 0, "count"], { inspectDomain: "general" }, /\(run A, .+, domain: General\)/],
    [["sizing", "files", 0, "bytes"], {}, /^What is “\w+, [^(]+” in the table/],
  ]) {
    assert.match((await createQuestion("number", selector, settings)).prompt, expected);
    assert.doesNotMatch((await createQuestion("number", selector, settings, getCatalog("tr"))).prompt, /undefined|run/);
  }
});

test("a generated prompt follows edits, and a teacher's own prompt is kept", async () => {
  const question = await createQuestion("choice", ["quantization", "margins", 0, "mean"]);
  const edited = { ...question, answer: { ...question.answer, pick: "lowest" } };
  assert.match(refreshPrompt(question, edited, context).prompt, /lowest/);
  assert.equal(refreshPrompt(question, { ...edited, prompt: "Mine" }, context).prompt, "Mine");
});

test("a choice compares a column's rows, and an added option keeps its own settings", async () => {
  const selector = ["adaptation", "methods", 1, "updated"];
  const question = await createQuestion("choice", selector, { ranks: [1] });
  assert.match((await solveQuestion(question)).answer, /^Full update/);
  const settings = { ranks: [1], width: 64 };
  const { answer, variant } = await solveQuestion(
    addOption(question, await pickCell(selector, settings), settings, context),
  );
  assert.match(answer, /^Full update.*: 64\)$/);
  assert.deepEqual(variant.question.controls, ["width"]);
});

test("a goal reads the row of its candidate, and a fixed row once it varies another setting", async () => {
  const goal = await createQuestion("goal", ["quantization", "levels", 3, "topic"]);
  const { variant, answer, prompt } = await solveQuestion(goal);
  const [target] = goal.draw.target;
  const { levels } = (await computeReport("quantization", { seed: variant.settings.seed }, { tables: ["levels"] }))
    .tables;
  assert.equal(answer, levels.findLast(({ topic }) => topic >= target).bits);
  assert.ok(prompt.endsWith(`first at least ${target}?`), prompt);
  const { values } = setGoalSetting(goal, findSetting("quantization", "requests"), context);
  assert.deepEqual(values.cell.row, { bits: 2 });
});

test("clearing a multilingual text removes one translation only", () => {
  assert.deepEqual(updateLocalizedText({ en: "a", tr: "b" }, "en", " "), { tr: "b" });
  assert.equal(updateLocalizedText({ en: "a" }, "en", ""), undefined);
});

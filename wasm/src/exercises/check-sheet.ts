/** The checks of a sheet that need the core. They run when a teacher loads or edits it, before any student opens it. */

import { throwProblem } from "../errors/weightlab-error.ts";
import { getCatalog } from "../locales/index.ts";
import { createPlan } from "../runtime/plan.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { ComputeOptions } from "../runtime/scheduler.ts";
import { formatExcerpt } from "../util/text.ts";
import { type ExerciseSheet, type Question, sheetVersion } from "./sheet-schema.ts";
import { resolveSettings, toCandidateSettings, type Variables } from "./variables.ts";
import { generateVariants } from "./variants.ts";

const maxCombinationCount = 256;
const sampleStudentIds = ["1", "2", "3"];

/** Every combination of `draw` items or, if there are too many, enough of them to contain every item. */
function listDrawCombinations({ draw = {} }: Question): Variables[] {
  const entries = Object.entries(draw);
  const combinationCount = entries.reduce((count, [, items]) => count * items.length, 1);
  const isExhaustive = combinationCount <= maxCombinationCount;
  return Array.from({ length: Math.min(combinationCount, maxCombinationCount) }, (_, index) => {
    let quotient = index;
    const combination = entries.map(([name, items]) => {
      const item = items[quotient % items.length];
      if (isExhaustive) quotient = Math.floor(quotient / items.length);
      return [name, item];
    });
    return Object.fromEntries(combination);
  });
}

/** Validates the settings of the figure and of each value, for every `draw` item and every candidate of a goal. */
function checkSettings({ core }: Runtime, question: Question): void {
  const { id, lab, answer, values } = question;
  const goalName = answer.kind === "goal" ? answer.setting : undefined;
  const candidates = answer.kind === "goal" ? answer.among : [0];
  const overridesList = [{}, ...Object.values(values).flatMap(({ at }) => (at ? [at] : []))];
  const settingsJsons = listDrawCombinations(question).flatMap((drawn) =>
    candidates.flatMap((candidate) => {
      const variables = goalName ? { ...drawn, [goalName]: candidate } : drawn;
      const settings = {
        ...resolveSettings(lab, question.settings ?? {}, drawn),
        ...(goalName && toCandidateSettings(lab, goalName, candidate)),
      };
      return overridesList.map((at) => JSON.stringify({ ...settings, ...resolveSettings(lab, at, variables) }));
    }),
  );
  for (const json of new Set(settingsJsons)) {
    const [error] = createPlan(core, lab, JSON.parse(json)).validationErrors;
    if (error) throwProblem({ code: "questionSettings", id, cause: error.problem });
  }
}

/** A misspelled finding would otherwise read as one that is absent. */
function checkFindingIds({ id, values }: Question): void {
  const allowed = Object.keys(getCatalog().findings);
  for (const [name, { finding }] of Object.entries(values))
    if (finding && !allowed.includes(finding))
      throwProblem({ code: "sheetName", path: `${id}.values.${name}.finding`, given: formatExcerpt(finding), allowed });
}

export const toSingleQuestionSheet = (question: Question): ExerciseSheet => ({
  weightlabSheet: sheetVersion,
  title: question.id,
  questions: [question],
});

/** Throws if any student could get invalid settings, or if a sample student gets no variant with a single answer. */
export async function checkSheet(runtime: Runtime, sheet: ExerciseSheet, options: ComputeOptions = {}): Promise<void> {
  for (const question of sheet.questions) {
    checkFindingIds(question);
    checkSettings(runtime, question);
  }
  await generateVariants(runtime, sheet, sampleStudentIds, options);
}

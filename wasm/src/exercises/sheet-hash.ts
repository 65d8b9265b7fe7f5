/** Identifies a sheet in storage keys and in SCORM's `suspend_data`, so every result here is a released format. */

import { isPlainObject } from "../util/objects.ts";
import type { Variant } from "./grading.ts";
import type { ExerciseSheet, Question } from "./sheet-schema.ts";
import { computeChecksum } from "./students.ts";

const sortKeys = (_key: string, value: unknown) =>
  isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const hashValue = (value: unknown) => computeChecksum(JSON.stringify(value, sortKeys)).toString(36);

/** The fields that give a stored answer its meaning. */
function pickAnswerIdentity({ answer }: Question): unknown[] {
  if (answer.kind === "number") return [answer.value, answer.percent ?? false];
  if (answer.kind === "choice") return [answer.pick, answer.options.map(({ value }) => value)];
  return [answer.setting, answer.among, answer.conditions];
}

/**
 * Covers the title and what each question asks for. A new title makes a new sheet, such as a resit, whereas
 * tolerances, the questions' texts and their figures can be corrected while students work.
 */
export function computeSheetHash({ title, questions }: ExerciseSheet): string {
  const identities = questions.map((question) => {
    const { id, lab, draw = {}, settings = {}, values, requires = [] } = question;
    return [id, lab, Object.entries(draw), settings, values, requires, pickAnswerIdentity(question)];
  });
  return hashValue([title, identities]);
}

/** Distinguishes the variants of one question. A new tolerance can reject the variant that a student answered. */
export const computeVariantHash = ({ question: { draw = {} }, settings, variableSets }: Variant): string =>
  hashValue([settings, Object.keys(draw).map((name) => variableSets[0]?.[name])]);

const legacyTextFields = ["title", "prompt", "task", "hint", "explanation", "text", "short", "beyond"];

/**
 * The hash under which release 0.1.0 stored attempts. It depends on key order: the file's for a built-in sheet, and
 * the schema's for a validated one.
 */
export function computeLegacySheetHash(sheet: ExerciseSheet): string {
  const json = JSON.stringify(sheet, (key, value) => (legacyTextFields.includes(key) ? undefined : value));
  return computeChecksum(json).toString(36);
}

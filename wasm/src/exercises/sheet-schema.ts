/**
 * The schema of an exercise sheet file; docs/sheets.md documents every field. Validation emits keys in the order
 * declared here, and `computeLegacySheetHash` depends on that order, so reordering fields orphans students' stored attempts.
 */

import * as v from "valibot";
import { labNames } from "../schema/declarations.ts";

export const sheetVersion = 1;
// A serialized attempt must fit in the 4,096 characters of SCORM's `suspend_data`.
const maxQuestionCount = 30;

const createArraySchema = <Item extends v.GenericSchema>(item: Item, minLength: number, maxLength: number) =>
  v.pipe(v.array(item), v.minLength(minLength), v.maxLength(maxLength));

const identifier = v.pipe(v.string(), v.regex(/^[A-Za-z][\w-]{0,39}$/));
const plainText = v.pipe(v.string(), v.minLength(1), v.maxLength(2000));
/** One string, or translations keyed by language code. */
const localizedText = v.union([plainText, v.pipe(v.record(v.string(), plainText), v.minEntries(1))]);
const scalar = v.union([v.number(), v.string()]);
const settings = v.record(v.string(), v.union([v.number(), v.string(), v.array(scalar)]));
const positiveInteger = v.pipe(v.number(), v.integer(), v.minValue(1));
const nonNegativeNumber = v.pipe(v.number(), v.minValue(0));

const valueSource = v.strictObject({
  table: v.string(),
  finding: v.optional(v.string()),
  row: v.optional(v.union([positiveInteger, v.record(v.string(), scalar)])),
  column: v.optional(v.string()),
  item: v.optional(positiveInteger),
  at: v.optional(settings),
});

const bound = v.optional(v.union([v.number(), identifier]));
const condition = v.strictObject({ value: identifier, atLeast: bound, atMost: bound });

const answer = v.variant("kind", [
  v.strictObject({
    kind: v.literal("number"),
    value: identifier,
    percent: v.optional(v.boolean()),
    tolerance: v.optional(nonNegativeNumber),
    mistakes: v.optional(createArraySchema(v.strictObject({ value: identifier, hint: localizedText }), 0, 8)),
  }),
  v.strictObject({
    kind: v.literal("choice"),
    options: createArraySchema(
      v.strictObject({ text: localizedText, value: identifier, hint: v.optional(localizedText) }),
      2,
      8,
    ),
    pick: v.picklist(["highest", "lowest"]),
    tolerance: v.optional(nonNegativeNumber),
  }),
  v.strictObject({
    kind: v.literal("goal"),
    setting: v.string(),
    among: createArraySchema(v.number(), 2, 16),
    conditions: createArraySchema(condition, 1, 4),
    short: v.optional(localizedText),
    beyond: v.optional(localizedText),
  }),
]);

/** The answers of `weights` depend on files, which a sheet does not carry. */
const sheetLabNames = labNames.filter((lab): boolean => lab !== "weights");

const question = v.strictObject({
  id: identifier,
  title: v.optional(localizedText),
  prompt: localizedText,
  task: v.optional(localizedText),
  hint: v.optional(localizedText),
  explanation: v.optional(localizedText),
  lab: v.picklist(sheetLabNames),
  draw: v.optional(v.record(identifier, createArraySchema(scalar, 1, 64))),
  settings: v.optional(settings),
  show: createArraySchema(v.string(), 1, 64),
  controls: v.optional(v.array(v.string())),
  values: v.pipe(v.record(identifier, valueSource), v.maxEntries(16)),
  requires: v.optional(createArraySchema(condition, 0, 8)),
  answer,
});

export const sheetSchema = v.strictObject({
  weightlabSheet: v.literal(sheetVersion),
  title: localizedText,
  questions: createArraySchema(question, 1, maxQuestionCount),
});

export type ExerciseSheet = v.InferOutput<typeof sheetSchema>;
export type Question = v.InferOutput<typeof question>;
export type LocalizedText = v.InferOutput<typeof localizedText>;
/** Selects a number from a table cell or a finding. */
export type ValueSource = v.InferOutput<typeof valueSource>;
export type Condition = v.InferOutput<typeof condition>;

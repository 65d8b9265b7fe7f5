import * as v from "valibot";
import { checkFileSize, checkJsonDepth } from "../datasets/index.ts";
import { throwProblem } from "../errors/weightlab-error.ts";
import { annotationIds, getColumns, getFigureIds, getSettings, getTables, isNumeric } from "../schema/declarations.ts";
import { formatExcerpt, inspectValue } from "../util/text.ts";
import { type Condition, type ExerciseSheet, type Question, sheetSchema, sheetVersion } from "./sheet-schema.ts";
import adaptation from "./sheets/adaptation.json" with { type: "json" };
import quantization from "./sheets/quantization.json" with { type: "json" };

export const maxSheetBytes = 5_000_000;

export const builtInSheets = { adaptation, quantization } as unknown as Record<string, ExerciseSheet>;

export const findBuiltInSheet = (name: string): ExerciseSheet | undefined =>
  Object.hasOwn(builtInSheets, name) ? builtInSheets[name] : undefined;

/** Throws if `question` refers to a setting, table, column or variable that neither its lab nor it declares. */
function validateNames(question: Question, questionPath: string): void {
  const { lab, values, answer, draw = {} } = question;
  const requireKnownNames = (field: string, names: (string | undefined)[], allowed: readonly string[]) => {
    const unknownName = names.find((name) => name !== undefined && !allowed.includes(name));
    if (unknownName !== undefined)
      throwProblem({ code: "sheetName", path: `${questionPath}.${field}`, given: formatExcerpt(unknownName), allowed });
  };
  const settingNames = getSettings(lab).map(({ name }) => name);
  const tableIds = getTables(lab).flatMap(({ id, role }) => (role === "download" ? [] : [id]));
  requireKnownNames("settings", Object.keys(question.settings ?? {}), settingNames);
  requireKnownNames("controls", question.controls ?? [], settingNames);
  requireKnownNames("show", question.show, [...getFigureIds(lab), ...tableIds, ...annotationIds]);

  for (const [name, { table, finding, row, column, at: overrides = {} }] of Object.entries(values)) {
    const findingTableIds = getTables(lab).flatMap(({ id, hasFindings }) => (hasFindings ? [id] : []));
    requireKnownNames(`values.${name}.table`, [table], finding ? findingTableIds : tableIds);
    const columns = getColumns(lab, finding ? "findings" : table);
    const numericColumnNames = columns.filter(isNumeric).map((declaration) => declaration.name);
    const columnNames = columns.map((declaration) => declaration.name);
    requireKnownNames(`values.${name}.column`, [column ?? (finding ? undefined : "")], numericColumnNames);
    requireKnownNames(`values.${name}.row`, Object.keys(typeof row === "object" ? row : {}), columnNames);
    requireKnownNames(`values.${name}.at`, Object.keys(overrides), settingNames);
  }

  const valueNames = Object.keys(values);
  const validateConditions = (field: string, conditions: Condition[] = []) => {
    const operands = conditions.flatMap(({ value, atLeast, atMost }) => [value, atLeast, atMost]);
    requireKnownNames(
      field,
      operands.filter((operand) => typeof operand === "string"),
      [...valueNames, ...Object.keys(draw)],
    );
  };
  validateConditions("requires", question.requires);
  if (answer.kind === "goal") {
    requireKnownNames("answer.setting", [answer.setting], settingNames);
    validateConditions("answer.conditions", answer.conditions);
  } else {
    const valueReferences = answer.kind === "number" ? [answer, ...(answer.mistakes ?? [])] : answer.options;
    requireKnownNames(
      "answer",
      valueReferences.map(({ value }) => value),
      valueNames,
    );
  }
}

/** Array indices are 1-based in error messages, to match the question numbers on the page. */
const formatIssuePath = ({ path }: v.BaseIssue<unknown>) =>
  (path ?? []).map(({ key }) => (typeof key === "number" ? `[${key + 1}]` : `.${formatExcerpt(String(key))}`)).join("");

export function validateSheet(data: unknown): ExerciseSheet {
  const version = (data as { weightlabSheet?: unknown } | null)?.weightlabSheet;
  if (version === undefined) throwProblem({ code: "notASheet" });
  if (version !== sheetVersion)
    throwProblem({ code: "sheetVersion", given: inspectValue(version), limit: sheetVersion });
  const { issues, output } = v.safeParse(sheetSchema, data, { abortEarly: true });
  if (issues) {
    const [issue] = issues;
    const path = formatIssuePath(issue).slice(1);
    if (issue.expected === "never") throwProblem({ code: "sheetExtra", path });
    if (issue.input === undefined) throwProblem({ code: "sheetLacks", path });
    throwProblem({ code: "sheetShape", path, expected: issue.expected ?? "", given: formatExcerpt(issue.received) });
  }
  const sheet = output as ExerciseSheet;
  for (const [index, question] of sheet.questions.entries()) {
    const path = `questions[${index + 1}]`;
    if (sheet.questions.findIndex(({ id }) => id === question.id) < index) throwProblem({ code: "sheetRepeats", path });
    validateNames(question, path);
  }
  return sheet;
}

export function parseSheet(text: string): ExerciseSheet {
  checkFileSize(text.length, maxSheetBytes);
  checkJsonDepth(text);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throwProblem({ code: "sheetNotJson", reason: formatExcerpt((error as Error).message) });
  }
  return validateSheet(data);
}

import { formatNumber } from "../../util/numbers.ts";
import { formatExcerpt } from "../../util/text.ts";
import type { CoreMessages, ExerciseProblems } from "../catalog.ts";
import { marks } from "./problems.ts";

export const exercises: CoreMessages["gradebook"] = {
  student: "Student",
  name: "Name",
  question: (number) => `Question ${number}`,
  openFigure: "Open the figure",
  figureList: "Figures, by variant",
  figureListHint: (variant) => `Your figures are in the list “Figures, by variant”, at number ${variant}.`,
  numberFormatHint: "Type numbers without a percent sign or marks between thousands.",
};

const flaws = {
  missing: "a cell that it reads is missing, fits several rows, or diverged",
  tie: "it has more than one answer, or a mistake gives the right one",
  unmet: "its goal or its requirements are not met, or the goal holds from the start",
};

export const exerciseProblems: ExerciseProblems = {
  unknownSheet: (p) => `There is no sheet "${p.given}". Give ${p.allowed.join(" or ")}, or a sheet's file.`,
  sheetNotJson: (p) => `The sheet is not valid JSON: ${p.reason}`,
  notASheet: () => "This is not an exercise sheet: it has no weightlabSheet field.",
  sheetVersion: (p) => `This sheet has format ${p.given}, and this weightlab reads format ${p.limit}.`,
  sheetShape: (p) => `In the sheet, ${p.path} must be ${p.expected}; got ${p.given}.`,
  sheetLacks: (p) => `The sheet lacks ${p.path}.`,
  sheetExtra: (p) => `The sheet has an unknown field, ${p.path}.`,
  sheetRepeats: (p) => `In the sheet, ${p.path} has the id of an earlier question.`,
  sheetName: (p) =>
    `In the sheet, ${p.path} names "${p.given}". It can name: ${p.allowed.map(formatExcerpt).join(", ")}.`,
  questionSettings: (p, _, explain) => `Question "${p.id}": ${explain(p.cause)}`,
  questionTooLong: (p) => `Question "${p.id}" needs more than ${p.limit} seconds for one student. Use fewer runs.`,
  noVariant: (p) =>
    `Question "${p.id}" has no sound variant for student ${p.student} after ${p.limit} tries: ${flaws[p.flaw]}.`,
  studentCount: (p) =>
    `A class list needs from 1 to ${formatNumber(p.limit, marks)} students, each with a digit in their id.`,
  noStudentId: (p) => `Line ${p.line} of the class list has no single student number: "${p.given}". Mend or delete it.`,
  shortenedId: (p) =>
    `Line ${p.line} of the class list has ${p.given}: the spreadsheet shortened the number. Format that column as text, and save again.`,
  badAddress: (p) => `"${p.given}" is not a web address. It must start with https:// or http://.`,
};

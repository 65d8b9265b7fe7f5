import { formatWithUnit } from "../../schema/setting-parser.ts";
import { formatNumber } from "../../util/numbers.ts";
import { formatExcerpt } from "../../util/text.ts";
import type { ProblemMessages } from "../message-types.ts";
import { numberSymbols } from "./formats.ts";
import { tables } from "./tables.ts";
import { weightProblems } from "./weight-problems.ts";

const formatValue = (value: number) => formatNumber(value, numberSymbols);
const formatExcerpts = (items: readonly string[]) => items.map(formatExcerpt).join(", ");

const flawDescriptions = {
  missing: "a cell that it reads is missing, fits several rows, or diverged",
  tie: "it has more than one answer, or a mistake gives the right one",
  unmet: "its goal or its requirements are not met, or the goal holds from the start",
};

const formatAllowedValues: ProblemMessages["formatAllowedValues"] = (
  { type, min, max, choices, maxItems, unit },
  formatter,
) => {
  if (type === "text") return `a text of at most ${formatValue(max)} bytes`;
  if (type === "choice") return `${maxItems ? "one or more" : "one"} of ${formatExcerpts(choices.filter(Boolean))}`;
  const range = `from ${formatter.formatNumber(min)} to ${formatWithUnit(max, unit) ?? formatter.formatNumber(max)}`;
  if (maxItems && type === "real") return `a list of up to ${maxItems} numbers, such as 0.02,0.04,0.08`;
  if (maxItems) return `a list of whole numbers ${range}, such as 1,2,8 (at least one, at most ${maxItems})`;
  const example = { none: "", count: ", such as 7B or 350M", bits: ", such as 24 GB; a bare number is bits" }[unit];
  return unit === "none" ? `a ${type === "integer" ? "whole " : ""}number ${range}` : `a size ${range}${example}`;
};

const problemFormatters: ProblemMessages["problems"] = {
  unknownLab: (problem) => `There is no lab ${problem.given}. The labs are ${formatExcerpts(problem.allowed)}.`,
  unknownTable: (problem) =>
    `This lab has no table ${problem.given}. Its tables are ${formatExcerpts(problem.allowed)}.`,
  unknownSetting: (problem) =>
    `This lab has no setting "${problem.given}". Its settings are ${formatExcerpts(problem.allowed)}.`,
  unknownOption: (problem) =>
    `There is no option ${problem.given}. The options are ${formatExcerpts(problem.allowed)}.`,
  badValue: (problem, formatter) =>
    `${formatter.formatName(problem.setting.name)} must be ${formatAllowedValues(problem.setting, formatter)}; got ${problem.given}.`,
  badChoice: (problem) => `${problem.name} must be one of ${formatExcerpts(problem.allowed)}; got ${problem.given}.`,
  badArgument: (problem) => `${problem.name} must be of type ${problem.expected}.`,
  needsOwnData: (problem, formatter) => `${formatter.formatName(problem.name)} applies only to your own data.`,
  needsLessonRecords: (problem, formatter) =>
    `${formatter.formatName(problem.name)} applies only to the lesson's records, not to your own data.`,
  fileHasSplit: (problem, formatter) =>
    `${formatter.formatName(problem.name)} cannot be used, since this file has a split column of its own.`,
  emptyRange: (_, formatter) =>
    `${formatter.formatName("rangeLow")} must be below ${formatter.formatName("rangeHigh")}.`,
  tooMuchMemory: (problem, formatter) =>
    `These settings need about ${formatValue(Math.ceil(problem.amount / 1e6))} MB of memory, and the limit is ${formatValue(problem.limit / 1e6)} MB. Lower one of ${problem.names.map(formatter.formatName).join(", ")}.`,
  notFinite: (problem) =>
    `The value at index ${problem.amount} is NaN or infinite; only finite values can be quantized.`,
  tooLargeForFormat: (problem) =>
    `The values from index ${problem.amount} are too large for ${problem.format}: it stores a half-precision number, which ends at 65,504.`,
  tooManyValues: (problem) => `At most ${formatValue(problem.limit)} values can be quantized at once.`,
  seedCount: (problem) => `An answer key needs from 1 to ${formatValue(problem.limit)} seeds.`,
  keyTooLong: (problem) =>
    `This answer key needs ${formatValue(problem.amount)} runs over all its seeds, and the limit is ${formatValue(problem.limit)}.`,
  labTakesNoData: (problem) => `The ${problem.lab} lab takes no data. Use adaptation or compression.`,
  oneDomain: () =>
    "Fine-tuning needs two domains, and this file has one. Add a domain column with base and target, or use the compression lab.",
  fileTooLarge: (problem) => `The file is larger than the limit of ${problem.limit / 1e6} MB.`,
  tooManyRows: (problem) => `The file has more than the limit of ${formatValue(problem.limit)} rows.`,
  tooManyLabels: (problem) =>
    `The file has more than the limit of ${formatValue(problem.limit)} labels. Is the right column used as the label?`,
  tooManyColumns: (problem) => `The file has more than the limit of ${formatValue(problem.limit)} columns.`,
  tooManyLines: (problem) =>
    `The file has more than the limit of ${formatValue(problem.limit)} lines, blank ones included.`,
  rowTooLong: (problem) =>
    `The row at line ${problem.line} is longer than the limit of ${formatValue(problem.limit)} characters.`,
  jsonTooDeep: (problem) =>
    `Line ${problem.line}: the JSON is nested deeper than the limit of ${problem.limit} levels.`,
  badJson: (problem) =>
    `The JSON is invalid at line ${problem.line}, or in the record that starts there. Look for a missing or extra comma, quotation mark or bracket.`,
  notJsonRecords: (problem) =>
    `Line ${problem.line}: expected records of one shape, as in [{"text": …, "label": …}, …] or {"train": [records], "test": [records]}.`,
  workbook: () => "This is a workbook or a zip archive. Open it in your spreadsheet program and save it as CSV UTF-8.",
  badEncoding: (problem) =>
    `The file is not ${problem.encoding.toUpperCase()} text. Save it as CSV UTF-8, or choose its encoding: Excel writes windows-1254 in Turkish, and windows-1252 in western languages.`,
  unknownEncoding: (problem) => `"${problem.encoding}" is not a known encoding. Try utf-8, windows-1254 or utf-16le.`,
  noRows: () => "The file has no rows of data. It needs a header with text and label, and rows below it.",
  missingColumn: (problem) =>
    `Line ${problem.line}: the header has no column "${problem.name}". It has: ${formatExcerpts(problem.header)}. Rename a column, or choose which to use.`,
  repeatedColumn: (problem) =>
    `Line ${problem.line}: more than one column could be "${problem.name}". Rename one, or choose which to use.`,
  brokenQuote: (problem) =>
    `Line ${problem.line}: a quotation mark is never closed, or closed too early or too late. Put the whole cell in quotes, and write a quotation mark inside it twice.`,
  extraCells: (problem) =>
    `Line ${problem.line} has ${problem.found} cells, and the header has ${problem.expected}. Put quotes around a text that contains the separator.`,
  notText: () => "This is not a text file. It must be CSV, TSV, JSON or JSON Lines.",
  noSeparator: () => "No column separator was found. Part each text from its label with a comma, a semicolon or a tab.",
  notJsonLines: (problem) => `Line ${problem.line} is not one whole JSON object. JSON Lines has one on each line.`,
  sameColumn: () => "The text and the label must come from two different columns.",
  needsColumnNumbers: () => "A file without a header needs its columns by number, such as text=2,label=1.",
  headerIsRow: (problem) =>
    `Line ${problem.line} was taken for the header, but it looks like a row of data. Say that the file has no header.`,
  allSetAside: (problem) => `No row can be used. ${tables.terms[problem.reason as "noText"]}: lines ${problem.lines}.`,
  noSplitWords: (problem) =>
    `The split column says neither train nor test; it has: ${formatExcerpts(problem.values)}. Change it, or leave that column out.`,
  noDomainColumn: () => "A base or a target was named, but no column is the domain. Choose one.",
  whichDomain: (problem) =>
    `The domain column has: ${formatExcerpts(problem.values)}. Say which is the base and which the target, or leave that column out.`,
  noSuchDomain: (problem) =>
    `No row has the domain "${problem.given}". The column has: ${formatExcerpts(problem.values)}.`,
  noWords: (problem) =>
    `No training text of the ${problem.name} domain holds a word. Is the right column used as the text?`,
  hiddenTestLabels: (problem) =>
    `No test row of the ${problem.name} domain has a label that was trained on (one has "${formatExcerpt(problem.names[1] ?? "")}"), so accuracy would mean nothing. If the test labels are hidden, remove those rows and the split column.`,
  badMinimum: (problem, formatter) =>
    `${formatter.formatName(problem.name)} must be from 0 to 1, or -1 to follow the unquantized model.`,
  rowAboveHeader: (problem) =>
    `Line ${problem.line} looks like a row of data, but stands above the header. Move the header to the top.`,
  secondHeader: (problem) => `Line ${problem.line} is a second header, with its columns in another order.`,
  oneLabel: (problem) =>
    `Every row, from line ${problem.line} to line ${problem.lastLine}, has the label "${problem.given}". At least two labels are needed.`,
  noTrainingRows: (problem) => `The split column marks no row of the ${problem.name} domain as train.`,
  noTestRows: (problem) =>
    `The split column marks no row of the ${problem.name} domain as test. Mark some, or remove the column.`,
  tooFewToSplit: (problem) =>
    `The ${problem.name} domain has too few different texts to hold any out: some label needs at least two.`,
  unreadableFile: (problem) => `The file "${problem.given}" cannot be read (${problem.reason}).`,
  workerDied: () => "A worker stopped twice before finishing, perhaps for lack of memory. Try smaller settings.",
  unexpected: (problem) => `Something went wrong inside weightlab: ${problem.reason}`,
  noWebAssembly: () =>
    "weightlab computes with WebAssembly, which is blocked or too old here. Try a current browser; on your own site, allow 'wasm-unsafe-eval' or embed with an iframe.",
  labHasNoSeed: (problem) => `The ${problem.lab} lab only counts, so it has no seeds to give an answer key for.`,
  modelConfigNotJson: ({ reason }) => `The config is not JSON. Copy the whole file, from { to }. (${reason})`,
  noModelType: () =>
    "The config has no model_type. Use the model's config.json, not its adapter, generation or tokenizer config.",
  unknownArchitecture: ({ given, allowed }) =>
    `The architecture "${given}" is not supported. These are: ${allowed.join(", ")}.`,
  badModelConfigValue: ({ name, given }) => `The config's ${name} cannot be ${given}.`,
  labTakesNoModelConfig: ({ lab }) => `Only sizing reads a model's config.json; ${lab} does not.`,
  modelAndModelConfig: () => "A model and a config.json were both given. Give one of them.",
  notInArchitecture: ({ name }, formatter) =>
    `This architecture has no use for ${formatter.formatName(name)}. Restore its default, or choose another architecture.`,
  tooManyLayers: ({ name, amount, limit }, formatter) =>
    `${formatter.formatName(name)} (${amount}) cannot be more than ${formatter.formatName("layers")} (${limit}).`,
  noAdaptableTarget: (_, formatter) =>
    `Experts cannot get adapters, so ${formatter.formatName("targets")} must include q, k, v or o.`,
  notDivisible: ({ names: [dividend = "", divisor = ""], amount, limit }, formatter) =>
    `${formatter.formatName(dividend)} (${formatValue(amount)}) must be a multiple of ${formatter.formatName(divisor)} (${formatValue(limit)}).`,
  halfASweep: (_, formatter) =>
    `A sweep needs both ${formatter.formatName("sweep")} and ${formatter.formatName("sweepValues")}.`,
  badSweepValue: (problem, formatter) =>
    `${formatter.formatName("sweepValues")} holds ${formatter.formatNumber(problem.amount)}, but ${formatter.formatName(problem.setting.name)} must be ${formatAllowedValues(problem.setting, formatter)}.`,
  sweepTooLong: (problem) =>
    `This sweep needs ${formatValue(problem.amount)} runs over all its values, and the limit is ${formatValue(problem.limit)}. Use fewer runs or values.`,
  keyCannotSweep: () => "An answer key cannot have a sweep.",
  unknownSheet: (problem) =>
    `There is no sheet "${problem.given}". Give ${problem.allowed.join(" or ")}, or a sheet's file.`,
  sheetNotJson: (problem) => `The sheet is not valid JSON: ${problem.reason}`,
  notASheet: () => "This is not an exercise sheet: it has no weightlabSheet field.",
  sheetVersion: (problem) =>
    `This sheet has format ${problem.given}, and this weightlab reads format ${problem.limit}.`,
  sheetShape: (problem) => `In the sheet, ${problem.path} must be ${problem.expected}; got ${problem.given}.`,
  sheetLacks: (problem) => `The sheet lacks ${problem.path}.`,
  sheetExtra: (problem) => `The sheet has an unknown field, ${problem.path}.`,
  sheetRepeats: (problem) => `In the sheet, ${problem.path} has the id of an earlier question.`,
  sheetName: (problem) =>
    `In the sheet, ${problem.path} names "${problem.given}". It can name: ${formatExcerpts(problem.allowed)}.`,
  questionSettings: (problem, _, formatCause) => `Question "${problem.id}": ${formatCause(problem.cause)}`,
  questionTooLong: (problem) =>
    `Question "${problem.id}" needs more than ${problem.limit} seconds for one student. Use fewer runs.`,
  noVariant: (problem) =>
    `Question "${problem.id}" has no sound variant for student ${problem.student} after ${problem.limit} tries: ${flawDescriptions[problem.flaw]}.`,
  studentCount: (problem) =>
    `A class list needs from 1 to ${formatValue(problem.limit)} students, each with a digit in their id.`,
  noStudentId: (problem) =>
    `Line ${problem.line} of the class list has no single student number: "${problem.given}". Mend or delete it.`,
  shortenedId: (problem) =>
    `Line ${problem.line} of the class list has ${problem.given}: the spreadsheet shortened the number. Format that column as text, and save again.`,
  duplicateId: (problem) =>
    `Lines ${problem.line} and ${problem.lastLine} of the class list give one id, ${problem.given}, to two names. Case and leading zeros do not tell ids apart. Correct one of them.`,
  whichIdColumn: (problem) =>
    `It is not clear which column of the class list holds the student numbers. Choose it. Candidates: ${problem.values.join("; ")}.`,
  badAddress: (problem) => `"${problem.given}" is not a web address. It must start with https:// or http://.`,
  moodleViewAddress: () =>
    "A view.php address is Moodle's page around the file, so links to it would lose their settings. Set the file's display to Open, open it, and copy the address that holds pluginfile.php.",
  notAnAssignment: () =>
    "This is not a whole assignment.json. Give the file that was saved when the assignment was created.",
  assignmentVersion: (problem) =>
    `This assignment has format ${problem.given}, and this weightlab reads format ${problem.limit}.`,
  invalidAssignment: (problem) => `The assignment's file is damaged at ${problem.path}. Use an unedited copy.`,
  fileExists: (problem) => `${problem.given} exists, and is never overwritten. Give another --output-directory.`,
  unwritableFile: (problem) => `Cannot write ${problem.given} (${problem.reason}).`,
  ...weightProblems,
};

export const problems: ProblemMessages = { formatAllowedValues, problems: problemFormatters };

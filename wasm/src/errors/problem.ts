// The public format of `error.problem`. Codes, field names and enum values must not change.
import type { SettingName } from "../schema/declarations.ts";

type NoDetails = Record<never, never>;
type Limit = { limit: number };

/** A setting's declaration, as a problem reports it. */
export interface ProblemSetting<Name extends string = string> {
  name: Name;
  type: "integer" | "real" | "choice" | "text";
  /** The default value. */
  fallback: number | string | readonly number[] | readonly string[];
  min: number;
  max: number;
  choices: readonly string[];
  offers: "terms" | "series" | "pieces" | "names" | "settings";
  /** 0 for a scalar. */
  maxItems: number;
  unit: "none" | "count" | "bits";
  role: "experiment" | "sampling" | "runCount" | "counting" | "look";
  needs: "nothing" | "lessonRecords" | "ownData" | "seededSplit" | "fieldDomain";
  /** What the default or the choices depend on: "nothing", "data", "layout", or the name of a setting. */
  follows: string;
  /** Absent for an option, such as `workers`. */
  applies?: boolean;
}

/** Errors in an exercise sheet or a roster. */
export interface ExerciseDetails {
  unknownSheet: { given: string; allowed: readonly string[] };
  sheetNotJson: { reason: string };
  notASheet: NoDetails;
  sheetVersion: { given: string; limit: number };
  sheetShape: { path: string; expected: string; given: string };
  sheetLacks: { path: string };
  sheetExtra: { path: string };
  sheetRepeats: { path: string };
  sheetName: { path: string; given: string; allowed: readonly string[] };
  questionSettings: { id: string; cause: Problem };
  questionTooLong: { id: string; limit: number };
  noVariant: { id: string; student: string; flaw: "missing" | "tie" | "unmet"; limit: number };
  studentCount: Limit;
  noStudentId: { line: number; given: string };
  shortenedId: { line: number; given: string };
  duplicateId: { line: number; lastLine: number; given: string };
  whichIdColumn: { values: string[] };
  badAddress: { given: string };
  moodleViewAddress: NoDetails;
}

/** Errors in an assignment's file, or in writing one. */
export interface AssignmentDetails {
  notAnAssignment: NoDetails;
  assignmentVersion: { given: string; limit: number };
  invalidAssignment: { path: string };
  fileExists: { given: string };
  unwritableFile: { given: string; reason: string };
}

/** Errors in a model's files, or in measuring or truncating its weights. */
export interface WeightDetails {
  labTakesNoFiles: { lab: string };
  noModelFile: NoDetails;
  notAModelFile: { file: string };
  lfsPointer: { file: string };
  pickleFile: { file: string };
  truncatedModelFile: { file: string; expected: number; found: number };
  invalidModelFile: { file: string; path: string };
  ggufVersion: { file: string; given: number };
  unknownTensorType: { file: string; given: number };
  missingShard: { file: string };
  emptyModelFile: { file: string };
  bigEndianGguf: { file: string };
  incompleteShards: { file: string };
  severalModels: { names: readonly string[] };
  slowAdapterPattern: { given: string };
  duplicateTensor: { tensor: string; names: readonly string[] };
  unsupportedAdapter: { name: string; given: string };
  invalidAdapterConfig: { path: string };
  invalidAdapterModule: { module: string };
  adapterRankMismatch: { module: string; expected: number; found: number };
  unknownTensor: { given: string };
  nonFiniteWeight: { tensor: string; index: number };
  notAnAdapter: NoDetails;
  adapterConfigRequired: NoDetails;
  adapterTooLarge: { module: string; maxRank: number; limit: number };
  badTruncationRank: { given: string; limit: number };
}

/** Every error code that a user can cause, with its message's parameters. */
export interface ProblemDetails extends ExerciseDetails, AssignmentDetails, WeightDetails {
  unknownLab: { given: string; allowed: readonly string[] };
  unknownTable: { given: string; allowed: readonly string[] };
  unknownSetting: { given: string; allowed: readonly string[] };
  unknownOption: { given: string; allowed: readonly string[] };
  badValue: { given: string; setting: ProblemSetting };
  badChoice: { name: string; given: string; allowed: readonly string[] };
  badArgument: { name: string; expected: string };
  needsOwnData: { name: string };
  needsLessonRecords: { name: string };
  fileHasSplit: { name: string };
  emptyRange: NoDetails;
  tooMuchMemory: { names: readonly string[]; amount: number; limit: number };
  notFinite: { amount: number };
  tooLargeForFormat: { amount: number; format: string };
  tooManyValues: Limit;
  seedCount: Limit;
  keyTooLong: { amount: number; limit: number };
  labTakesNoData: { lab: string };
  labHasNoSeed: { lab: string };
  modelConfigNotJson: { reason: string };
  noModelType: Record<never, never>;
  unknownArchitecture: { given: string; allowed: readonly string[] };
  badModelConfigValue: { name: string; given: string };
  labTakesNoModelConfig: { lab: string };
  modelAndModelConfig: Record<never, never>;
  notInArchitecture: { name: string };
  tooManyLayers: { name: string; amount: number; limit: number };
  noAdaptableTarget: Record<never, never>;
  notDivisible: { names: readonly string[]; amount: number; limit: number };
  halfASweep: NoDetails;
  badSweepValue: { amount: number; setting: ProblemSetting<SettingName> };
  sweepTooLong: { amount: number; limit: number };
  keyCannotSweep: NoDetails;
  oneDomain: NoDetails;
  fileTooLarge: Limit;
  tooManyRows: Limit;
  tooManyLabels: Limit;
  tooManyColumns: Limit;
  tooManyLines: Limit;
  rowTooLong: { line: number; limit: number };
  jsonTooDeep: { line: number; limit: number };
  badJson: { line: number };
  notJsonRecords: { line: number };
  workbook: NoDetails;
  badEncoding: { encoding: string };
  unknownEncoding: { encoding: string };
  noRows: NoDetails;
  missingColumn: { line: number; name: string; header: string[] };
  repeatedColumn: { line: number; name: string; header: string[] };
  brokenQuote: { line: number };
  extraCells: { line: number; found: number; expected: number };
  notText: NoDetails;
  noSeparator: NoDetails;
  notJsonLines: { line: number };
  sameColumn: NoDetails;
  needsColumnNumbers: NoDetails;
  headerIsRow: { line: number };
  allSetAside: { reason: string; value: string; domain: number; rows: number; lines: string };
  noSplitWords: { values: string[] };
  noDomainColumn: NoDetails;
  whichDomain: { values: string[] };
  noSuchDomain: { given: string; values: string[] };
  noWords: { name: string };
  hiddenTestLabels: { name: string; names: readonly string[] };
  badMinimum: { name: string };
  rowAboveHeader: { line: number };
  secondHeader: { line: number };
  oneLabel: { line: number; lastLine: number; given: string };
  noTrainingRows: { name: string };
  noTestRows: { name: string };
  tooFewToSplit: { name: string };
  unreadableFile: { given: string; reason: string };
  workerDied: NoDetails;
  unexpected: { reason: string };
  noWebAssembly: NoDetails;
}

export type Problem<Code extends keyof ProblemDetails = keyof ProblemDetails> = {
  [C in Code]: { code: C } & ProblemDetails[C];
}[Code];

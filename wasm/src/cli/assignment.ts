// `weightlab assignment`: creates an assignment, adds students to it, prints its key and grades it.

import { checkWorkerCount } from "#wasm/api";
import {
  type Assignment,
  addStudents,
  assignmentFileName,
  buildAssignmentKeyJson,
  buildFeedbackFiles,
  buildGradesJson,
  buildStudentPage,
  type ClassGrades,
  createAssignment,
  describeReadError,
  formatGradesCsv,
  gradeSubmissions,
  parseAssignment,
  type ReceivedSubmission,
  readSubmissionFile,
  serializeAssignment,
  studentPageFileName,
} from "#wasm/assignments";
import { decodeText } from "#wasm/datasets";
import { normalizeStudentId, type Student } from "#wasm/exercises";
import { formatAnswerKeyCsv } from "#wasm/gradebook";
import { type ComputeOptions, getRuntime, type Progress } from "#wasm/runtime";
import { formatExcerpt } from "#wasm/util";
import { formatGradesText, formatGradingNotes } from "./assignment-text.ts";
import { loadSheet, readBuiltFile } from "./exercises.ts";
import { listFiles, prepareOutputDirectory, writeNewFiles } from "./files.ts";
import { readInput } from "./input.ts";
import { checkUsage, flags, getFormatFlag, getWorkersFlag, messages, positionals, UsageError } from "./invocation.ts";
import { readRosterFile } from "./roster.ts";

type ProgressListener = (progress: Progress) => void;

const [, actionName = "", subjectPath = "", ...submissionPaths] = positionals;
const labels = messages.cli.assignment;

function getRequiredFlag(name: string): string {
  const value = flags.get(name);
  if (!value) throw new UsageError(labels.flagRequired(`--${name}`));
  return value;
}

const loadAssignment = async () => parseAssignment(decodeText(await readInput(subjectPath)));

/** Reads the roster, and writes the assignment that `buildAssignment` returns with its student page. */
async function writeAssignment(
  buildAssignment: (roster: Student[], options: ComputeOptions) => Promise<Assignment>,
  onProgress: ProgressListener,
): Promise<string> {
  checkUsage(["roster", "id-column", "name-columns", "output-directory", "encoding", "lang", "workers"], 3);
  const [rosterPath, outputDirectory] = [getRequiredFlag("roster"), getRequiredFlag("output-directory")];
  const workers = getWorkersFlag();
  checkWorkerCount(workers);
  const roster = await readRosterFile(rosterPath);
  prepareOutputDirectory(outputDirectory, [assignmentFileName, studentPageFileName]);
  const assignment = await buildAssignment(roster, { workers, onProgress });
  const [assignmentPath = "", pagePath = ""] = writeNewFiles(outputDirectory, [
    [assignmentFileName, serializeAssignment(assignment), { isPrivate: true }],
    [studentPageFileName, buildStudentPage(await readBuiltFile("student-template.html"), assignment)],
  ]);
  return `${labels.created(assignment.students.length, assignmentPath, pagePath)}\n`;
}

/** A path that does not exist is an error, but a file that cannot be read is only rejected. */
async function readSubmissions(onProgress: ProgressListener): Promise<ReceivedSubmission[]> {
  if (submissionPaths.length === 0) throw new UsageError(labels.filesRequired);
  const paths = submissionPaths.flatMap(listFiles);
  const received: ReceivedSubmission[][] = [];
  for (const [index, path] of paths.entries()) {
    received.push(
      await readInput(path).then(
        (bytes) => readSubmissionFile(path, bytes),
        (error) => [describeReadError(path, error)],
      ),
    );
    onProgress({ done: index + 1, total: paths.length, fraction: (index + 1) / paths.length });
  }
  return received.flat();
}

/** Applies --choose, a comma-separated list of STUDENT=NUMBER. Each must name a submission of that student. */
async function gradeFiles(assignment: Assignment, onProgress: ProgressListener): Promise<ClassGrades> {
  const choices = (flags.get("choose")?.split(",") ?? []).map((text) => {
    const [, studentId = "", number] = /^(.+)=(\d+)$/.exec(text.trim()) ?? [];
    return { text, id: normalizeStudentId(studentId), index: Number(number) - 1 };
  });
  const indicesById = new Map(choices.map(({ id, index }) => [id, index]));
  const grades = gradeSubmissions(assignment, await readSubmissions(onProgress), indicesById);
  for (const { text, id, index } of choices)
    if (!grades.students.find(({ student }) => normalizeStudentId(student.id) === id)?.submissions[index])
      throw new UsageError(labels.invalidChoice(formatExcerpt(text)));
  return grades;
}

const actions: Record<string, (onProgress: ProgressListener) => Promise<string>> = {
  async create(onProgress) {
    const [runtime, sheet] = [await getRuntime(), await loadSheet(subjectPath)];
    return writeAssignment((roster, options) => createAssignment(runtime, sheet, roster, options), onProgress);
  },

  async add(onProgress) {
    const [runtime, assignment] = [await getRuntime(), await loadAssignment()];
    return writeAssignment((roster, options) => addStudents(runtime, assignment, roster, options), onProgress);
  },

  async key() {
    checkUsage(["format", "lang"], 3);
    const format = getFormatFlag(["csv", "json"], "csv");
    const assignment = await loadAssignment();
    if (format === "csv") return formatAnswerKeyCsv(assignment.students, messages);
    return `${JSON.stringify(buildAssignmentKeyJson(assignment, messages))}\n`;
  },

  async grade(onProgress) {
    checkUsage(["format", "choose", "lang"], positionals.length);
    const format = getFormatFlag(["text", "csv", "json"], "text");
    const assignment = await loadAssignment();
    const grades = await gradeFiles(assignment, onProgress);
    if (format === "json") return `${JSON.stringify(buildGradesJson(assignment, grades, messages))}\n`;
    if (format === "text") return formatGradesText(assignment, grades, messages);
    console.error(formatGradingNotes(grades, messages));
    return formatGradesCsv(assignment, grades, messages);
  },

  async feedback(onProgress) {
    checkUsage(["output-directory", "choose", "lang"], positionals.length);
    const outputDirectory = getRequiredFlag("output-directory");
    const assignment = await loadAssignment();
    const grades = await gradeFiles(assignment, onProgress);
    const files = buildFeedbackFiles(assignment, grades, messages);
    prepareOutputDirectory(outputDirectory, [...files.keys()]);
    writeNewFiles(outputDirectory, [...files]);
    return `${formatGradingNotes(grades, messages)}\n${labels.feedbackWritten(files.size)}\n`;
  },
};

export function runAssignmentCommand(onProgress: ProgressListener): Promise<string> {
  const runAction = Object.hasOwn(actions, actionName) ? actions[actionName] : undefined;
  if (!runAction || !subjectPath) throw new UsageError(labels.usage);
  return runAction(onProgress);
}

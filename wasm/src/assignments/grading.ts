import { type Grade, gradeAnswer, type Variant } from "../exercises/grading.ts";
import { normalizeStudentId } from "../exercises/students.ts";
import type { StudentVariants } from "../gradebook/answer-key.ts";
import type { Assignment } from "./assignment.ts";
import { parseResponse } from "./responses.ts";
import type { ReceivedSubmission } from "./submission-files.ts";
import type { Submission } from "./submission-format.ts";

export interface GradedResponse {
  variant: Variant;
  /** Undefined if the question was not answered. */
  response: string | undefined;
  /** The argument of `gradeAnswer`, and its result. Both are undefined without a response that can be parsed. */
  submitted: number | undefined;
  grade: Grade | undefined;
}

/** All of a student's submissions that have the same answers. */
export interface GradedSubmission {
  files: string[];
  /** By question index. */
  responses: GradedResponse[];
  points: number;
}

export interface StudentGrade {
  student: StudentVariants;
  status: "graded" | "missing" | "conflict";
  /** In order of first occurrence. */
  submissions: GradedSubmission[];
  /** The submission that counts; defined only if `status` is "graded". */
  accepted: GradedSubmission | undefined;
}

export interface Rejection {
  file: string;
  code: Extract<ReceivedSubmission, { defect: string }>["defect"] | "otherAssignment" | "unknownStudent";
  /** Empty if it is unknown. */
  studentId: string;
}

export interface ClassGrades {
  /** In roster order. */
  students: StudentGrade[];
  rejections: Rejection[];
}

/** The teacher's choices: an index into `StudentGrade.submissions` for each normalized student id. */
export type SubmissionChoices = ReadonlyMap<string, number>;

function gradeResponse(variant: Variant, response: string | undefined): GradedResponse {
  const submitted = response === undefined ? undefined : parseResponse(variant.question, response);
  return { variant, response, submitted, grade: submitted === undefined ? undefined : gradeAnswer(variant, submitted) };
}

function gradeStudent(
  student: StudentVariants,
  received: (Submission & { file: string })[],
  chosenIndex: number | undefined,
): StudentGrade {
  const submissionsByAnswers = new Map<string, GradedSubmission>();
  for (const { file, responses: responsesById } of received) {
    const responses = student.variants.map((variant) => gradeResponse(variant, responsesById.get(variant.question.id)));
    const answersJson = JSON.stringify(responses.map(({ submitted, response }) => submitted ?? response));
    const points = responses.filter(({ grade }) => grade?.isCorrect).length;
    const submission = submissionsByAnswers.get(answersJson) ?? { files: [], responses, points };
    if (!submission.files.includes(file)) submission.files.push(file);
    submissionsByAnswers.set(answersJson, submission);
  }
  const submissions = [...submissionsByAnswers.values()];
  const accepted = submissions[submissions.length === 1 ? 0 : (chosenIndex ?? -1)];
  const status = accepted ? "graded" : submissions.length > 0 ? "conflict" : "missing";
  return { student, status, submissions, accepted };
}

/** Each item of `received` ends up either in a student's `submissions` or in `rejections`. */
export function gradeSubmissions(
  { id, sheet, students }: Assignment,
  received: readonly ReceivedSubmission[],
  choices: SubmissionChoices = new Map(),
): ClassGrades {
  const questionIds = new Set(sheet.questions.map((question) => question.id));
  const receivedById = new Map(
    students.map((student): [string, (Submission & { file: string })[]] => [normalizeStudentId(student.id), []]),
  );
  const rejections: Rejection[] = [];
  for (const item of received) {
    const { file, studentId } = item;
    const addRejection = (code: Rejection["code"]) => rejections.push({ file, code, studentId });
    const studentSubmissions = receivedById.get(normalizeStudentId(studentId));
    if ("defect" in item) addRejection(item.defect);
    else if (item.assignmentId.toLowerCase() !== id) addRejection("otherAssignment");
    else if (!studentSubmissions) addRejection("unknownStudent");
    else if ([...item.responses.keys()].some((questionId) => !questionIds.has(questionId))) addRejection("malformed");
    else studentSubmissions.push(item);
  }
  const grades = students.map((student) => {
    const normalizedId = normalizeStudentId(student.id);
    return gradeStudent(student, receivedById.get(normalizedId) ?? [], choices.get(normalizedId));
  });
  return { students: grades, rejections };
}

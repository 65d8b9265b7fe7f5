// The format of assignment.json. It must stay backward compatible; see docs/assignments.md.
import * as v from "valibot";
import { checkFileSize } from "../datasets/limits.ts";
import { throwProblem } from "../errors/weightlab-error.ts";
import type { Variant } from "../exercises/grading.ts";
import { validateSheet } from "../exercises/parse-sheet.ts";
import type { Question } from "../exercises/sheet-schema.ts";
import { formatExcerpt, inspectValue } from "../util/text.ts";
import type { Assignment } from "./assignment.ts";

export const assignmentFileName = "assignment.json";
const assignmentVersion = 1;

const variantSchema = v.object({
  settings: v.record(v.string(), v.unknown()),
  values: v.pipe(v.array(v.record(v.string(), v.union([v.number(), v.string()]))), v.minLength(1)),
  answer: v.number(),
});

const assignmentSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[\da-f]{12}$/)),
  secret: v.pipe(v.string(), v.regex(/^[\da-f]{64}$/)),
  sheet: v.unknown(),
  students: v.pipe(
    v.array(v.object({ student: v.string(), name: v.string(), variants: v.record(v.string(), variantSchema) })),
    v.minLength(1),
  ),
});

/** Throws if the result would be too large to open again. */
export function serializeAssignment({ id, secret, sheet, students }: Assignment): string {
  const storedStudents = students.map(({ id: student, name, variants }) => {
    const entries = variants.map(({ question, settings, variableSets, answer }) => [
      question.id,
      { settings, values: variableSets, answer },
    ]);
    return { student, name, variants: Object.fromEntries(entries) };
  });
  const json = JSON.stringify({ weightlabAssignment: assignmentVersion, id, secret, sheet, students: storedStudents });
  checkFileSize(new Blob([json]).size + 1);
  return `${json}\n`;
}

/** Whether `answer` is an index into the question's options or candidates, or the value that it asks for. */
function isSolutionValid({ answer: rule }: Question, { values, answer }: v.InferOutput<typeof variantSchema>): boolean {
  if (rule.kind === "number") return values[0]?.[rule.value] === answer;
  return answer in (rule.kind === "choice" ? rule.options : rule.among);
}

function parseJson(text: string): { weightlabAssignment?: unknown } | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export function parseAssignment(text: string): Assignment {
  const data = parseJson(text);
  const version = data?.weightlabAssignment;
  if (version === undefined) throwProblem({ code: "notAnAssignment" });
  if (version !== assignmentVersion)
    throwProblem({ code: "assignmentVersion", given: inspectValue(version), limit: assignmentVersion });
  const result = v.safeParse(assignmentSchema, data, { abortEarly: true });
  if (!result.success)
    throwProblem({ code: "invalidAssignment", path: formatExcerpt(v.getDotPath(result.issues[0]) ?? "") });
  const { id, secret } = result.output;
  const sheet = validateSheet(result.output.sheet);
  const students = result.output.students.map(({ student, name, variants }, studentIndex) => {
    const toVariant = (question: Question): Variant => {
      const stored = Object.hasOwn(variants, question.id) ? variants[question.id] : undefined;
      if (!stored || !isSolutionValid(question, stored))
        throwProblem({ code: "invalidAssignment", path: `students.${studentIndex}.variants.${question.id}` });
      return { question, settings: stored.settings, variableSets: stored.values, answer: stored.answer };
    };
    return { id: student, name, variants: sheet.questions.map(toVariant) };
  });
  return { id, secret, sheet, students };
}

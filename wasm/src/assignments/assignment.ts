import { throwProblem } from "../errors/weightlab-error.ts";
import { maxStudentCount } from "../exercises/roster-table.ts";
import { createKeyedSampler, generateRandomHex, generateSecret } from "../exercises/sampling.ts";
import type { ExerciseSheet } from "../exercises/sheet-schema.ts";
import { normalizeStudentId, type Student } from "../exercises/students.ts";
import { generateVariants } from "../exercises/variants.ts";
import type { StudentVariants } from "../gradebook/answer-key.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { ComputeOptions } from "../runtime/scheduler.ts";

/** The teacher's record. It holds solved variants, so grading computes nothing and cannot change with the core. */
export interface Assignment {
  /** Public: the student page and every submission contain it. */
  id: string;
  secret: string;
  sheet: ExerciseSheet;
  /** In roster order. */
  students: StudentVariants[];
}

/** Appends the students of `roster` whose ids are new. Existing students and their variants are unchanged. */
export async function addStudents(
  runtime: Runtime,
  assignment: Assignment,
  roster: readonly Student[],
  options: ComputeOptions = {},
): Promise<Assignment> {
  const { secret, sheet, students } = assignment;
  const knownIds = new Set(students.map(({ id }) => normalizeStudentId(id)));
  const newStudents = roster.filter(({ id }) => {
    const isNew = !knownIds.has(normalizeStudentId(id));
    knownIds.add(normalizeStudentId(id));
    return isNew;
  });
  if (knownIds.size > maxStudentCount) throwProblem({ code: "studentCount", limit: maxStudentCount });
  const newIds = newStudents.map(({ id }) => id);
  const variants = await generateVariants(runtime, sheet, newIds, options, createKeyedSampler(secret));
  const added = newStudents.map(({ id, name }, index) => ({ id, name, variants: variants[index] ?? [] }));
  return { ...assignment, students: [...students, ...added] };
}

export const createAssignment = (
  runtime: Runtime,
  sheet: ExerciseSheet,
  roster: readonly Student[],
  options: ComputeOptions = {},
): Promise<Assignment> =>
  addStudents(runtime, { id: generateRandomHex(6), secret: generateSecret(), sheet, students: [] }, roster, options);

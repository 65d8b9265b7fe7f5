import { runWeightlab } from "./answer-key.mjs";

/** Returns the key of the assignment.json at `path`. */
export const getAssignmentKey = (path, lang = "en") =>
  JSON.parse(runWeightlab(["assignment", "key", path, "--format", "json", "--lang", lang]));

/** Writes the correct submission for one entry of a key. In `overrides`, undefined leaves a question unanswered. */
export function formatSubmission(assignmentId, { student, questions }, overrides = {}) {
  const responses = { ...Object.fromEntries(questions.map(({ id, response }) => [id, response])), ...overrides };
  const pairs = Object.entries(responses).flatMap(([id, response]) =>
    response === undefined ? [] : [`q.${id}=${encodeURIComponent(response)}`],
  );
  return `[weightlab-submission v=1 assignment=${assignmentId} student=${encodeURIComponent(student)} ${pairs.join(" ")}]`;
}

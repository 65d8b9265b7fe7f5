import { formatVariant, interpolateText, resolveLocalizedText } from "../exercises/format-variant.ts";
import type { Student } from "../exercises/students.ts";
import { createElement, serializeXml } from "../gradebook/xml.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import type { Assignment } from "./assignment.ts";
import type { ClassGrades, GradedResponse, GradedSubmission } from "./grading.ts";
import { formatCorrectAnswer, formatSubmittedResponse } from "./reports.ts";

const documentHead = `<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark">
<style>body{max-width:42em;margin:0 auto;padding:1em;font:1em/1.5 system-ui,sans-serif;overflow-wrap:break-word}h2{margin-top:1.6em;font-size:1.1em}</style>`;

const createParagraphs = (...texts: string[]) => texts.filter(Boolean).map((text) => createElement("p", [text]));

function createQuestionSection(graded: GradedResponse, index: number, messages: MessageCatalog) {
  const { variant, response, grade } = graded;
  const { exercise, assignment: labels } = messages;
  const { title, prompt, explanation } = formatVariant(variant, messages);
  const submitted = formatSubmittedResponse(graded, messages);
  const outcome = grade?.isCorrect
    ? labels.correctResponse(submitted)
    : `${response === undefined ? labels.noResponse : exercise.incorrect(submitted)} ${exercise.correctAnswer(formatCorrectAnswer(variant, messages))}`;
  const hint =
    grade && !grade.isCorrect ? interpolateText(grade.hint, variant.question, grade.variables, messages) : "";
  return createElement("section", [
    createElement("h2", [`${index + 1}. ${title}`]),
    ...createParagraphs(prompt),
    createElement("p", [createElement("b", [outcome])]),
    ...createParagraphs(hint, explanation),
  ]);
}

function formatFeedback(title: string, { id, name }: Student, submission: GradedSubmission, messages: MessageCatalog) {
  const { points, responses } = submission;
  const body = createElement("body", [
    createElement("h1", [title]),
    ...createParagraphs(`${id} ${name}`, messages.exercise.score(String(points), String(responses.length))),
    ...responses.map((response, index) => createQuestionSection(response, index, messages)),
  ]);
  const elements = serializeXml([createElement("title", [`${title}: ${id}`]), body]);
  return `<!doctype html>\n<html lang="${messages.locale}">${documentHead}\n${elements}</html>\n`;
}

/**
 * Returns an HTML document for each graded student, by file name. The others get none, because they may still submit.
 * A name is the student's id, without the characters that a file system could reject or interpret.
 */
export function buildFeedbackFiles(
  { sheet }: Assignment,
  { students }: ClassGrades,
  messages: MessageCatalog,
): Map<string, string> {
  const title = resolveLocalizedText(sheet.title, messages);
  const files = new Map<string, string>();
  for (const [index, { student, accepted }] of students.entries()) {
    if (!accepted) continue;
    const safeId = student.id.replace(/[^\p{L}\d.@_-]|^\./gu, "_").slice(0, 60);
    // The roster position keeps the name unique if the id was altered.
    const suffix = safeId === student.id ? "" : `~${index + 1}`;
    files.set(`${safeId}${suffix}.html`, formatFeedback(title, student, accepted, messages));
  }
  return files;
}

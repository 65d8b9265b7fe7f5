/** The data in student.html. It is an allowlist: students can read every field that is copied here. */

import { bytesToHex } from "@noble/hashes/utils.js";
import { formatVariant, resolveLocalizedText } from "../exercises/format-variant.ts";
import { isIntegerAnswer, type Variant } from "../exercises/grading.ts";
import { computeKeyedHash } from "../exercises/sampling.ts";
import type { Question } from "../exercises/sheet-schema.ts";
import { normalizeStudentId } from "../exercises/students.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import { catalogs } from "../locales/index.ts";
import type { RawSettings } from "../schema/declarations.ts";
import { embedJson } from "../schema/saved-copy-format.ts";
import type { Assignment } from "./assignment.ts";
import { listOptionResponses } from "./responses.ts";

export const studentPageFileName = "student.html";
export const handoutElementId = "weightlab-handout";

/** Values by language code. */
type Translations<T> = Record<string, T>;

export interface HandoutQuestion extends Pick<Question, "id" | "lab" | "show" | "controls"> {
  /** The response for each option or candidate; empty for a numeric question. */
  optionResponses: string[];
  /** The setting that a goal's candidates are values of. */
  goalSetting?: string;
  /** Whether "5.520" has a digit group instead of decimals. */
  isInteger: boolean;
}

export interface QuestionText {
  title: string;
  prompt: string;
  task: string;
  options: string[];
}

export interface Handout {
  assignmentId: string;
  title: Translations<string>;
  questions: HandoutQuestion[];
  /** Deduplicated, because many students share a prompt. */
  texts: Translations<QuestionText>[];
  /** By `computeStudentHash`, then by question index. */
  variants: Record<string, [textIndex: number, settings: RawSettings][]>;
}

/** Salted with the assignment's id, so that hashes cannot be matched between assignments. */
export const computeStudentHash = (assignmentId: string, studentId: string): string =>
  bytesToHex(computeKeyedHash(assignmentId, [normalizeStudentId(studentId)]).subarray(0, 12));

const translateValue = <T>(getValue: (messages: MessageCatalog) => T): Translations<T> =>
  Object.fromEntries(Object.entries(catalogs).map(([language, messages]) => [language, getValue(messages)]));

function toHandoutQuestion(question: Question): HandoutQuestion {
  const { id, lab, show, controls, answer } = question;
  return {
    id,
    lab,
    show,
    controls,
    optionResponses: listOptionResponses(question),
    ...(answer.kind === "goal" && { goalSetting: answer.setting }),
    isInteger: answer.kind === "number" && isIntegerAnswer(question, answer),
  };
}

function buildHandout({ id: assignmentId, sheet, students }: Assignment): Handout {
  const textIndices = new Map<string, number>();
  const getTextIndex = (variant: Variant) => {
    const json = JSON.stringify(
      translateValue((messages): QuestionText => {
        const { title, prompt, task, options } = formatVariant(variant, messages);
        return { title, prompt, task, options };
      }),
    );
    if (!textIndices.has(json)) textIndices.set(json, textIndices.size);
    return textIndices.get(json) as number;
  };
  // Sorting by hash hides the roster's order.
  const entries = students
    .map(({ id, variants }) => ({ hash: computeStudentHash(assignmentId, id), variants }))
    .sort((first, second) => (first.hash < second.hash ? -1 : 1))
    .map(({ hash, variants }) => [hash, variants.map((variant) => [getTextIndex(variant), variant.settings])]);
  return {
    assignmentId,
    title: translateValue((messages) => resolveLocalizedText(sheet.title, messages)),
    questions: sheet.questions.map(toHandoutQuestion),
    texts: [...textIndices.keys()].map((json) => JSON.parse(json)),
    variants: Object.fromEntries(entries),
  };
}

/** `templateHtml` is the student page as built, which has no sheets and no teacher's tools. */
export const buildStudentPage = (templateHtml: string, assignment: Assignment): string =>
  embedJson(templateHtml, handoutElementId, buildHandout(assignment));

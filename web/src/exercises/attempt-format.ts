/** The serialized forms of an attempt. Field names and their order are a released format. */

import * as v from "valibot";
import { decodeBase64, encodeBase64 } from "#wasm/util";
import { type Attempt, emptyAttempt } from "./attempt.ts";

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const finiteNumber = v.pipe(v.number(), v.finite());
const storedResponse = v.object({ guess: finiteNumber, tries: v.array(finiteNumber) });
const storedAttempt = v.object({
  round: index,
  // An invalid position is no reason to discard the answers.
  at: v.fallback(index, 0),
  works: v.array(v.nullable(storedResponse)),
  /** Parallel to `works`. Release 0.1.0 did not store it. */
  variants: v.optional(v.array(v.nullable(v.string()))),
});

export function serializeAttempt({ restartCount, questionIndex, responses }: Attempt): string {
  const stored: v.InferOutput<typeof storedAttempt> = {
    round: restartCount,
    at: questionIndex,
    works: responses.map((response) => response && { guess: response.prediction, tries: response.submittedAnswers }),
    variants: responses.map((response) => response?.variantHash ?? null),
  };
  return JSON.stringify(stored);
}

/** Other pages and users can write to the same storage, so missing or invalid `json` yields `emptyAttempt`. */
export function deserializeAttempt(json: string | null | undefined): Attempt {
  try {
    const { round, at, works, variants = [] } = v.parse(storedAttempt, JSON.parse(json ?? ""));
    const responses = works.map(
      (stored, i) =>
        stored && { prediction: stored.guess, submittedAnswers: stored.tries, variantHash: variants[i] ?? undefined },
    );
    return { restartCount: round, questionIndex: at, responses };
  } catch {
    return emptyAttempt;
  }
}

const encodeText = (text: string) => encodeBase64(new TextEncoder().encode(text));
const decodeText = (base64: string) => new TextDecoder().decode(decodeBase64(base64));

export interface AttemptRecord {
  sheetHash: string;
  studentId: string | undefined;
  attempt: Attempt;
}

/** SCORM's `cmi.suspend_data`, in ASCII. `studentId` is included only if the student typed it. */
export const serializeSuspendData = ({ sheetHash, studentId, attempt }: AttemptRecord): string =>
  sheetHash + serializeAttempt(attempt) + (studentId === undefined ? "" : `@${encodeText(studentId)}`);

export function parseSuspendData(text: string): AttemptRecord | undefined {
  const [, sheetHash, json, base64] = /^(\w+)(\{.*\})(?:@([\w+/=]*))?$/.exec(text) ?? [];
  try {
    if (!sheetHash) return undefined;
    const studentId = base64 === undefined ? undefined : decodeText(base64);
    return { sheetHash, studentId, attempt: deserializeAttempt(json) };
  } catch {
    return undefined;
  }
}

/** A student's saved work, as a text that survives mail and word processors. */
export const serializeWorkText = (record: AttemptRecord): string =>
  `[weightlab-work v=1 ${encodeText(serializeSuspendData(record))}]`;

/** Finds saved work anywhere in `text`, ignoring whitespace. Returns undefined if it is absent, truncated or damaged. */
export function parseWorkText(text: string): (AttemptRecord & { studentId: string }) | undefined {
  const [, base64 = ""] = /\[weightlab-workv=1([\w+/=]+)\]/.exec(text.replace(/\s/g, "")) ?? [];
  try {
    const record = parseSuspendData(decodeText(base64));
    if (record?.studentId === undefined || record.attempt === emptyAttempt) return undefined;
    return { ...record, studentId: record.studentId };
  } catch {
    return undefined;
  }
}

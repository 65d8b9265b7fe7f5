/** A student's attempt at a sheet. Scores are never stored: they are derived from the responses and the variants. */

import { computeVariantHash, gradeAnswer, type Variant } from "#wasm/exercises";

/** Each value is a number, or the index of an option or a candidate. */
export interface QuestionResponse {
  prediction: number;
  submittedAnswers: number[];
  /** From `computeVariantHash`; undefined in a response that release 0.1.0 stored. */
  variantHash: string | undefined;
}

export interface Attempt {
  /** Incremented on each restart, which generates new variants. */
  restartCount: number;
  /** The open question. The index after the last question is the submission page. */
  questionIndex: number;
  /** By question index; null or absent until the student has made a prediction. */
  responses: (QuestionResponse | null)[];
}

export const emptyAttempt: Attempt = { restartCount: 0, questionIndex: 0, responses: [] };

export type QuestionStage = "predict" | "try" | "right" | "wrong";

/** The points for a correct first answer, and for a correct second one. */
const pointsByAnswerIndex = [1, 0.5];

/** With only two options, a second answer would always be correct. */
const getMaxAnswerCount = ({ question: { answer } }: Variant) =>
  (answer.kind === "choice" && answer.options.length === 2) || (answer.kind === "goal" && answer.among.length === 2)
    ? 1
    : pointsByAnswerIndex.length;

const findCorrectAnswerIndex = (variant: Variant, { submittedAnswers }: QuestionResponse) =>
  submittedAnswers.findIndex((answer) => gradeAnswer(variant, answer).isCorrect);

export function getQuestionStage(variant: Variant, response: QuestionResponse | null | undefined): QuestionStage {
  if (!response) return "predict";
  if (findCorrectAnswerIndex(variant, response) >= 0) return "right";
  return response.submittedAnswers.length < getMaxAnswerCount(variant) ? "try" : "wrong";
}

export const isFinalStage = (stage: QuestionStage): boolean => stage === "right" || stage === "wrong";

export const computePoints = (variant: Variant, response: QuestionResponse | null | undefined): number =>
  response ? (pointsByAnswerIndex[findCorrectAnswerIndex(variant, response)] ?? 0) : 0;

export interface Score {
  points: number;
  maxPoints: number;
  unfinishedCount: number;
}

export const computeScore = (variants: Variant[], { responses }: Attempt): Score => ({
  points: variants.reduce((sum, variant, i) => sum + computePoints(variant, responses[i]), 0),
  maxPoints: variants.length,
  unfinishedCount: variants.filter((variant, i) => !isFinalStage(getQuestionStage(variant, responses[i]))).length,
});

/**
 * Records `answer` for the open question: as its prediction if there is none, and otherwise as a submitted answer.
 * Returns `attempt` itself if the question is finished or `answer` is a duplicate, as from a double tap.
 */
export function applyAnswer(attempt: Attempt, variant: Variant, answer: number): Attempt {
  const response = attempt.responses[attempt.questionIndex];
  if (isFinalStage(getQuestionStage(variant, response)) || response?.submittedAnswers.includes(answer)) return attempt;
  const responses = [...attempt.responses];
  responses[attempt.questionIndex] = response
    ? { ...response, submittedAnswers: [...response.submittedAnswers, answer] }
    : { prediction: answer, submittedAnswers: [], variantHash: computeVariantHash(variant) };
  return { ...attempt, responses };
}

export const hasResponses = ({ responses }: Attempt): boolean => responses.some(Boolean);

function mergeResponses(local: QuestionResponse | null, stored: QuestionResponse | null): QuestionResponse | null {
  if (!local || !stored) return local ?? stored;
  if (local.variantHash && stored.variantHash && local.variantHash !== stored.variantHash) return local;
  const extendsStored = stored.submittedAnswers.every((answer, i) => answer === local.submittedAnswers[i]);
  return extendsStored ? local : stored;
}

/**
 * Combines two copies of one student's attempt, at the open question of `local`. The later restart wins. If the copies
 * have different answers to one variant, those of `stored` count, so a second copy gives no extra tries.
 */
export function mergeAttempts(local: Attempt, stored: Attempt): Attempt {
  if (local.restartCount !== stored.restartCount) return local.restartCount > stored.restartCount ? local : stored;
  const length = Math.max(local.responses.length, stored.responses.length);
  const mergeAt = (i: number) => mergeResponses(local.responses[i] ?? null, stored.responses[i] ?? null);
  return { ...local, responses: Array.from({ length }, (_, i) => mergeAt(i)) };
}

/** Drops the responses that were given to other variants than `variants`, and clamps the open question. */
export function reconcileAttempt(attempt: Attempt, variants: Variant[]): Attempt {
  const responses = variants.slice(0, attempt.responses.length).map((variant, i) => {
    const response = attempt.responses[i];
    const variantHash = computeVariantHash(variant);
    return response && (response.variantHash ?? variantHash) === variantHash ? { ...response, variantHash } : null;
  });
  return { ...attempt, questionIndex: Math.min(attempt.questionIndex, variants.length), responses };
}

/** Maps the values of the domain and split columns to the core's integer codes. */

import { throwProblem } from "../errors/weightlab-error.ts";
import { foldCase, formatExcerpt, normalizeText } from "../util/text.ts";
import type { ReadOptions } from "./columns.ts";

export const [unknownCode, targetDomain, baseDomain] = [-1, 0, 1];

// Both tables are indexed by code.
const domainKeywords = [
  ["target", "hedef", "field", "saha"],
  ["base", "taban", "general", "genel"],
];
const splitKeywords = [
  ["train", "training", "egitim"],
  ["test", "testing", "sinama"],
];
const maxChoiceCount = 30;

/** The code of each distinct cell value; `unknownCode` for an unrecognized one. */
export type CategoryCodes = Map<string, number>;

const findKeywordCode = (keywords: string[][], cell: string) =>
  keywords.findIndex((synonyms) => synonyms.includes(normalizeText(cell)));
const toValueKey = (value: string) => foldCase(value.trim()).replace(/^(\d+)\.0+$/, "$1");

export const isSplitKeyword = (cell: string): boolean => findKeywordCode(splitKeywords, cell) !== unknownCode;

/** One spelling of each of the first `maxChoiceCount` values, for the user to choose from. */
export const listValueChoices = (values: string[]): string[] =>
  values
    .slice(0, maxChoiceCount)
    .filter((value, index) => values.findIndex((other) => toValueKey(other) === toValueKey(value)) === index);

export function mapSplitCodes(values: string[]): CategoryCodes {
  if (values.length > 0 && !values.some(isSplitKeyword))
    throwProblem({ code: "noSplitWords", values: listValueChoices(values) });
  return new Map(values.map((value) => [value, findKeywordCode(splitKeywords, value)]));
}

/** An explicit `base` or `target` replaces that domain's keywords. */
export function mapDomainCodes(values: string[], { base, target }: ReadOptions): CategoryCodes {
  const choices = listValueChoices(values);
  for (const requested of [base, target]) {
    if (requested !== undefined && !values.some((value) => toValueKey(value) === toValueKey(requested)))
      throwProblem({ code: "noSuchDomain", given: formatExcerpt(requested), values: choices });
  }
  const explicitKeys = [target, base].map((value) => (value === undefined ? undefined : toValueKey(value)));
  if (explicitKeys[targetDomain] !== undefined && explicitKeys[targetDomain] === explicitKeys[baseDomain])
    throwProblem({ code: "whichDomain", values: choices });
  // If the column has two values and one is explicit, the other is the remaining domain.
  const impliedCode =
    explicitKeys.filter(Boolean).length === 1 && choices.length === 2 ? explicitKeys.indexOf(undefined) : unknownCode;
  const resolveCode = (value: string) => {
    const explicitCode = explicitKeys.indexOf(toValueKey(value));
    if (explicitCode !== unknownCode) return explicitCode;
    const keywordCode = findKeywordCode(domainKeywords, value);
    return keywordCode !== unknownCode && explicitKeys[keywordCode] === undefined ? keywordCode : impliedCode;
  };
  const codes = new Map(values.map((value) => [value, resolveCode(value)]));
  // Unrecognized values are allowed only if both domains are identified.
  const usedCodes = new Set(codes.values());
  if (usedCodes.has(unknownCode) && usedCodes.size < 3) throwProblem({ code: "whichDomain", values: choices });
  return codes;
}

import { WeightlabError } from "../errors/weightlab-error.ts";
import { inspectValue } from "../util/text.ts";
import type { MessageCatalog } from "./catalog.ts";
import { formatProblem } from "./format-problem.ts";
import * as registry from "./registry.ts";

export type * from "./catalog.ts";
export * from "./format-problem.ts";

export type Language = keyof typeof registry;

export const catalogs: Record<Language, MessageCatalog> = { ...registry };
export const defaultLanguage: Language = "en";
/** Every language code, with `defaultLanguage` first. */
export const languages = [...new Set([defaultLanguage, ...Object.keys(catalogs)])] as Language[];

/** Throws a `badChoice` problem, in the default language, if `language` is not registered. */
export function getCatalog(language: string = defaultLanguage): MessageCatalog {
  if (languages.includes(language as Language)) return catalogs[language as Language];
  const problem = { code: "badChoice", name: "lang", given: inspectValue(language), allowed: languages } as const;
  throw new WeightlabError(problem, { message: formatProblem(problem, catalogs[defaultLanguage]) });
}

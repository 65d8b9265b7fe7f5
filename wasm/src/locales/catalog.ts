import type { en } from "./en/index.ts";
import type { DeclaredMessages } from "./message-types.ts";

export type { FindingArguments, SettingFormatter, StepMessages } from "./message-types.ts";

/** Every message of one language. English defines the keys and parameters that the schema does not. */
export interface MessageCatalog extends DeclaredMessages, Omit<typeof en, keyof DeclaredMessages> {}

export type Part = keyof MessageCatalog["parts"];
export type SectionId = keyof MessageCatalog["sections"];
export type GlossaryTerm = keyof MessageCatalog["glossary"];
export type StepId = keyof MessageCatalog["steps"];

import { mergeMessages } from "../merge-messages.ts";
import type { DeclaredMessages, MessageModule } from "../message-types.ts";
import { assignments } from "./assignments.ts";
import { cli } from "./cli.ts";
import { exercises } from "./exercises.ts";
import { findings } from "./findings.ts";
import { formats } from "./formats.ts";
import * as labs from "./labs/index.ts";
import * as lessons from "./lessons/index.ts";
import { page } from "./page.ts";
import { problems } from "./problems.ts";
import { recordTranslations } from "./record-translations.ts";
import { sections } from "./sections.ts";
import { settings } from "./settings.ts";
import { tables } from "./tables.ts";

const modules = {
  formats,
  problems,
  settings,
  tables,
  findings,
  sections,
  page,
  exercises,
  assignments,
  ...labs,
  ...lessons,
};

export const en = { ...mergeMessages(modules), cli, recordTranslations } satisfies DeclaredMessages & MessageModule;

// Converts the core's errors and declarations to the public `error.problem` format, field by field.
import type { SkippedRowGroup, ValidationError } from "../../generated/core.js";
import type { RawSettings, Setting } from "../schema/declarations.ts";
import { formatExcerpt, inspectValue } from "../util/text.ts";
import type { Problem, ProblemSetting } from "./problem.ts";

const settingCodes = [
  "needsOwnData",
  "needsLessonRecords",
  "fileHasSplit",
  "emptyRange",
  "badMinimum",
  "notDivisible",
  "notInArchitecture",
  "tooManyLayers",
  "noAdaptableTarget",
  "oneDomain",
  "tooMuchMemory",
  "halfASweep",
  "sweepTooLong",
] as const;
const datasetCodes = ["noWords", "noTrainingRows", "noTestRows", "tooFewToSplit", "hiddenTestLabels"] as const;
const quantizerCodes = ["notFinite", "tooLargeForFormat"] as const;

function narrowCode<Code extends Problem["code"]>(code: ValidationError["code"], expected: readonly Code[]): Code {
  const match = expected.find((candidate) => candidate === code);
  if (!match) throw new Error(`The core returned the error code ${code}; expected one of ${expected.join(", ")}.`);
  return match;
}

const publicRoles = {
  experiment: "experiment",
  sampling: "sampling",
  runCount: "runCount",
  reporting: "counting",
  view: "look",
} as const;
const publicRequirements = {
  none: "nothing",
  lessonCorpus: "lessonRecords",
  customDataset: "ownData",
  seededSplit: "seededSplit",
  fieldDomain: "fieldDomain",
  // A setting with this requirement is accepted with any data.
  seededRecords: "nothing",
} as const;
/** Any other dependency is reported unchanged: `layout`, or the name of a setting. */
const publicDependencies: Partial<Record<string, string>> = { none: "nothing", dataset: "data" };

export function serializeSetting(setting: Setting & { isApplicable?: boolean }) {
  return {
    name: setting.name,
    type: setting.type,
    fallback: setting.defaultValue,
    min: setting.min,
    max: setting.max,
    choices: setting.choices,
    offers: setting.choiceKind === "tokens" ? "pieces" : setting.choiceKind,
    maxItems: setting.maxItems,
    unit: setting.unit,
    role: publicRoles[setting.role],
    needs: publicRequirements[setting.requirement],
    follows: publicDependencies[setting.dependency] ?? setting.dependency,
    ...(setting.isApplicable !== undefined && { applies: setting.isApplicable }),
  } satisfies ProblemSetting;
}

export function serializeSettingProblem(
  { code, names, amount, limit }: ValidationError,
  rawSettings: RawSettings,
  declarations: readonly Setting[],
): Problem {
  const [name = ""] = names;
  const [setting, sweptSetting] = names.map((each) => declarations.find((declaration) => declaration.name === each));
  if (code === "unknownSetting")
    return { code, given: formatExcerpt(name), allowed: declarations.map((declaration) => declaration.name) };
  if (code === "badValue" && setting)
    return { code, given: inspectValue(rawSettings[name]), setting: serializeSetting(setting) };
  // A sweep value is a scalar even if the swept setting is a list.
  if (code === "badSweepValue" && sweptSetting)
    return { code, amount, setting: { ...serializeSetting(sweptSetting), maxItems: 0 } };
  return { code: narrowCode(code, settingCodes), name, names, amount, limit };
}

export function serializeDatasetProblem({ code, names }: ValidationError): Problem {
  return { code: narrowCode(code, datasetCodes), name: names[0] ?? "", names };
}

export function serializeSkippedRowsProblem({ reason, value, domain, rowCount, lines }: SkippedRowGroup): Problem {
  return { code: "allSetAside", reason, value, domain, rows: rowCount, lines };
}

export function serializeQuantizerProblem({ code, amount }: ValidationError, format: string): Problem {
  return { code: narrowCode(code, quantizerCodes), amount, format };
}

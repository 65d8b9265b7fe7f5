import { findSeries, formatRunName, formatSeriesName, formatTerm } from "#wasm/formatting";
import type { MessageCatalog } from "#wasm/locales";
import type { Plan } from "#wasm/runtime";
import type { RawSettings, Setting } from "#wasm/schema";
import { formatWithUnit } from "#wasm/schema";
import { formatExcerpt } from "#wasm/util";
import { modelLab } from "../state/link.ts";
import { getRunCount } from "../state/outline.ts";
import { getChangedSettingNames } from "../state/settings.ts";
import { getActiveFile, pastedFileNames } from "../state/state.ts";
import type { RenderContext } from "./render-context.ts";

/** Describes the lab, dataset and settings behind a result, for the screen, print and exports. */

export function formatChoice(
  choice: string,
  { name, choiceKind }: Setting,
  plan: Plan,
  messages: MessageCatalog,
): string {
  if (choiceKind === "series") return formatSeriesName(findSeries(plan.series, choice), messages);
  if (choiceKind === "names" && choice !== "same") return choice;
  return name === "vary" && choice === "all" ? messages.controls.modelAndRecords : formatTerm(choice, messages);
}

/** Formats `value` in the syntax that its text input accepts. */
export function formatSettingValue(value: unknown, { unit }: Setting, messages: MessageCatalog): string {
  if (Array.isArray(value))
    return value
      .map((item) => String(item).replace(".", messages.decimalMark))
      .join(value.every((item) => !String(item).includes(".")) ? ", " : "; ");
  if (typeof value !== "number") return String(value);
  return (formatWithUnit(value, unit) ?? `${value}${unit === "bits" ? " bit" : ""}`).replace(".", messages.decimalMark);
}

/** Omits `omittedNames`, and the view settings that `includesView` rejects. */
export function formatChangedSettings(
  plan: Plan,
  messages: MessageCatalog,
  includesView?: (setting: Setting) => boolean,
  omittedNames: readonly string[] = [],
): string {
  const changedNames = getChangedSettingNames(plan, includesView);
  const changed = plan.declarations.filter(({ name }) => changedNames.includes(name) && !omittedNames.includes(name));
  const formatEntry = (setting: Setting) => {
    const value = (plan.settings as RawSettings)[setting.name];
    const text =
      setting.type === "choice" && typeof value === "string"
        ? formatChoice(value, setting, plan, messages)
        : formatSettingValue(value, setting, messages);
    return `${messages.settings[setting.name][0]} = ${formatExcerpt(text)}`;
  };
  return changed.map(formatEntry).join(" · ");
}

export const formatFileName = (name: string, messages: MessageCatalog): string =>
  pastedFileNames.includes(name) ? messages.data.pastedName : formatExcerpt(name);

export function formatPinComparison(pinnedPlan: Plan, messages: MessageCatalog): string {
  const { settings } = pinnedPlan;
  const isSingleRun = getRunCount(settings) === 1 && "firstRun" in settings;
  const runSuffix = isSingleRun ? ` (${messages.formatRunLabel(formatRunName(settings.firstRun))})` : "";
  const description = formatChangedSettings(pinnedPlan, messages) || messages.status.defaultSettings;
  return messages.status.comparedWithPinned(description + runSuffix);
}

export function formatProvenance({ store, messages }: RenderContext): string {
  const { state, plan, pin } = store;
  const file = getActiveFile(state);
  const changed = formatChangedSettings(plan, messages, () => true);
  return [
    `weightlab, ${messages.labs[state.lab]}.`,
    file && `${messages.status.datasetName(formatFileName(file.name, messages))}.`,
    state.lab === modelLab &&
      (state.modelFile ? messages.weights.fileSource(formatExcerpt(state.modelFile)) : messages.weights.lessonSource),
    state.run !== undefined && `${messages.status.singleRunLabel(formatRunName(state.run))}.`,
    pin?.plan && formatPinComparison(pin.plan, messages),
    changed ? `${messages.status.changed} ${changed}` : messages.status.unchanged,
  ]
    .filter(Boolean)
    .join(" ");
}

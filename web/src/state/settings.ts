// Operations on a lab's settings as a whole. The core validates the individual values.
import type { Dataset } from "#wasm/datasets";
import type { Problem } from "#wasm/errors";
import type { Plan } from "#wasm/runtime";
import { findSetting, getSettings, type LabName, type RawSettings, type Setting, type SettingName } from "#wasm/schema";

export type Planner = (lab: LabName, rawSettings: RawSettings, dataset: Dataset | undefined) => Plan;

/** Returns the settings that are defined and whose name satisfies `predicate`. */
export const filterSettings = (settings: RawSettings, predicate: (name: string) => unknown): RawSettings =>
  Object.fromEntries(Object.entries(settings).filter(([name, value]) => value !== undefined && predicate(name)));

export const omitUndefined = (settings: RawSettings): RawSettings => filterSettings(settings, () => true);

export const isSameValue = (a: unknown, b: unknown): boolean => String(a) === String(b);

/** Narrows the run range to `run`, if it is defined. */
export const withSingleRun = (settings: RawSettings, run: number | undefined): RawSettings =>
  run === undefined ? settings : { ...settings, firstRun: run, runs: 1 };

/** Returns the settings, such as the compared series, whose choices depend on a list of ranks or bit widths. */
export const getDependentSettingNames = (lab: LabName): string[] =>
  getSettings(lab).flatMap(({ name, dependency }) => (dependency === "layout" ? [name] : []));

export interface SettingsPartition {
  accepted: RawSettings;
  rejected: Map<string, Problem>;
}

/** Applies to `base` as many `changes` as leave it valid. If an error names several of them, the last is rejected. */
export function partitionValidSettings(
  getPlan: (settings: RawSettings) => Plan,
  base: RawSettings,
  changes: RawSettings,
): SettingsPartition {
  const rejected = new Map<string, Problem>();
  let retained = base;
  for (;;) {
    const candidates = Object.entries(changes).filter(([name]) => !rejected.has(name));
    const accepted = omitUndefined({ ...retained, ...Object.fromEntries(candidates) });
    const { validationErrors, lab } = getPlan(accepted);
    const [rejection] = validationErrors.flatMap(({ settingNames, problem }) => {
      const candidate = candidates.findLast(([name]) => settingNames.includes(name));
      return candidate ? [[candidate[0], problem] as const] : [];
    });
    // An invalid list also invalidates its dependent settings, so only one change is rejected per iteration.
    if (rejection) {
      rejected.set(...rejection);
      continue;
    }
    // A dependent setting of `base` that a new list invalidates is dropped without an error.
    const outdatedNames = validationErrors
      .flatMap(({ settingNames }) => settingNames)
      .filter((name) => getDependentSettingNames(lab).includes(name) && name in retained);
    if (outdatedNames.length === 0) return { accepted, rejected };
    retained = filterSettings(retained, (name) => !outdatedNames.includes(name));
  }
}

/** Returns the settings that differ from their defaults and affect the tables, or are accepted by `includesView`. */
export function getChangedSettingNames(
  { declarations, settings }: Pick<Plan, "declarations" | "settings">,
  includesView: (setting: Setting) => boolean = () => false,
): SettingName[] {
  return declarations
    .filter((setting) => setting.role !== "view" || includesView(setting))
    .filter(({ name, defaultValue }) => !isSameValue((settings as RawSettings)[name], defaultValue))
    .map(({ name }) => name);
}

/** Returns whether changing the setting `name` can change a result. Only such a setting has a control. */
export function isControlEffective({ declarations }: Plan, name: string): boolean {
  const setting = declarations.find((declaration) => declaration.name === name);
  if (!setting?.isApplicable) return false;
  return setting.type !== "choice" || setting.choices.length > 1;
}

/** Returns those of `sourceLab`'s `settings` that an unedited `targetLab` inherits. */
export function getSharedSettings(sourceLab: LabName, settings: RawSettings, targetLab: LabName): RawSettings {
  const isShared = (setting: Setting | undefined) => setting?.role === "experiment" || setting?.role === "reporting";
  return filterSettings(
    settings,
    (name) => isShared(findSetting(sourceLab, name)) && isShared(findSetting(targetLab, name)),
  );
}

/** Omits learning rates, sizes and run counts, which would override the defaults derived from a new dataset. */
export const getDatasetIndependentSettings = (lab: LabName, settings: RawSettings): RawSettings =>
  filterSettings(settings, (name) => {
    const { dependency, role, requirement } = findSetting(lab, name) ?? {};
    return (
      dependency === "none" &&
      role !== "runCount" &&
      ["none", "fieldDomain", "seededRecords"].includes(requirement ?? "")
    );
  });

/** Adds the defaults derived from a custom dataset. A link includes them because later releases may derive others. */
export function withExplicitDefaults({ declarations, settings, rawSettings, dataset }: Plan): RawSettings {
  if (!dataset) return rawSettings;
  const derivedSettings = declarations.filter(
    ({ isApplicable, requirement, dependency }) =>
      isApplicable && (dependency === "dataset" || requirement === "customDataset" || requirement === "seededSplit"),
  );
  return {
    ...filterSettings(settings, (name) => derivedSettings.some((setting) => setting.name === name)),
    ...rawSettings,
  };
}

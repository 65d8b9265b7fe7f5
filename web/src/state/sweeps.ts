import type { Plan } from "#wasm/runtime";
import { maxListedRuns, type RawSettings, type Setting, type SettingName } from "#wasm/schema";
import type { LabConfig, SweepPresetId } from "./lab-config.ts";
import { getRunCount } from "./outline.ts";

const runCountCandidates = [100, 20, 10];
const sweepBudgetMilliseconds = 6000;

/** Adds the largest `runs` that fits the time budget, unless `plan` already has enough runs for intervals. */
function withRunCount(plan: Plan, settings: RawSettings & { sweepValues: number[] }): RawSettings {
  if (getRunCount(plan.settings) > maxListedRuns) return settings;
  const millisecondsPerRun = plan.runMilliseconds * settings.sweepValues.length;
  const runs = runCountCandidates.find((count) => count * millisecondsPerRun < sweepBudgetMilliseconds);
  return runs ? { ...settings, runs } : settings;
}

/** Returns the lab's presets with their settings, omitting those whose swept setting does not apply to the dataset. */
export function getSweepPresets(plan: Plan, { sweepPresets = [] }: LabConfig): [SweepPresetId, RawSettings][] {
  return sweepPresets.flatMap((preset) => {
    const settings = preset.getSettings(plan.settings);
    const isApplicable = plan.declarations.some((setting) => setting.name === settings.sweep && setting.isApplicable);
    return isApplicable ? [[preset.id, withRunCount(plan, settings)]] : [];
  });
}

function getNearbyValues(
  { name, type, dependency, role }: Setting,
  value: number | number[],
  config: LabConfig,
): number[] {
  if (Array.isArray(value)) return value;
  if (name === "seed" || dependency === "seed" || role === "sampling")
    return [0, 1, 2, 3].map((offset) => value + offset);
  if (value === 0) return config.sweepValuesFromZero?.[name] ?? [0, 1, 2, 4, 8];
  return [0.25, 0.5, 1, 2].map((factor) => (type === "integer" ? Math.round(value * factor) : value * factor));
}

/** Returns the settings that sweep `name` around its current value, within its limits. An empty `name` ends the sweep. */
export function createSweepSettings(plan: Plan, name: SettingName | "", config: LabConfig): RawSettings {
  const setting = plan.declarations.find((declaration) => declaration.name === name);
  if (!setting) return { sweep: undefined, sweepValues: undefined };
  const values = getNearbyValues(setting, (plan.settings as RawSettings)[name] as number | number[], config);
  const sweepValues = [...new Set(values)].filter((value) => value >= setting.min && value <= setting.max);
  return withRunCount(plan, { sweep: name, sweepValues });
}

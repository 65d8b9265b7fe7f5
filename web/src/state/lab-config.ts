import type { Series } from "#wasm/formatting";
import type { Finding, LabName, RawSettings, SettingName, Settings, TableId } from "#wasm/schema";
import type { Contents, Part, Section, Step } from "./section.ts";

export type IdentifiedSeries = Series & { id: string };

export type SweepPresetId = "rate" | "replay" | "records" | "range" | "rankSweep";

export interface SweepPreset<L extends LabName = LabName> {
  id: SweepPresetId;
  /** Returns the settings to apply, given the current ones. */
  getSettings(current: Settings<L>): RawSettings & { sweep: SettingName; sweepValues: number[] };
}

/** How a setting's control differs from the one that its declaration implies. */
export interface ControlConfig<L extends LabName = LabName> {
  slider?: {
    /** Defaults to the setting's maximum. */
    getMax?(settings: Settings<L>): number;
    /** The settings that moving it returns to their defaults, because their other values would hide its effect. */
    resets?: SettingName[];
  };
  /** For a list: the items offered as chips, in display order. */
  chips?: number[];
  /** For a list of choices: the order of its checkboxes. */
  choiceOrder?: string[];
  /** A negative value means that the core derives it. This finding reports the derived value. */
  derivedByFinding?: Finding["id"];
  /** Its default, 0, stands for the rank. This returns that rank, or undefined if the lab has no single one. */
  getImpliedRank?(settings: Settings<L>): number | undefined;
}

/** Outside a selection, only `leader` has a prominent control. See linked-settings.ts. */
export interface SettingLink {
  leader: SettingName;
  /** A list setting that is extended to contain the leader's value. */
  list: SettingName;
  getFollowers(value: number): RawSettings;
}

/** The DOM-free part of a lab's definition. `LabStore` receives one for each lab. */
export interface LabConfig<L extends LabName = LabName> {
  toolbarControls: SettingName[];
  sections: Section<L>[];
  /** The guided lesson, which the part "lesson" displays instead of its sections. Selections still use those. */
  steps?: Step<L>[];
  controls?: { [Name in SettingName]?: ControlConfig<L> };
  settingLink?: SettingLink;
  /** The setting that selects a preset. Changing it discards the explicit values of the settings that depend on it. */
  presetSetting?: SettingName;
  /** The lesson's printed values, for comparison only. "|" separates rows and " " separates cells. */
  publishedTables?: { [Id in TableId]?: string };
  /** Tables that state a conclusion, and are therefore hidden together with the captions. */
  conclusionTables?: TableId<L>[];
  /** For a table that describes one setting's value, that setting. Results that differ in it are not compared. */
  tableSubjects?: { [Id in TableId]?: SettingName };
  /** Returns the view settings with which the figures that describe one series show `series`. */
  getSeriesSettings?(series: IdentifiedSeries): RawSettings;
  /** Returns the key of the row that the main table and the summary highlight. */
  getCurrentRowKey?(settings: Settings<L>): RawSettings;
  sweepPresets?: SweepPreset<L>[];
  /** Overrides the suggested sweep values for a setting whose current value is 0. */
  sweepValuesFromZero?: { [Name in SettingName]?: number[] };
  /** Whether the lab can use a custom dataset that has no target domain. */
  supportsSingleDomain?: boolean;
}

export type LabConfigs = { readonly [L in LabName]: LabConfig<L> };

export const getLabConfig = <L extends LabName>(configs: LabConfigs, lab: L): LabConfig<L> => configs[lab];

export const getParts = ({ sections }: LabConfig): Part[] => [...new Set(sections.map(({ part }) => part))];

/** Returns the ids by which `show` selects a section's figures and tables. */
export const getSectionBlockIds = ({ figures = [], tables = [] }: Contents): string[] => [
  ...figures.map(([id]) => id),
  ...tables,
];

export const getLabBlockIds = ({ sections }: LabConfig): string[] => [...new Set(sections.flatMap(getSectionBlockIds))];

/** Returns `section` as a selection displays it. */
export const toSelectionSection = (section: Section): Section =>
  section.selectionControls ? { ...section, controls: section.selectionControls } : section;

export const getSectionControls = ({ controls = [], figureControls = [] }: Contents): SettingName[] => [
  ...figureControls,
  ...controls,
];

// Typed access to the lab declarations that the build exports from the core.
import type * as Bindings from "../../generated/core.js";
import { type Labs, labs } from "../../generated/schema.ts";

export type { Term } from "../../generated/schema.ts";

export type LabName = keyof Labs;
export type Settings<L extends LabName = LabName> = Labs[L]["settings"];
export type Tables<L extends LabName = LabName> = Labs[L]["tables"];
type KeysOfEach<T> = T extends unknown ? keyof T & string : never;
export type SettingName = KeysOfEach<Settings>;
export type TableId<L extends LabName = LabName> = KeysOfEach<Tables<L>>;
type ItemOfEach<T> = T extends (infer Item)[] ? Item : never;
type RowsOfEach<T> = T extends unknown ? ItemOfEach<T[keyof T]> : never;
export type ColumnName = KeysOfEach<RowsOfEach<Tables>>;

export type StandardTableId<L extends LabName> = Labs[L]["standard"];
export type FigureId<L extends LabName = LabName> = Labs[L]["figure"];
export type Finding = Tables["findings"][number];
/** User-supplied settings, before validation. */
export type RawSettings = Readonly<Record<string, unknown>>;

export interface Setting extends Bindings.Setting {
  name: SettingName;
}

export interface Column extends Omit<Bindings.Column, "terms"> {
  name: ColumnName;
}

export interface Table extends Omit<Bindings.TableDeclaration, "columns"> {
  id: TableId;
  columns: readonly Column[];
}

interface Lab {
  name: LabName;
  mainTable: TableId;
  settings: Setting[];
  tables: Table[];
  figures: FigureId[];
}

const declarations = labs as Lab[];

export const labNames = declarations.map((lab) => lab.name);
export const isLab = (name: unknown): name is LabName => labNames.includes(name as LabName);

const getLab = (lab: LabName) => declarations[labNames.indexOf(lab)] as Lab;
export const getSettings = (lab: LabName): Setting[] => getLab(lab).settings;
export const getTables = (lab: LabName): Table[] => getLab(lab).tables;
/** The table of a lab's main results, which answer keys use. */
export const getMainTableId = (lab: LabName): TableId => getLab(lab).mainTable;
/** The figures that the page draws for a lab. Links and exercise sheets name them in `show`. */
export const getFigureIds = (lab: LabName): FigureId[] => getLab(lab).figures;
/** The ids that `show` accepts besides those of figures and tables. */
export const annotationIds = ["captions", "notes", "baseline"] as const;

export const findSetting = (lab: LabName, name: string) => getSettings(lab).find((setting) => setting.name === name);
export const findTable = (lab: LabName, id: string) => getTables(lab).find((table) => table.id === id);
export const getColumns = (lab: LabName, id: string): readonly Column[] => findTable(lab, id)?.columns ?? [];

export const isNumeric = ({ kind }: Column): boolean => ["count", "id", "real", "step", "settingValue"].includes(kind);

/** A lab without runs is a deterministic calculator, and has no seed. */
export const hasRuns = (lab: LabName): boolean => findSetting(lab, "runs") !== undefined;

export type LabWithRuns = { [L in LabName]: Settings<L> extends { runs: number } ? L : never }[LabName];

/** The runs that `settings` request; 0 runs for a lab that has none. */
export function getRunRange(settings: Settings): { seed: number; firstRun: number; runs: number } {
  return "runs" in settings ? settings : { seed: 0, firstRun: 0, runs: 0 };
}

export const supportsDataset = (lab: LabName): boolean =>
  getSettings(lab).some(({ requirement }) => requirement === "customDataset");

/** The tables computed by default. They include the `sweep` table if `hasSweep`. */
export function getStandardTableIds(lab: LabName, hasDataset: boolean, hasSweep = false): TableId[] {
  return getTables(lab)
    .filter(({ listing, source }) =>
      source === "sweep" ? hasSweep : listing === "standard" || (hasDataset && listing === "standardWithCustomDataset"),
    )
    .map(({ id }) => id);
}

/** Above this run count, the summary replaces the tables that have a column or row per run. */
export const maxListedRuns = 5;

export function resolveTableForRunCount(lab: LabName, id: TableId, runCount: number): TableId {
  const isReplaced = runCount > maxListedRuns && findTable(lab, id)?.role === "perRun";
  return (isReplaced && getTables(lab).find(({ role }) => role === "summary")?.id) || id;
}

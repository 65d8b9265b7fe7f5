import type { Plan } from "#wasm/runtime";
import {
  annotationIds,
  findTable,
  getMainTableId,
  getRunRange,
  getSettings,
  getTables,
  type LabName,
  maxListedRuns,
  resolveTableForRunCount,
  type SettingName,
  type Settings,
  supportsDataset,
  type TableId,
} from "#wasm/schema";
import {
  getLabBlockIds,
  getLabConfig,
  getParts,
  getSectionBlockIds,
  getSectionControls,
  type SettingLink,
  toSelectionSection,
} from "./lab-config.ts";
import type { LinkEntry } from "./link.ts";
import type { Contents, Part, Section, Step } from "./section.ts";
import { isSelection, isStepAlone, type LabState, stepShowId } from "./state.ts";

const isKnownItem = (item: string, knownIds: string[]) => item === "none" || knownIds.includes(item.replace(/^-/, ""));

const hasOnlyUnknownItems = (list: string[], knownIds: string[]) =>
  list.length > 0 && !list.some((item) => isKnownItem(item, knownIds));

/** `list` includes ids, and excludes those prefixed with "-". If it has only exclusions, all other ids are included. */
function createIdFilter(list: string[] | undefined, knownIds: string[]): (id: string) => boolean {
  // A list of only unknown items is ignored, instead of hiding everything.
  if (!list || hasOnlyUnknownItems(list, knownIds)) return () => true;
  const items = list.filter((item) => isKnownItem(item, knownIds));
  const hasOnlyExclusions = items.length > 0 && items.every((item) => item.startsWith("-"));
  return (id) => !items.includes(`-${id}`) && (hasOnlyExclusions || items.includes(id));
}

/** Returns 1 for a lab without runs, which is laid out like a single run. */
export const getRunCount = (settings: Settings): number => Math.max(getRunRange(settings).runs, 1);

/** The tables that describe a custom dataset. */
export const datasetTableIds = ["data", "setAside", "notices"] as const;

const matchesDataset = ({ datasetKind }: Section, hasCustomDataset: boolean) =>
  datasetKind !== (hasCustomDataset ? "lesson" : "custom");

/** The leader's control is in the toolbar. The numeric followers' are in the panel of further settings. */
function omitLinkedControls(section: Section, link: SettingLink | undefined): Section {
  if (!link) return section;
  const isUnlinked = (name: SettingName) => name !== link.leader && typeof link.getFollowers(1)[name] !== "number";
  const { controls = [], figureControls = [] } = section;
  return { ...section, controls: controls.filter(isUnlinked), figureControls: figureControls.filter(isUnlinked) };
}

/** Applies `part`, `show` and `controls` to a lab's sections, to determine what is displayed and computed. */
export class Outline {
  readonly isShown: (id: string) => boolean;
  readonly isControlAllowed: (control: string) => boolean;
  /** Items of `show` and `controls` that match no id. */
  readonly unknownEntries: LinkEntry[];
  /** `show` and `controls`, if none of their items matches an id. */
  readonly ignoredLists: LinkEntry[];
  /** Empty for a selection, whose sections form a single list. */
  readonly parts: Part[];
  /** Undefined for a selection of blocks, in which each linked setting has its own control. */
  readonly settingLink: SettingLink | undefined;
  readonly toolbarControls: SettingName[];
  /** The sections of all parts. */
  readonly sections: Section[];
  /** The steps that can be displayed: all of the lesson, the one that is embedded alone, or none. */
  readonly steps: Step[];
  readonly #lab: LabName;
  /** The tables that `show` lists explicitly. */
  readonly #listedTableIds: TableId[];

  constructor(state: LabState) {
    const { lab, configs, step, display } = state;
    const { controls } = display;
    const isAlone = isStepAlone(state);
    const show = isAlone ? display.show?.filter((id) => id !== stepShowId) : display.show;
    const config = getLabConfig(configs, lab);
    const { steps = [] } = config;
    const tableIds = getTables(lab).flatMap(({ id, role }) => (role === "download" ? [] : [id]));
    const showIds = [...getLabBlockIds(config), ...tableIds, ...annotationIds];
    const controlIds = [...getSettings(lab).map(({ name }) => name), ...(supportsDataset(lab) ? ["data"] : [])];
    this.#lab = lab;
    this.#listedTableIds = tableIds.filter((id) => show?.includes(id));
    this.parts = isSelection(state) ? [] : getParts(config);
    this.steps = steps.filter((_, index) => !this.#isSelection || (isAlone && index + 1 === step));
    const isListed = (section: Section) => getSectionBlockIds(section).some((id) => show?.includes(id));
    const sections = isAlone ? [] : config.sections;
    const link = this.#isSelection && !isAlone ? undefined : config.settingLink;
    this.settingLink = link;
    this.toolbarControls = config.toolbarControls.map((name) => (name === link?.list ? link.leader : name));
    this.sections = this.#isSelection
      ? sections.filter((section) => !section.isOptIn || isListed(section)).map(toSelectionSection)
      : sections.map((section) => omitLinkedControls(section, link));
    this.isShown = createIdFilter(show?.length ? show : undefined, showIds);
    this.isControlAllowed = createIdFilter(controls, controlIds);
    const lists = [
      { key: "show", list: show ?? [], knownIds: showIds },
      { key: "controls", list: controls ?? [], knownIds: controlIds },
    ];
    this.unknownEntries = lists.flatMap(({ key, list, knownIds }) =>
      list.filter((item) => !isKnownItem(item, knownIds)).map((item): LinkEntry => [key, item]),
    );
    this.ignoredLists = lists.flatMap(({ key, list, knownIds }): LinkEntry[] =>
      hasOnlyUnknownItems(list, knownIds) ? [[key, String(list)]] : [],
    );
  }

  resolvePart(part: string | undefined): Part | undefined {
    return this.parts.find((name) => name === part) ?? this.parts[0];
  }

  showsSteps(part: string | undefined): boolean {
    return this.steps.length > 0 && (this.#isSelection || this.resolvePart(part) === "lesson");
  }

  /** Returns the steps of `part`, each reduced to its displayed figures and tables. */
  getSteps(runCount: number, part: string | undefined): Step[] {
    return this.showsSteps(part) ? this.steps.map((step) => this.#filterStep(step, runCount)) : [];
  }

  /** Returns everything that `part` displays: its steps or its sections. */
  getContents(runCount: number, part: string | undefined, hasCustomDataset: boolean): Contents[] {
    return [...this.getSteps(runCount, part), ...this.getSections(runCount, part, hasCustomDataset)];
  }

  /** Returns the non-empty sections of `part`, each reduced to its displayed figures, tables and controls. */
  getSections(runCount: number, part: string | undefined, hasCustomDataset: boolean): Section[] {
    const isApplicable = (section: Section) =>
      section.part === this.resolvePart(part) &&
      !this.showsSteps(part) &&
      (runCount > maxListedRuns || !section.requiresManyRuns) &&
      matchesDataset(section, hasCustomDataset);
    return this.#filterContents(this.#isSelection ? this.sections : this.sections.filter(isApplicable), runCount);
  }

  /** Covers every part, so that changing parts needs no computation. Expensive sections count only in `part`. */
  getRequiredTables({ settings, dataset }: Plan, part: string | undefined): TableId[] {
    const isRequired = (section: Section) =>
      this.#isSelection ||
      ((!section.isExpensive || section.part === this.resolvePart(part)) &&
        matchesDataset(section, dataset !== undefined));
    const sections = this.#filterContents(this.sections, getRunCount(settings)).filter(isRequired);
    const steps = this.steps
      .filter(({ isExpensive }) => !isExpensive || this.showsSteps(part))
      .map((step) => this.#filterStep(step, getRunCount(settings)));
    const sectionTableIds = [...sections, ...steps].flatMap((contents) => this.getTableIds(contents));
    // An explicitly listed `findings` table needs every table that findings are derived from.
    const findingSourceIds = getTables(this.#lab).flatMap(({ id, hasFindings }) =>
      hasFindings && this.#listedTableIds.includes("findings") ? [id] : [],
    );
    const tableIds = new Set<TableId>([...sectionTableIds, ...findingSourceIds, ...(dataset ? datasetTableIds : [])]);
    return [...tableIds].filter((id) => findTable(this.#lab, id));
  }

  /** Returns the tables without which `contents` cannot be displayed. */
  getTableIds(contents: Contents): TableId[] {
    const { requiredTables, figures = [], tables = [], captionFindings } = contents;
    const isStep = "outcomeFindings" in contents;
    if (figures.length === 0 && !isStep && !this.isShown("captions")) return tables;
    const figureTableIds = figures.flatMap(([, ...tableIds]) => tableIds);
    return [
      ...requiredTables,
      ...figureTableIds,
      ...tables,
      ...(captionFindings || isStep ? (["findings"] as const) : []),
    ];
  }

  get #isSelection(): boolean {
    return this.parts.length === 0;
  }

  /** A step is never empty, so its only table becomes the summary even if another step has that too. */
  #filterStep(step: Step, runCount: number): Step {
    const { figures = [], tables = [] } = step;
    const isOnlyBlock = figures.length + tables.length === 1;
    const shownIds = tables.filter(
      (id) => this.isShown(id) && (isOnlyBlock || !this.#isCoveredBySummary(id, runCount)),
    );
    return {
      ...step,
      figures: figures.filter(([id]) => this.isShown(id)),
      tables: shownIds.map((id) => resolveTableForRunCount(this.#lab, id, runCount)),
    };
  }

  /** Removes hidden figures and tables, repeated tables, and the sections that this leaves empty. */
  #filterContents(sections: Section[], runCount: number): Section[] {
    const usedTableIds = new Set<string>();
    const takeTables = (tableIds: readonly TableId[]) =>
      tableIds
        .filter(this.isShown)
        .map((id) => resolveTableForRunCount(this.#lab, id, runCount))
        .filter((id) => !usedTableIds.has(id) && usedTableIds.add(id));
    const filteredSections = sections.map((section) => ({
      ...section,
      figures: section.figures?.filter(([id]) => this.isShown(id)) ?? [],
      tables: takeTables((section.tables ?? []).filter((id) => !this.#isCoveredBySummary(id, runCount))),
    }));
    // `show` may list any table, including one that is otherwise only a figure's text equivalent.
    const extraSection: Section = {
      id: "tables",
      part: "lesson",
      requiredTables: [],
      tables: takeTables(this.#listedTableIds),
    };
    const visibleSections = [...filteredSections, extraSection].filter(
      (section) => getSectionBlockIds(section).length > 0 || (section.id === "runs" && !this.#isSelection),
    );
    if (!this.#isSelection) return visibleSections;
    // A selection displays each control only in the first section that has it.
    const findOwner = (name: SettingName) =>
      visibleSections.find((section) => getSectionControls(section).includes(name));
    return visibleSections.map((section) => ({
      ...section,
      controls: section.controls?.filter((name) => findOwner(name) === section) ?? [],
    }));
  }

  /** With many runs, the summary replaces every per-run table, and appears once, at the main table's position. */
  #isCoveredBySummary(id: TableId, runCount: number): boolean {
    const mainId = getMainTableId(this.#lab);
    return id !== mainId && resolveTableForRunCount(this.#lab, id, runCount) !== id && this.isShown(mainId);
  }
}

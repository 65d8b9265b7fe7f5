import type { GlossaryTerm, MessageCatalog, Part, SectionId, StepId } from "#wasm/locales";
import type { FigureId, Finding, LabName, SettingName, TableId } from "#wasm/schema";

export type { GlossaryTerm, Part, SectionId, StepId };

/** A figure, and the tables that are its text equivalent. */
export type SectionFigure<L extends LabName = LabName> = [id: FigureId<L>, ...tableIds: TableId<L>[]];

/** Findings by id. A table id selects all findings of that table. */
export type FindingSelection<L extends LabName = LabName> = (TableId<L> | Finding["id"])[];

/** What a section and a lesson's step have in common: figures, tables, controls and a caption. */
export interface Contents<L extends LabName = LabName> {
  /** The tables that its figures, caption and actions read. */
  requiredTables: TableId<L>[];
  figures?: SectionFigure<L>[];
  tables?: TableId<L>[];
  controls?: SettingName[];
  /** Controls that its figure, or the step, renders itself. */
  figureControls?: SettingName[];
  captionFindings?: FindingSelection<L>;
  /** Its caption and figures describe only the first run. */
  isFirstRunOnly?: boolean;
  /** Adds a note that the lesson measures general accuracy on training records. */
  showsGeneralAccuracy?: boolean;
  /** Its tables need additional computation, so they are requested only while its part is open. */
  isExpensive?: boolean;
}

/** Declares one step of a lab's guided lesson. `StepDefinition` adds its renderers. */
export interface Step<L extends LabName = LabName> extends Contents<L> {
  id: StepId;
  /** Displayed once the reader has tried the step's task. `captionFindings` are always displayed. */
  outcomeFindings: FindingSelection<L>;
  /** A section with more of the same subject, collapsed under the step. */
  moreSection?: SectionId;
}

/** Declares one titled section of a lab. */
export interface Section<L extends LabName = LabName> extends Contents<L> {
  id: SectionId;
  part: Part;
  /** Its tables repeat its figure, so they start collapsed. A selection ignores this. */
  foldsTables?: boolean;
  /** Replaces `controls` in a selection, so that existing embeds keep the controls that they had. */
  selectionControls?: SettingName[];
  glossaryTerms?: GlossaryTerm[];
  /** Replaces the catalog's note for this section when a custom dataset is in use. */
  getCustomDatasetNote?(messages: MessageCatalog): string;
  /** Limits it to the lesson's dataset or to custom ones. A selection ignores this. */
  datasetKind?: "lesson" | "custom";
  /** A selection has it only if `show` lists one of its blocks, so that it does not appear in existing embeds. */
  isOptIn?: boolean;
  /** Hides it unless the run count exceeds `maxListedRuns`. A selection ignores this. */
  requiresManyRuns?: boolean;
  /** Displays each control's hint, which otherwise only screen readers get. */
  showsControlHints?: boolean;
  /** Its figure includes the controls and precedes its title. */
  isInteractive?: boolean;
}

// The types that a language's modules are written against. They do not depend on any language.
import type { Problem, ProblemDetails } from "../errors/problem.ts";
import type { ColumnName, FigureId, Finding, LabName, SettingName, TableId, Term } from "../schema/index.ts";
import type { NumberSymbols } from "../util/numbers.ts";

/** Formats the setting names and limits in a problem's message: as identifiers for code, or as labels for the page. */
export interface SettingFormatter {
  formatName(name: string): string;
  formatNumber(value: number): string;
}

/** The argument of a finding's message: its fields as localized strings, and formatters for the raw ones. */
export interface FindingArguments {
  series: string;
  rival: string;
  others: string;
  /** `value`, `reference`, `low` and `high` have four decimals, as in tables. */
  value: string;
  reference: string;
  low: string;
  high: string;
  share: string;
  bound: string;
  count: string;
  outOf: string;
  bits: string;
  runs: string;
  names: string[];
  /** `names` as one list, with terms translated. */
  nameList: string;
  /** Whether the accuracies are means over several runs. */
  isMean: boolean;
  finding: Finding;
  formatNumber(value: number | undefined): string;
  formatSigned(value: number | undefined): string;
  formatPercent(share: number | undefined): string;
  formatBytes(byteCount: number | undefined): string;
  formatSetting(name: string | undefined): string;
  formatTerm(name: string | undefined): string;
}

/** A language's conventions for numbers, lists and short phrases. */
export interface LocaleFormats extends NumberSymbols {
  locale: string;
  /** The language's name in that language. */
  languageName: string;
  csvDelimiter: string;
  formatPercent(digits: string): string;
  formatAdapter(rank: string): string;
  formatRunLabel(runName: string): string;
  formatRunCount(runCount: number): string;
  formatBitCount(bits: string): string;
  formatList(items: readonly string[]): string;
  /** The last item of a truncated list, such as "3 more". */
  formatOmittedCount(count: string): string;
}

export interface ProblemMessages {
  formatAllowedValues(setting: ProblemDetails["badValue"]["setting"], formatter: SettingFormatter): string;
  problems: {
    [Code in keyof ProblemDetails]: (
      problem: ProblemDetails[Code],
      formatter: SettingFormatter,
      formatCause: (cause: Problem) => string,
    ) => string;
  };
}

/** The message groups that are keyed by the schema's ids. A complete catalog has a message for every id. */
export interface DeclaredMessages {
  labs: Record<LabName, string>;
  settings: Record<SettingName, [label: string, description: string]>;
  tables: Record<TableId, string>;
  /** Replaces a table's title in one lab. */
  tableOverrides: Partial<Record<`${LabName}.${TableId}`, string>>;
  columns: Record<ColumnName, string>;
  /** Replaces a column's heading in one table. */
  columnOverrides: Partial<Record<`${TableId}.${ColumnName}`, string>>;
  terms: Record<Term | "same" | "diverged" | "yes" | "no", string>;
  findings: Record<Finding["id"], (args: FindingArguments) => string>;
  figures: Record<FigureId, string>;
}

/** The prose of one step of a guided lesson. In `text`, asterisks delimit a term where it is introduced. */
export interface StepMessages {
  question: string;
  text: string;
  task: string;
  /** Replaces `text` when a custom dataset is in use. */
  customDatasetText?: string;
}

/** One module's share of the catalog. The groups that are not listed here take their types from English. */
export type MessageModule = { [Group in keyof DeclaredMessages]?: Partial<DeclaredMessages[Group]> } & {
  sections?: Record<string, [title: string, description: string]>;
  glossary?: Record<string, [term: string, definition: string]>;
  lessons?: Partial<Record<LabName, { title: string; introduction: string }>>;
  steps?: Record<string, StepMessages>;
  [group: string]: unknown;
};

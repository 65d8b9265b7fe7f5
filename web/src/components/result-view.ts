import {
  findSeries,
  formatFinding,
  formatPercent,
  formatRunName,
  formatRunScope,
  formatSeriesName,
  formatTerm,
  type Series,
} from "#wasm/formatting";
import type { MessageCatalog } from "#wasm/locales";
import type { Report } from "#wasm/runtime";
import { type Finding, type LabName, maxListedRuns, type Settings, type TableId, type Tables } from "#wasm/schema";
import { formatApproximate, formatFixed, formatNumber } from "#wasm/util";
import type { LabStore } from "../state/lab-store.ts";
import { getRunCount, type Outline } from "../state/outline.ts";
import { getActiveFile } from "../state/state.ts";
import type { RenderContext } from "./render-context.ts";
import type { ViewState } from "./view-state.ts";

export interface Caption {
  sentences: string[];
  /** The runs that the sentences are based on, and what varied between them. */
  source: string;
}

/** A report with localized formatters. Instances are reused while `hasSameInputs`, so identity decides whether to redraw. */
export class ResultView<L extends LabName = LabName> {
  readonly result: Report<L>;
  /** Typed as complete, but only the tables that a section declares as required are sure to be present. */
  readonly tables: Tables<L>;
  readonly settings: Settings<L>;
  /** The baseline for differences: the pinned report, or the lesson's. */
  readonly reference: Report | undefined;
  readonly messages: MessageCatalog;
  readonly store: LabStore;
  readonly viewState: ViewState;
  readonly outline: Outline;
  readonly hasCustomDataset: boolean;

  constructor({ store, messages, viewState }: RenderContext, result: Report<L>) {
    const { referenceStatus } = store;
    this.result = result;
    this.tables = result.tables as Tables<L>;
    this.settings = result.settings;
    this.reference = referenceStatus.kind === "done" ? referenceStatus.report : undefined;
    this.messages = messages;
    this.store = store;
    this.viewState = viewState;
    this.outline = store.outline;
    this.hasCustomDataset = getActiveFile(store.state) !== undefined;
  }

  hasSameInputs(other: ResultView | undefined): boolean {
    return (["result", "reference", "messages", "outline"] as const).every((key) => this[key] === other?.[key]);
  }

  get runCount(): number {
    return getRunCount(this.settings);
  }

  get hasManyRuns(): boolean {
    return this.runCount > maxListedRuns;
  }

  /** Such as "run A". */
  get firstRunLabel(): string {
    return this.messages.formatRunLabel(formatRunName((this.settings as { firstRun?: number }).firstRun ?? 0));
  }

  /** Describes the runs that a summary covers, and what varied between them. */
  formatScope(varied: string | undefined): string {
    return this.runCount > 1 ? formatRunScope(this.runCount, varied, this.messages) : this.firstRunLabel;
  }

  formatReal = (value: number | null | undefined, digits = 4): string =>
    typeof value === "number" ? formatFixed(value, digits, this.messages) : "–";
  formatSigned = (value: number | null): string => (value === null ? "–" : formatFixed(value, 4, this.messages, "+"));
  formatCount = (value: number): string => formatNumber(value, this.messages);
  formatShort = (value: number): string => formatApproximate(value, this.messages);
  formatPercent = (share: number): string => formatPercent(share, this.messages);
  formatTerm = (term: string): string => formatTerm(term, this.messages);
  getSeries = (id: string): Series => findSeries(this.result.series, id);
  /** Accepts a series or its id. */
  formatSeries = (series: Series | string): string =>
    formatSeriesName(typeof series === "string" ? this.getSeries(series) : series, this.messages);

  /** Points the figures that describe one series at the series `id`. */
  selectSeries(id: string): void {
    this.store.dispatch({ type: "selectSeries", series: { ...this.getSeries(id), id } });
  }

  getFinding = (id: Finding["id"]): Finding | undefined =>
    this.result.tables.findings?.find((finding) => finding.id === id);

  /** Formats the findings whose id or table is in `requestedIds`. */
  buildCaption(requestedIds: readonly (TableId | Finding["id"])[], usesFirstRun = false): Caption | undefined {
    const isRequested = ({ id, table }: Finding) =>
      requestedIds.includes(id) || requestedIds.includes(table as TableId);
    const findings = this.result.tables.findings?.filter(isRequested) ?? [];
    if (!findings[0]) return undefined;
    const { varied } = findings[0];
    const source = varied ? this.formatScope(varied) : usesFirstRun ? this.firstRunLabel : "";
    return {
      sentences: findings.map((finding) => formatFinding(finding, this.result, this.messages)),
      source: this.runCount > 1 && source ? `(${source})` : "",
    };
  }

  /** Translates a Turkish record or label of the lesson, if the catalog has a translation. */
  getTranslation(text: string): string | undefined {
    if (this.hasCustomDataset) return undefined;
    const translations: Record<string, string> = this.messages.recordTranslations;
    if (Object.hasOwn(translations, text)) return translations[text];
    // A record may be the concatenation of two translated phrases.
    for (let spaceIndex = text.indexOf(" "); spaceIndex > 0; spaceIndex = text.indexOf(" ", spaceIndex + 1)) {
      const [prefix, suffix] = [translations[text.slice(0, spaceIndex)], translations[text.slice(spaceIndex + 1)]];
      if (prefix && suffix) return `${prefix}; ${suffix}`;
    }
    return undefined;
  }
}

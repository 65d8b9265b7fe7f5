import type { MessageCatalog } from "../locales/catalog.ts";
import type { Report } from "../runtime/computation.ts";
import type { Finding, SettingName } from "../schema/declarations.ts";
import { formatByteSize, formatFixed, formatNumber } from "../util/numbers.ts";
import { formatExcerpt } from "../util/text.ts";
import { findSeries, formatPercent, formatSeriesName, formatTerm } from "./names.ts";

const maxListedSeries = 3;

/** Formats a finding as a localized sentence. Its conclusion comes from the core. */
export function formatFinding(finding: Finding, { series }: Report, messages: MessageCatalog): string {
  const formatSeriesId = (id: string | undefined) => {
    if (id === undefined) return "";
    const match = findSeries(series, id);
    // Method names are quoted to delimit them from the sentence; "4 bits" needs no quotes.
    return match.method ? `“${formatSeriesName(match, messages)}”` : formatSeriesName(match, messages);
  };
  const formatReal = (value = 0) => formatFixed(value, 4, messages);
  const formatExact = (value = 0) => formatNumber(Number(value.toPrecision(15)), messages);
  const { others = [], runs = 1 } = finding;
  // Omitting only one name would not shorten the list.
  const listed = others.length > maxListedSeries + 1 ? others.slice(0, maxListedSeries) : others;
  const omitted = listed === others ? [] : [messages.formatOmittedCount(formatExact(others.length - listed.length))];
  return messages.findings[finding.id]({
    series: formatSeriesId(finding.series),
    rival: formatSeriesId(finding.rival),
    others: messages.formatList([...listed.map(formatSeriesId), ...omitted]),
    value: formatReal(finding.value),
    reference: formatReal(finding.reference),
    low: formatReal(finding.low),
    high: formatReal(finding.high),
    share: formatPercent(finding.share ?? 0, messages),
    bound: formatExact(finding.bound),
    count: formatExact(finding.count),
    outOf: formatExact(finding.outOf),
    bits: messages.formatBitCount(String(finding.bits)),
    runs: messages.formatRunCount(runs),
    names: finding.names?.map(formatExcerpt) ?? [],
    nameList: messages.formatList(finding.names?.map((name) => formatTerm(name, messages)) ?? []),
    isMean: runs > 1,
    finding,
    formatNumber: formatExact,
    formatSigned: (value = 0) => formatFixed(value, 4, messages, "+"),
    formatPercent: (share = 0) => formatPercent(share, messages),
    formatBytes: (count = 0) => formatByteSize(count, messages),
    formatTerm: (name = "") => formatTerm(name, messages),
    formatSetting: (name) => messages.settings[name as SettingName][0],
  });
}

import type { SeriesDescriptor } from "../../generated/core.js";
import type { MessageCatalog } from "../locales/catalog.ts";
import type { LabName, TableId } from "../schema/declarations.ts";
import { formatFixed } from "../util/numbers.ts";
import { sanitizeLine } from "../util/text.ts";

/** The fields that identify a series. The rows of most tables have them too. */
export type Series = Partial<Omit<SeriesDescriptor, "id">>;

export const isSameSeries = (a: Series, b: Series): boolean =>
  a.method === b.method && (a.rank ?? 0) === (b.rank ?? 0) && a.quantizer === b.quantizer && a.bits === b.bits;

export function formatSeriesName({ method, rank, quantizer, bits }: Series, messages: MessageCatalog): string {
  if (!method) return messages.formatBitCount(String(bits));
  const methodName = method === "lora" && rank ? messages.formatAdapter(String(rank)) : messages.terms[method];
  return quantizer ? `${quantizer} + ${methodName}` : methodName;
}

export const findSeries = (series: readonly SeriesDescriptor[], id: unknown): Series =>
  series.find((each) => each.id === id) ?? {};

export const formatTableName = (lab: LabName, id: TableId, messages: MessageCatalog): string =>
  messages.tableOverrides[`${lab}.${id}`] ?? messages.tables[id];

/** Translates an enum value from the core. An identifier such as q4_0 is returned unchanged. */
export const formatTerm = (term: string, messages: MessageCatalog): string =>
  (messages.terms as Record<string, string>)[term] ?? term;

/** The lesson calls its runs A and B. */
export const formatRunName = (run: number): string => ["A", "B"][run] ?? `#${run}`;

/** Adds decimals, up to four, so that a value strictly between 0 and 1 does not round to 0% or 100%. */
export function formatPercent(share: number, messages: MessageCatalog): string {
  const isRoundedToBound = (digits: number) => [0, 100].includes(Number((share * 100).toFixed(digits)));
  const digits = [1, 2, 3, 4].find((count) => !isRoundedToBound(count)) ?? 0;
  return messages.formatPercent(formatFixed(share * 100, digits, messages).replace(/\D0$/, ""));
}

const maxDomainNameLength = 16;

/** Appends a dataset's domain name to `label`, as in "Field (tr)". */
export function appendDomainName(label: string, domainName: string): string {
  const characters = [...sanitizeLine(domainName)];
  const ellipsis = characters.length > maxDomainNameLength ? "…" : "";
  return `${label} (${characters.slice(0, maxDomainNameLength).join("")}${ellipsis})`;
}

/** A copy of `messages` with the dataset's `base` and `target` domain names appended to the domain headings. */
export function withDomainNames(messages: MessageCatalog, base: string, target: string): MessageCatalog {
  const { terms, columns } = messages;
  return {
    ...messages,
    terms: { ...terms, general: appendDomainName(terms.general, base), field: appendDomainName(terms.field, target) },
    columns: {
      ...columns,
      general: appendDomainName(columns.general, base),
      generalMean: appendDomainName(columns.generalMean, base),
      field: appendDomainName(columns.field, target),
      fieldMean: appendDomainName(columns.fieldMean, target),
    },
  };
}

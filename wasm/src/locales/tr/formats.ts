import { formatNumber } from "../../util/numbers.ts";
import type { LocaleFormats } from "../message-types.ts";

export const numberSymbols = { decimalMark: ",", groupMark: "." };

export const formats: LocaleFormats = {
  ...numberSymbols,
  locale: "tr",
  languageName: "Türkçe",
  csvDelimiter: ";",
  formatPercent: (digits) => `%${digits}`,
  formatAdapter: (rank) => `LoRA r=${rank}`,
  formatRunLabel: (run) => `${run} koşumu`,
  formatRunCount: (runs) => `${formatNumber(runs, numberSymbols)} koşum`,
  formatBitCount: (bits) => `${bits} bit`,
  formatList: (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} ve ${items.at(-1)}` : items.join()),
  formatOmittedCount: (count) => `${count} tane daha`,
};

import { formatNumber } from "../../util/numbers.ts";
import type { LocaleFormats } from "../message-types.ts";

export const numberSymbols = { decimalMark: ".", groupMark: "," };

export const formats: LocaleFormats = {
  ...numberSymbols,
  locale: "en",
  languageName: "English",
  csvDelimiter: ",",
  formatPercent: (digits) => `${digits}%`,
  formatAdapter: (rank) => `LoRA r=${rank}`,
  formatRunLabel: (run) => `run ${run}`,
  formatRunCount: (runs) => `${formatNumber(runs, numberSymbols)} ${runs === 1 ? "run" : "runs"}`,
  formatBitCount: (bits) => `${bits} ${bits === "1" ? "bit" : "bits"}`,
  formatList: (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join()),
  formatOmittedCount: (count) => `${count} more`,
};

import { formatNumber } from "../../util/numbers.ts";
import type { MessageCatalog } from "../catalog.ts";
import { cli } from "./cli.ts";
import { exerciseProblems, exercises } from "./exercises.ts";
import { findings } from "./findings.ts";
import page from "./page/index.ts";
import { allowed, marks, problems } from "./problems.ts";
import { settings } from "./settings.ts";
import { tableWords } from "./tables.ts";
import { terms } from "./terms.ts";

export const tr: MessageCatalog = {
  ...page,
  cli,
  ...marks,
  locale: "tr",
  csvDelimiter: ";",
  labs: { adaptation: "Uyarlama", quantization: "Nicemleme", compression: "Sıkıştırma", sizing: "Boyutlandırma" },
  answerKey: "Yanıt anahtarı",
  formatPercent: (digits) => `%${digits}`,
  formatAdapter: (rank) => `Düşük ranklı ek r=${rank}`,
  formatRunLabel: (run) => `${run} koşumu`,
  formatRunCount: (runs) => `${formatNumber(runs, marks)} koşum`,
  formatBitCount: (bits) => `${bits} basamak`,
  formatList: (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} ve ${items.at(-1)}` : items.join()),
  formatOmittedCount: (count) => `${count} tane daha`,
  formatAllowedValues: allowed,
  problems: { ...problems, ...exerciseProblems },
  gradebook: exercises,
  findings,
  settings,
  terms,
  ...tableWords,
};

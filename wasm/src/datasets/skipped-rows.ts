import type { SkippedRowGroup } from "../../generated/core.js";
import { formatExcerpt } from "../util/text.ts";

export type SkipReason = SkippedRowGroup["reason"];

const maxGroupCount = 40;
const maxRangeCount = 30;

/** Formats ascending line numbers as, for example, "3–7, 12". A line of JSON may hold several rows. */
function formatLineRanges(lines: number[]): string {
  const ranges: [first: number, last: number][] = [];
  for (const line of lines) {
    const lastRange = ranges.at(-1);
    if (lastRange && lastRange[1] >= line - 1) lastRange[1] = line;
    else ranges.push([line, line]);
  }
  const items = ranges.slice(0, maxRangeCount).map(([first, last]) => (first === last ? first : `${first}–${last}`));
  return items.join(", ") + (ranges.length > items.length ? ", …" : "");
}

/** Unusable rows, grouped by reason, domain and cell value. After `maxGroupCount` groups, new values become "…". */
export class SkippedRows {
  readonly #groups = new Map<string, { reason: SkipReason; value: string; domain: number; lines: number[] }>();

  addRow(reason: SkipReason, cell: string, domain: number, line: number): void {
    const toGroupKey = (value: string) => String([reason, domain, value]);
    const excerpt = formatExcerpt(cell);
    const value = this.#groups.size < maxGroupCount || this.#groups.has(toGroupKey(excerpt)) ? excerpt : "…";
    const group = this.#groups.get(toGroupKey(value)) ?? { reason, value, domain, lines: [] };
    this.#groups.set(toGroupKey(value), group);
    group.lines.push(line);
  }

  listGroups(): SkippedRowGroup[] {
    return [...this.#groups.values()].map(({ lines, ...group }) => ({
      ...group,
      rowCount: lines.length,
      lines: formatLineRanges(lines),
    }));
  }
}

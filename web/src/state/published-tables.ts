import { getDecimalCount, getRows } from "#wasm/formatting";
import type { Result } from "#wasm/runtime";
import { getColumns, type TableId } from "#wasm/schema";
import { formatFixed } from "#wasm/util";
import type { LabConfig } from "./lab-config.ts";

/** Formats a table in the notation of `LabConfig.publishedTables`. Returns undefined if `result` lacks it. */
function formatAsPublished(result: Result, id: TableId): string | undefined {
  const columns = getColumns(result.lab, id).filter(({ kind }) => kind !== "term");
  const lines = getRows(result, id)?.map((row) =>
    columns
      .flatMap(({ name, kind }) =>
        [row[name]].flat().map((value) => formatFixed(Number(value), getDecimalCount(kind), { decimalMark: "." })),
      )
      .join(" "),
  );
  return lines?.join("|");
}

/** Returns whether `result` reproduces the lesson's tables, or undefined if it contains none of them. */
export function matchesPublishedTables(result: Result, { publishedTables = {} }: LabConfig): boolean | undefined {
  const matches = Object.entries(publishedTables).flatMap(([id, expected]) => {
    const actual = formatAsPublished(result, id as TableId);
    return actual === undefined ? [] : [actual === expected];
  });
  return matches.length > 0 ? matches.every(Boolean) : undefined;
}

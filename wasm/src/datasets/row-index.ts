/**
 * The first pass over a dataset: everything about each row but its text. Per-row data is in typed arrays, because
 * arrays that survive collections make the engine enlarge its heap by several times their size.
 */

import { throwProblem } from "../errors/weightlab-error.ts";
import type { ColumnRole, RowSource } from "./columns.ts";
import { datasetLimits } from "./limits.ts";
import { createUtf8Encoder } from "./text-encoding.ts";

/** A dictionary-encoded column. */
export class CategoryColumn {
  readonly #entries: { id: number; value: string; rowCount: number }[] = [];
  readonly #entriesByValue = new Map<string, { id: number; rowCount: number }>();
  readonly #ids = new Int32Array(datasetLimits.rows);

  setCell(row: number, cell: string): void {
    const entry = this.#entriesByValue.get(cell) ?? this.#addEntry(cell);
    entry.rowCount++;
    this.#ids[row] = entry.id;
  }

  /** Undefined if the file has no such column. */
  getCell(row: number): string | undefined {
    return this.#entries[this.#ids[row] as number]?.value;
  }

  /** The distinct non-empty cells, in descending order of frequency. */
  listDistinctValues(): string[] {
    return this.#entries
      .filter(({ value }) => value)
      .sort((a, b) => b.rowCount - a.rowCount)
      .map(({ value }) => value);
  }

  #addEntry(cell: string) {
    // A substring keeps its whole block alive, so it is copied.
    const entry = { id: this.#entries.length, value: structuredClone(cell), rowCount: 0 };
    this.#entries.push(entry);
    this.#entriesByValue.set(entry.value, entry);
    return entry;
  }
}

const categoryRoles = ["label", "domain", "split"] as const;

export interface RowIndex extends Record<(typeof categoryRoles)[number], CategoryColumn> {
  rowCount: number;
  lines: Int32Array;
  textByteCounts: Int32Array;
}

export const readCell = ({ columnIndices }: RowSource, cells: string[], role: ColumnRole): string =>
  cells[columnIndices[role]]?.trim() ?? "";

export function indexRows(source: RowSource): RowIndex {
  const limit = datasetLimits.rows;
  const index: RowIndex = {
    rowCount: 0,
    lines: new Int32Array(limit),
    textByteCounts: new Int32Array(limit),
    label: new CategoryColumn(),
    domain: new CategoryColumn(),
    split: new CategoryColumn(),
  };
  const presentRoles = categoryRoles.filter((role) => source.columnIndices[role] >= 0);
  const encodeText = createUtf8Encoder();
  source.visitRows((cells, line) => {
    const row = index.rowCount++;
    if (row === limit) throwProblem({ code: "tooManyRows", limit });
    index.lines[row] = line;
    index.textByteCounts[row] = encodeText(readCell(source, cells, "text")).length;
    for (const role of presentRoles) index[role].setCell(row, readCell(source, cells, role));
  });
  return index;
}

import type { TableResult } from "../../generated/core.js";
import { type Column, getTables, type LabName, type Tables } from "../schema/declarations.ts";

export type Cell = number | string | boolean | null | readonly (number | null)[] | readonly string[];
export type Row = Readonly<Record<string, Cell | undefined>>;

const toFiniteOrNull = (value: number) => (Number.isFinite(value) ? value : null);

type Cells = TableResult["table"];

function toCell(value: Exclude<Cells[number], undefined>): Cell {
  if (typeof value === "number") return toFiniteOrNull(value);
  if (!(value instanceof Float64Array)) return value;
  // A plain loop is several times faster than Array.from, which is measurable at 10,000 runs.
  const list = new Array<number | null>(value.length);
  for (let i = 0; i < value.length; i++) list[i] = toFiniteOrNull(value[i] as number);
  return list;
}

function toRows(columns: readonly Column[], cells: Cells): Row[] {
  const rows: Row[] = [];
  for (let index = 0; index < cells.length;) {
    const row: Record<string, Cell> = {};
    for (const { name } of columns) {
      const value = cells[index++];
      if (value !== undefined) row[name] = toCell(value);
    }
    rows.push(row);
  }
  return rows;
}

/** Converts the core's row-major cells to row objects, with the tables in declaration order. */
export function toTables<L extends LabName>(
  lab: L,
  filled: readonly TableResult[],
  tableIds: readonly string[],
): Partial<Tables<L>> {
  const declarations = getTables(lab).filter(({ id }) => tableIds.includes(id));
  const findFilled = (id: string) => filled.find((table) => table.id === id);
  const tables = declarations.map(({ id, source, columns }) => {
    const cells =
      source === "otherTables"
        ? declarations.flatMap((other) => findFilled(other.id)?.findings ?? [])
        : findFilled(id)?.table;
    return [id, toRows(columns, cells ?? [])];
  });
  return Object.fromEntries(tables);
}

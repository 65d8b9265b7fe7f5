import { throwProblem } from "../errors/weightlab-error.ts";
import { formatExcerpt, normalizeText } from "../util/text.ts";

export const columnRoles = ["text", "label", "domain", "split"] as const;
export type ColumnRole = (typeof columnRoles)[number];

/** The column for each role: a name or, if no column has that name, a 1-based number. "" selects no column. */
export type ColumnSelection = Partial<Record<ColumnRole, string | number | undefined>>;

/** The 0-based column index for each role, or -1 if the file has no such column. */
export type ColumnIndices = Record<ColumnRole, number>;

export interface ReadOptions {
  /** A label from the Encoding Standard; UTF-8 by default. */
  encoding?: string | undefined;
  /** False if the first row is data. */
  header?: boolean | undefined;
  columns?: ColumnSelection | undefined;
  /** The domain column's value for the rows to pretrain on. */
  base?: string | undefined;
  /** The domain column's value for the rows to adapt to. */
  target?: string | undefined;
}

export const pickReadOptions = ({ encoding, header, columns, base, target }: ReadOptions): ReadOptions => ({
  encoding,
  header,
  columns,
  base,
  target,
});

/** `line` is the 1-based line number on which the row starts. */
export type RowVisitor = (cells: string[], line: number) => void;

/** Format-independent access to a file's data rows. */
export interface RowSource {
  names: string[];
  columnIndices: ColumnIndices;
  visitRows(visitor: RowVisitor): void;
  /** Throws if `visitRows` silently dropped labeled rows. Call it once the set of labels is known. */
  rejectLostRows?(isLabel: (cell: string) => boolean): void;
}

const defaultColumnNames: Record<ColumnRole, string[]> = {
  text: ["text", "metin"],
  label: ["label", "etiket"],
  domain: ["domain", "alan"],
  split: ["split", "bolum", "kume"],
};

export const isDefaultColumnName = (name: string): boolean =>
  Object.values(defaultColumnNames).flat().includes(normalizeText(name));

/** The indices of the `names` that match `selection[role]` or, if that is undefined, one of the role's default names. */
export function findColumnIndices(names: string[], role: ColumnRole, selection: ColumnSelection): number[] {
  const selector = selection[role];
  const acceptedNames =
    selector === undefined ? defaultColumnNames[role] : [normalizeText(String(selector))].filter(Boolean);
  return names.flatMap((name, index) => (acceptedNames.includes(normalizeText(name)) ? [index] : []));
}

/** Throws if a required or selected column is missing or ambiguous. `headerLine` is reported in the error. */
export function resolveColumnIndices(names: string[], selection: ColumnSelection, headerLine: number): ColumnIndices {
  const resolveIndex = (role: ColumnRole) => {
    const selector = String(selection[role] ?? "");
    const columnNumber = /^\d+$/.test(selector) && Number(selector) <= names.length ? Number(selector) : 0;
    const [index = columnNumber - 1, duplicateIndex] = findColumnIndices(names, role, selection);
    const header = names.filter(Boolean).slice(0, 100);
    const details = { line: headerLine, name: formatExcerpt(selector || role), header };
    if (duplicateIndex !== undefined) throwProblem({ code: "repeatedColumn", ...details });
    if (index < 0 && (role === "text" || role === "label" || selector))
      throwProblem({ code: "missingColumn", ...details });
    return index;
  };
  const indices = Object.fromEntries(columnRoles.map((role) => [role, resolveIndex(role)])) as ColumnIndices;
  if (indices.text === indices.label) throwProblem({ code: "sameColumn" });
  return indices;
}

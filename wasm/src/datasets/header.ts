import Papa from "papaparse";
import { throwProblem } from "../errors/weightlab-error.ts";
import { findColumnIndices, type ReadOptions } from "./columns.ts";
import { checkColumnCount } from "./limits.ts";
import { readPrefix, type TextBlocks } from "./text-blocks.ts";

export interface Header {
  delimiter: string;
  /** The number of rows above the header, or -1 if the file has no header. */
  rowIndex: number;
  /** The 1-based line number, for error messages. */
  line: number;
  /** The column names or, without a header, the 1-based column numbers. */
  names: string[];
}

/** In ascending order of priority: texts contain commas far more often than tabs, so a tie goes to the rarer one. */
const delimiters = [",", ";", "\t"];
export const headerSearchRowCount = 50;
const headerSearchLength = 200_000;

/** Detects the header row, which may follow title rows, together with the delimiter. */
export function findHeader(blocks: TextBlocks, { columns = {}, header: hasHeader = true }: ReadOptions): Header {
  const prefix = readPrefix(blocks, headerSearchLength).slice(0, headerSearchLength);
  const candidates = delimiters.flatMap((delimiter, priority) => {
    const rows = Papa.parse<string[]>(prefix, { delimiter, newline: "\n", preview: headerSearchRowCount }).data;
    return rows.map((names, rowIndex) => {
      const hasRequiredNames =
        hasHeader && (["text", "label"] as const).every((role) => findColumnIndices(names, role, columns).length > 0);
      const hasSeveralCells = names.filter((cell) => cell.trim()).length > 1;
      const sameWidthCount = rows.slice(rowIndex).filter((cells) => cells.length === names.length).length;
      // The first row with both required names wins; otherwise the one followed by the most rows of its width.
      const score = hasRequiredNames ? 1000 - rowIndex : hasSeveralCells ? sameWidthCount + priority / 10 : 0;
      const textThroughRow = rows.slice(0, rowIndex + 1).join("\n");
      return { delimiter, rowIndex, names, score, line: textThroughRow.split("\n").length };
    });
  });
  const [best] = candidates.sort((a, b) => b.score - a.score);
  if (!best?.score) {
    // An unclosed quote in the first cell makes the whole file parse as one cell.
    const openingQuote = /^\s*"(?=.*[,;\t])/.exec(prefix);
    if (openingQuote) throwProblem({ code: "brokenQuote", line: openingQuote[0].split("\n").length });
    throwProblem({ code: prefix.trim() ? "noSeparator" : "noRows" });
  }
  const { delimiter, rowIndex, line, names } = best;
  checkColumnCount(names.length);
  if (hasHeader) return { delimiter, rowIndex, line, names: names.map((name) => name.trim()) };
  return { delimiter, rowIndex: -1, line, names: names.map((_, index) => String(index + 1)) };
}

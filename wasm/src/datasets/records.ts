import Papa from "papaparse";
import { countOccurrences, type TextBlocks } from "./text-blocks.ts";

/** One row of a CSV or TSV file. */
export interface DelimitedRecord {
  cells: string[];
  /** The 1-based line number on which the record starts. */
  line: number;
  /** The record as written, with its line ending. */
  source: string;
  isMultiline: boolean;
  hasQuotingError: boolean;
}

/** Unless `hasQuoting`, quotation marks are literal characters. */
export function visitRecords(
  blocks: TextBlocks,
  delimiter: string,
  hasQuoting: boolean,
  visitor: (record: DelimitedRecord) => void,
): void {
  let [text, start, line] = ["", 0, 1];
  /** Visited only once another record follows it, because the next block may continue it. */
  let last: DelimitedRecord | undefined;
  // One parser for all blocks: `Papa.parse` creates closures that keep its input alive until a full collection.
  const parser = new Papa.Parser({
    delimiter,
    newline: "\n",
    fastMode: !hasQuoting,
    step: ({ data: [cells = []], errors, meta }: Papa.ParseStepResult<string[][]>) => {
      if (last) visitor(last);
      const isMultiline = cells.some((cell) => cell.includes("\n"));
      last = { cells, line, source: text.slice(start, meta.cursor), isMultiline, hasQuotingError: errors.length > 0 };
      line += isMultiline ? countOccurrences(cells.join(), "\n") + 1 : 1;
      start = meta.cursor;
    },
  });

  let unparsed = "";
  const resumeParsing = () => {
    [text, start, line] = [(last?.source ?? "") + unparsed, 0, last?.line ?? line];
    [last, unparsed] = [undefined, ""];
    parser.parse(text, 0, false);
  };
  for (const block of blocks) {
    unparsed += block;
    // A record of many blocks is parsed again only when it has doubled, which keeps the time linear.
    if (unparsed.length >= (last?.source.length ?? 0)) resumeParsing();
  }
  resumeParsing();
  if (last) visitor(last);
}

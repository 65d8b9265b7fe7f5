import { throwProblem } from "../errors/weightlab-error.ts";
import { normalizeText } from "../util/text.ts";
import { type ColumnIndices, isDefaultColumnName, type RowSource, type RowVisitor } from "./columns.ts";
import { findLineEnd } from "./decode.ts";
import type { Header } from "./header.ts";
import { checkRowLength, datasetLimits } from "./limits.ts";
import { type DelimitedRecord, visitRecords } from "./records.ts";
import type { TextBlocks } from "./text-blocks.ts";

const getNonBlankLines = (source: string): string[] => source.split("\n").filter((line) => line.trim());

/** Parses CSV or TSV, and rejects layouts in which rows would be dropped silently. */
export class DelimitedRowSource implements RowSource {
  readonly names: string[];
  readonly columnIndices: ColumnIndices;
  readonly #blocks: TextBlocks;
  readonly #header: Header;
  readonly #hasQuoting: boolean;
  /** Whether there is a row above the header, or a header or data row that spans several lines. */
  #mayHideRows = false;

  /** Unless `hasQuoting`, quotation marks are literal characters. */
  constructor(blocks: TextBlocks, header: Header, columnIndices: ColumnIndices, hasQuoting: boolean) {
    this.names = header.names;
    this.columnIndices = columnIndices;
    this.#blocks = blocks;
    this.#header = header;
    this.#hasQuoting = hasQuoting;
  }

  visitRows(visitor: RowVisitor): void {
    const { names, columnIndices } = this;
    const { rowIndex: headerIndex } = this.#header;
    const requiredIndices = [columnIndices.text, columnIndices.label];
    const requiredNames = requiredIndices.map((index) => normalizeText(names[index] ?? ""));
    // Normalization is slow, so it is memoized, and skipped for cells that are too long to be a column name.
    const maxNameLength = Math.max(...requiredNames.map((name) => name.length)) + 8;
    const nameIndicesByCell = new Map<string, number>();
    const findRequiredName = (cell = "") => {
      if (cell.length > maxNameLength) return -1;
      const index = nameIndicesByCell.get(cell) ?? requiredNames.indexOf(normalizeText(cell));
      nameIndicesByCell.set(cell, index);
      return index;
    };
    let multilineHeaderLine: number | undefined;
    this.#visitRecords(({ cells, line, source, isMultiline, hasQuotingError }, rowIndex) => {
      this.#mayHideRows ||= isMultiline || rowIndex < headerIndex;
      if (source.trim()) multilineHeaderLine = isMultiline && rowIndex <= headerIndex ? line : undefined;
      if (rowIndex <= headerIndex) return;
      const hasExtraCells = cells.slice(names.length).some((cell) => cell.trim());
      if (hasQuotingError || (isMultiline && (hasExtraCells || this.#hasRowShapedLines(source))))
        throwProblem({ code: "brokenQuote", line });
      if (isMultiline) checkRowLength(source.length, line);
      if (!cells.some((cell) => cell.trim())) return;
      if (hasExtraCells) throwProblem({ code: "extraCells", line, found: cells.length, expected: names.length });
      // Concatenated files repeat their header, which is skipped if its column order is unchanged.
      const labelNameIndex = findRequiredName(cells[columnIndices.label]);
      const textNameIndex = labelNameIndex < 0 ? -1 : findRequiredName(cells[columnIndices.text]);
      if (headerIndex >= 0 && textNameIndex >= 0 && textNameIndex !== labelNameIndex) {
        if (textNameIndex !== 0) throwProblem({ code: "secondHeader", line });
        return;
      }
      visitor(cells, line);
    });
    // An unclosed quote in the header consumes the rest of the file.
    if (multilineHeaderLine !== undefined) throwProblem({ code: "brokenQuote", line: multilineHeaderLine });
  }

  /** Throws if the header, a title or the lines of a multiline quoted cell are in fact labeled rows. */
  rejectLostRows(isLabel: (cell: string) => boolean): void {
    const { text: textIndex, label: labelIndex } = this.columnIndices;
    // A text may contain delimiters and a row may omit trailing cells, so the label is indexed from both ends.
    const isLabeledRow = (line: string) => {
      const cells = line.replaceAll('"', "").split(this.#header.delimiter);
      const indices = [labelIndex, cells.length - this.names.length + labelIndex];
      return cells.length > textIndex && indices.some((index) => index >= labelIndex && isLabel(cells[index] ?? ""));
    };
    const labelName = this.names[labelIndex] ?? "";
    if (this.#header.rowIndex >= 0 && isLabel(labelName) && !isDefaultColumnName(labelName))
      throwProblem({ code: "headerIsRow", line: this.#header.line });
    if (!this.#mayHideRows) return;
    const { rowIndex: headerIndex } = this.#header;
    this.#visitRecords(({ source, line, isMultiline }, rowIndex) => {
      const isTitle = rowIndex < headerIndex;
      if (!isTitle && !isMultiline) return;
      const lines = getNonBlankLines(source);
      const rowCount = lines.filter(isLabeledRow).length;
      if (isTitle && rowCount > 0 && rowCount === lines.length) throwProblem({ code: "rowAboveHeader", line });
      // One line of a valid multiline row contains that row's label.
      if (!isTitle && rowCount > Number(rowIndex > headerIndex) && rowCount >= lines.length / 2)
        throwProblem({ code: "brokenQuote", line });
    });
  }

  #visitRecords(visitor: (record: DelimitedRecord, rowIndex: number) => void): void {
    let rowIndex = 0;
    visitRecords(this.#blocks, this.#header.delimiter, this.#hasQuoting, (record) => visitor(record, rowIndex++));
  }

  /** Whether every line has the header's cell count. Prose matches by chance with commas, but rarely with tabs. */
  #hasRowShapedLines(source: string): boolean {
    const { delimiter } = this.#header;
    // A longer record is rejected in any case, so its start suffices to choose the error.
    const rows = getNonBlankLines(source.slice(0, findLineEnd(source, datasetLimits.rowLength))).map((line) =>
      line.split(delimiter),
    );
    const isRowShaped = (cells: string[]) =>
      cells.length === this.names.length && /^\S/.test(cells[this.columnIndices.label] ?? "");
    return rows.length > (delimiter === "\t" ? 1 : 2) && rows.every(isRowShaped);
  }
}

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { checkFileSize, decodeText } from "#wasm/datasets";
import { toProblem } from "#wasm/errors";
import {
  detectIdColumn,
  detectNameColumns,
  formatColumnLabel,
  formatSkippedLines,
  maxRosterBytes,
  parseRosterTable,
  type Roster,
  type RosterColumns,
  type RosterTable,
  readRoster,
  type Student,
} from "#wasm/exercises";
import type { MessageCatalog } from "#wasm/locales";
import { formatExcerpt, formatNumber } from "#wasm/util";
import { renderFilePicker, renderSelect } from "../components/widgets.ts";
import { formatError } from "./dialog.ts";

/** The result of each parsing step, up to the one that threw `error`. */
interface ParsedRoster extends Partial<RosterColumns> {
  table?: RosterTable;
  roster?: Roster;
  error?: unknown;
}

const previewRowCount = 4;

/** A roster's text area, file picker, column selectors and preview. The roster is never persisted. */
export class RosterField {
  #text = "";
  /** The columns that the teacher chose, and the headings that they were chosen under. */
  #selection: Partial<RosterColumns> & { headingsKey?: string } = {};
  #parsed = this.#parseText();
  /** Why the last file or paste was refused. The previous roster stays in the field. */
  #inputError: unknown;

  /** Throws if the roster is empty or invalid. */
  getStudents(): Student[] {
    if (!this.#parsed.roster) throw this.#parsed.error;
    return this.#parsed.roster.students;
  }

  #parseText(): ParsedRoster {
    const parsed: ParsedRoster = {};
    try {
      const table = parseRosterTable(this.#text);
      parsed.table = table;
      const headingsKey = JSON.stringify(table.headings);
      if (headingsKey !== this.#selection.headingsKey) this.#selection = { headingsKey };
      parsed.idColumn = this.#selection.idColumn ?? detectIdColumn(table);
      parsed.nameColumns = this.#selection.nameColumns ?? detectNameColumns(table, parsed.idColumn);
      parsed.roster = readRoster(table, parsed);
    } catch (error) {
      parsed.error = error;
    }
    return parsed;
  }

  /** `onChange` must render the field again. */
  render(messages: MessageCatalog, onChange: () => void): TemplateResult {
    const updateRoster = (text: string, columns: Partial<RosterColumns> = {}) => {
      this.#text = text;
      Object.assign(this.#selection, columns);
      this.#inputError = undefined;
      this.#parsed = this.#parseText();
      onChange();
    };
    const rejectInput = (error: unknown) => {
      this.#inputError = error;
      onChange();
    };
    const handleInput = ({ target }: Event) => updateRoster((target as HTMLTextAreaElement).value);
    // Laying out an oversized text would block the page, so it never reaches the text area.
    const handlePaste = (event: ClipboardEvent) => {
      try {
        checkFileSize(event.clipboardData?.getData("text/plain").length ?? 0, maxRosterBytes);
      } catch (error) {
        event.preventDefault();
        rejectInput(error);
      }
    };
    const handleFile = async (file: File) => {
      try {
        checkFileSize(file.size, maxRosterBytes);
        const text = decodeText(new Uint8Array(await file.arrayBuffer()));
        this.#selection = {};
        updateRoster(text);
      } catch (error) {
        rejectInput(error);
      }
    };
    return html`<label class="control full-width"><span>${messages.teacher.roster}</span>
        <textarea rows="5" wrap="off" .value=${live(this.#text)} @input=${handleInput} @paste=${handlePaste}></textarea></label>
      <div class="title-bar"><small role="status">${this.#renderSummary(messages)}</small>${renderFilePicker(messages.data.chooseFile, handleFile)}</div>
      ${this.#renderColumnSelectors(messages, (columns) => updateRoster(this.#text, columns))}${this.#renderPreview(messages)}`;
  }

  #renderSummary(messages: MessageCatalog): unknown {
    const { teacher } = messages;
    const { roster } = this.#parsed;
    const error = this.#inputError ?? (this.#text.trim() ? this.#parsed.error : undefined);
    if (error) {
      const text = toProblem(error).code === "badEncoding" ? teacher.invalidEncoding : formatError(error, messages);
      return html`<span class="error-text">${text}</span>`;
    }
    if (!roster) return teacher.rosterHint;
    return html`<b>${teacher.studentCount(formatNumber(roster.students.length, messages))}</b>
      ${roster.skippedLines.length > 0 ? `${teacher.skippedLines} ${formatSkippedLines(roster)}` : nothing}`;
  }

  #renderColumnSelectors({ teacher }: MessageCatalog, onSelect: (columns: Partial<RosterColumns>) => void): unknown {
    const { table, idColumn, nameColumns = [] } = this.#parsed;
    if (!table || table.headings.length < 2) return nothing;
    const options = table.headings.map((_, column): [string, string] => [
      `${column}`,
      formatColumnLabel(table, column),
    ]);
    const renderNameSelector = (label: string, index: number) =>
      renderSelect(label, [["", teacher.noColumn], ...options], String(nameColumns[index] ?? ""), (value) =>
        onSelect({ nameColumns: nameColumns.toSpliced(index, 1, ...(value ? [Number(value)] : [])) }),
      );
    const idOptions: [string, string][] = idColumn === undefined ? [["", teacher.chooseColumn], ...options] : options;
    return html`<div class="roster-columns">
      ${renderSelect(teacher.idColumn, idOptions, String(idColumn ?? ""), (value) => onSelect({ idColumn: Number(value) }))}
      ${idColumn === undefined ? nothing : teacher.nameColumns.slice(0, nameColumns.length + 1).map(renderNameSelector)}
    </div>`;
  }

  /** The first students and the last, where a misread title or total would appear. */
  #renderPreview({ teacher, gradebook }: MessageCatalog): unknown {
    const students = this.#parsed.roster?.students;
    if (!students) return nothing;
    const omittedCount = students.length - previewRowCount - 1;
    const rows =
      omittedCount > 0 ? students.toSpliced(previewRowCount - 1, omittedCount + 1, { id: "…", name: "" }) : students;
    return html`<table class="roster-preview" aria-label=${teacher.rosterPreview}>
      <thead><tr><th scope="col">${gradebook.student}</th><th scope="col">${gradebook.name}</th></tr></thead>
      <tbody>${rows.map(({ id, name }) => html`<tr><td>${formatExcerpt(id)}</td><td>${formatExcerpt(name)}</td></tr>`)}</tbody>
    </table>`;
  }
}

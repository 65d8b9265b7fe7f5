import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { checkFileSize } from "#wasm/datasets";
import {
  builtInSheets,
  type ExerciseSheet,
  formatAnswer,
  formatVariant,
  maxSheetBytes,
  parseSheetFile,
  type Question,
  resolveLocalizedText,
} from "#wasm/exercises";
import { formatExcerpt } from "#wasm/util";
import { clearFeedback, downloadWithFeedback, renderFeedback, showFeedback } from "../components/feedback.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { ViewState } from "../components/view-state.ts";
import { renderButton, renderFilePicker, renderNotice } from "../components/widgets.ts";
import { getQuestionSettings, type PickedCell, updateLocalizedText } from "../state/draft.ts";
import type { LabStore } from "../state/lab-store.ts";
import { getActiveFile } from "../state/state.ts";
import { cellPickerSlot } from "../views/table.ts";
import { formatError, TeacherDialog } from "./dialog.ts";
import { type AnswerKind, addOption, createCellQuestion, listComparableCells } from "./editor/cell-questions.ts";
import { renderDraftList } from "./editor/draft-list.ts";
import { generatePrompt, refreshPrompt } from "./editor/prompts.ts";
import { type QuestionCheck, QuestionChecker } from "./editor/question-checker.ts";
import { renderQuestionForm } from "./editor/question-form.ts";
import { SheetDraft } from "./editor/sheet-draft.ts";
import { renderTextField } from "./editor/text-field.ts";
import { saveHandout } from "./handout.ts";

const feedbackId = "sheet";

// Both persist across dialogs until the page is closed.
let previewStudentId = "20231001";
const draftsByStore = new WeakMap<LabStore, SheetDraft>();

/** One showing of the custom sheet's editor. Picking a cell closes it, and opens a new one. */
class SheetEditor {
  readonly #dialog: TeacherDialog;
  readonly #context: RenderContext;
  readonly #draft: SheetDraft;
  readonly #checker: QuestionChecker;
  /** Calls `onPick` on a new editor, unless the teacher cancels. */
  readonly #pickCell: (index: number, onPick: (editor: SheetEditor, cell: PickedCell) => void) => void;
  #expandedIndex: number | undefined;

  constructor(parent: Element, opener: Element, context: RenderContext, labViewState: ViewState, index?: number) {
    const { store, messages } = context;
    this.#dialog = new TeacherDialog(messages);
    this.#context = context;
    this.#draft = draftsByStore.get(store) ?? new SheetDraft(store);
    draftsByStore.set(store, this.#draft);
    this.#checker = new QuestionChecker(store.runtime, this.#dialog.viewState.requestRender);
    this.#expandedIndex = index;
    this.#pickCell = (pickIndex, onPick) => {
      if (getActiveFile(store.state)) return this.#showMessage(messages.teacher.customDatasetUnsupported);
      this.#dialog.element.close();
      if (store.state.sheet) store.dispatch({ type: "navigate", lab: store.state.lab });
      labViewState.update(cellPickerSlot, (cell) => {
        labViewState.update(cellPickerSlot, undefined);
        const editor = new SheetEditor(parent, opener, context, labViewState, pickIndex);
        if (cell) void editor.#applyEdit(() => onPick(editor, cell));
      });
    };
    this.#dialog.element.addEventListener("close", () => this.#checker.checkQuestions([], previewStudentId));
    this.#dialog.showModal(parent, opener, messages.teacher.writeSheet, () => this.#renderContents());
  }

  get #promptContext() {
    return { runtime: this.#context.store.runtime, messages: this.#context.messages };
  }

  #showMessage(message: string, text?: string): void {
    showFeedback(this.#dialog.viewState, feedbackId, message, text);
  }

  /** Runs `edit` and renders the dialog, with an error message if `edit` throws. */
  async #applyEdit(edit: () => unknown): Promise<void> {
    clearFeedback(this.#dialog.viewState, feedbackId);
    try {
      await edit();
      this.#dialog.viewState.requestRender();
    } catch (error) {
      this.#showMessage(formatError(error, this.#context.messages));
    }
  }

  #setQuestions(questions: Question[], title = this.#draft.sheet?.title ?? this.#context.messages.teacher.customSheet) {
    const textField = this.#dialog.element.querySelector(":is(textarea, input[type=text]):focus");
    this.#draft.editSheet(title, questions, textField);
  }

  /** Adds a question about `cell`, or replaces the one at `index`, which keeps its id, heading, hint and explanation. */
  #setCellQuestion(index: number, kind: AnswerKind, cell: PickedCell): void {
    const { store, messages } = this.#context;
    if (kind === "choice" && listComparableCells(cell).length < 2) {
      this.#showMessage(messages.editor.noOptions);
      return;
    }
    const created = createCellQuestion(kind, cell, getQuestionSettings(store.state), this.#promptContext);
    const previous = this.#draft.questions[index];
    const { id = created.id, title, task, hint, explanation } = previous ?? {};
    this.#setQuestions(this.#draft.questions.toSpliced(index, 1, { ...created, id, title, task, hint, explanation }));
    const previousPrompt = resolveLocalizedText(previous?.prompt, messages);
    if (previous && previousPrompt !== generatePrompt(previous, this.#promptContext))
      this.#showMessage(messages.editor.promptReplaced, previousPrompt);
  }

  #appendOption(index: number, cell: PickedCell): void {
    const { store, messages } = this.#context;
    const question = this.#draft.questions[index] as Question;
    if (cell.report.lab !== question.lab) {
      this.#showMessage(messages.editor.otherLab(messages.labs[question.lab]));
      return;
    }
    const edited = addOption(question, cell, getQuestionSettings(store.state), this.#promptContext);
    this.#setQuestions(this.#draft.questions.with(index, edited));
  }

  #renderPreview(check: QuestionCheck | undefined): unknown {
    const { messages } = this.#context;
    if (!check) return messages.status.loading;
    if (!check.variant) return html`<p class="error-text">${formatError(check.error, messages)}</p>`;
    const { prompt, task, answer, explanation } = formatVariant(check.variant, messages);
    return html`<p>${prompt} ${task}</p><p><b>${messages.exercise.correctAnswer(formatAnswer(answer, messages))}</b> ${explanation}</p>`;
  }

  #renderQuestionItem(question: Question, index: number, check: QuestionCheck | undefined): unknown {
    const { messages } = this.#context;
    const { teacher } = messages;
    const { questions } = this.#draft;
    const isExpanded = index === this.#expandedIndex;
    /** Applies `edited`, if given, and then expands the question at `nextIndex`. */
    const expandItem = (nextIndex: number | undefined, edited?: Question[]) =>
      this.#applyEdit(() => {
        if (edited) this.#setQuestions(edited);
        this.#expandedIndex = nextIndex;
      });
    const heading = html`<button type="button" class="link" aria-expanded=${isExpanded} @click=${() => expandItem(isExpanded ? undefined : index)}>${formatExcerpt(resolveLocalizedText(question.title ?? question.prompt, messages))}</button>`;
    if (!isExpanded) return html`<li>${heading}${check?.error ? this.#renderPreview(check) : nothing}</li>`;
    const otherQuestions = questions.toSpliced(index, 1);
    const formProps = {
      ...this.#promptContext,
      question,
      onChange: (edited: Question) =>
        expandItem(index, questions.with(index, refreshPrompt(question, edited, this.#promptContext))),
      onPickOption: () => this.#pickCell(index, (editor, cell) => editor.#appendOption(index, cell)),
    };
    const handleStudentId = (input: string) =>
      this.#applyEdit(() => {
        previewStudentId = input.trim() || previewStudentId;
      });
    const isFromCell = Object.keys(question.values).some((name) => /^(cell|option\d+)$/.test(name));
    return html`<li>${heading}
      ${renderQuestionForm(formProps, this.#dialog.viewState)}${renderFeedback(this.#dialog.viewState, feedbackId)}
      <div class="actions">${isFromCell ? this.#renderPickButton(teacher.pickAnother, index, question.answer.kind) : nothing}
        ${index > 0 ? renderButton(teacher.moveUp, () => expandItem(index - 1, otherQuestions.toSpliced(index - 1, 0, question))) : nothing}
        ${renderButton(teacher.remove, () => expandItem(undefined, otherQuestions))}</div>
      <div class="answer-feedback">${renderTextField(teacher.previewAs, previewStudentId, handleStudentId)}
        <div role="status">${this.#renderPreview(check)}</div></div>
    </li>`;
  }

  #renderPickButton(label: string, index: number, kind: AnswerKind, classes = ""): unknown {
    const handleClick = () => this.#pickCell(index, (editor, cell) => editor.#setCellQuestion(index, kind, cell));
    return renderButton(label, handleClick, classes);
  }

  #renderAddActions(): unknown {
    const { messages } = this.#context;
    const { teacher, editor } = messages;
    const draft = this.#draft;
    const appendSheet = ({ questions, title }: ExerciseSheet) =>
      this.#setQuestions([...draft.questions, ...questions], draft.sheet?.title ?? title);
    const handleFile = (file: File) =>
      this.#applyEdit(async () => {
        checkFileSize(file.size, maxSheetBytes);
        appendSheet(parseSheetFile(new Uint8Array(await file.arrayBuffer())));
      });
    const { length } = draft.questions;
    return html`<div class="actions">${this.#renderPickButton(teacher.pickCell, length, "number", "primary")}
        ${this.#renderPickButton(editor.addChoice, length, "choice")}${this.#renderPickButton(editor.addGoal, length, "goal")}
        ${renderFilePicker(teacher.addFile, handleFile)}
        ${Object.values(builtInSheets).map((builtIn) => renderButton(teacher.addSheet(resolveLocalizedText(builtIn.title, messages)), () => this.#applyEdit(() => appendSheet(builtIn))))}
        ${draft.canUndo ? renderButton(editor.undo, () => this.#applyEdit(() => draft.undoChange())) : nothing}</div>`;
  }

  #renderSheetActions(sheet: ExerciseSheet): unknown {
    const { store, messages } = this.#context;
    const { teacher, editor } = messages;
    const { viewState, element } = this.#dialog;
    const openSheet = () => {
      element.close();
      store.dispatch({ type: "navigate", lab: store.state.lab, sheet: "own" });
    };
    const saveJson = () =>
      downloadWithFeedback(
        viewState,
        "sheetFile",
        "weightlab-sheet.json",
        `${JSON.stringify(sheet, null, 2)}\n`,
        messages,
      );
    const saveCopy = async () => {
      const link = { lab: store.state.lab, rawSettings: {}, sheet: "own", controls: ["none"], lang: messages.locale };
      try {
        await this.#checker.requirePassedChecks();
        await saveHandout(viewState, "sheetFile", this.#context, link);
      } catch (error) {
        showFeedback(viewState, "sheetFile", formatError(error, messages));
      }
    };
    return html`<div class="actions has-divider">${renderButton(teacher.previewSheet, openSheet)}${renderButton(teacher.saveSheet, saveJson)}${renderButton(teacher.saveHandout, saveCopy)}
        ${this.#draft.isStored ? renderButton(editor.closeDraft, () => this.#applyEdit(() => this.#draft.switchSheet(undefined))) : nothing}</div>
      ${renderFeedback(viewState, "sheetFile")}${this.#draft.isStored ? nothing : renderNotice("", editor.draftNotStored)}`;
  }

  #renderContents(): unknown {
    const { messages } = this.#context;
    const { teacher } = messages;
    const { sheet, questions } = this.#draft;
    // An expanded question shows the feedback next to its fields.
    const feedback = questions[this.#expandedIndex ?? -1]
      ? nothing
      : renderFeedback(this.#dialog.viewState, feedbackId);
    const checks = this.#checker.checkQuestions(this.#dialog.element.isConnected ? questions : [], previewStudentId);
    if (!sheet) {
      const openDraft = (draft: ExerciseSheet) => this.#applyEdit(() => this.#draft.switchSheet(draft));
      return html`<p>${teacher.sheetEditorDescription}</p>${this.#renderAddActions()}${feedback}${renderDraftList(this.#dialog, openDraft)}`;
    }
    const handleTitle = (input: string) =>
      this.#applyEdit(() => this.#setQuestions(questions, updateLocalizedText(sheet.title, messages.locale, input)));
    const items = repeat(
      questions,
      ({ id }) => id,
      (question, index) => this.#renderQuestionItem(question, index, checks[index]),
    );
    return html`${renderTextField(teacher.title, resolveLocalizedText(sheet.title, messages), handleTitle)}
      <ol class="question-drafts">${items}</ol>${this.#renderAddActions()}${feedback}${this.#renderSheetActions(sheet)}`;
  }
}

/** `labViewState` belongs to the lab behind the dialog, in which the teacher picks cells. */
export function openSheetDialog(
  parent: Element,
  opener: Element,
  context: RenderContext,
  labViewState: ViewState,
): void {
  new SheetEditor(parent, opener, context, labViewState);
}

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { run } from "#wasm/api";
import { columnRoles, datasetLimits } from "#wasm/datasets";
import { serializeCsv } from "#wasm/formatting";
import { formatProblem, type MessageCatalog } from "#wasm/locales";
import { supportsDataset } from "#wasm/schema";
import { formatExcerpt, formatNumber } from "#wasm/util";
import { hasTensorFileExtension } from "#wasm/weights";
import { renderDisclosure } from "../components/disclosure.ts";
import { downloadWithFeedback } from "../components/feedback.ts";
import { renderFileError } from "../components/file-error.ts";
import { formatFileName } from "../components/provenance.ts";
import { createLabelFormatter, type RenderContext } from "../components/render-context.ts";
import type { ResultView } from "../components/result-view.ts";
import { createViewSlot, type ViewState } from "../components/view-state.ts";
import { renderButton, renderFilePicker, renderNotice } from "../components/widgets.ts";
import { getLab } from "../labs/index.ts";
import type { LabStore } from "../state/lab-store.ts";
import { defaultLab, modelLab } from "../state/link.ts";
import { datasetTableIds } from "../state/outline.ts";
import {
  createPastedSource,
  type FileSource,
  findRecentFile,
  getActiveFile,
  getFileReference,
  getPastedText,
  hasTargetDomain,
  isAwaitingFile,
  isSelection,
  type LoadedFile,
  pastedFileNames,
} from "../state/state.ts";
import { reconfiguredContentsSlot, renderDataPreview } from "./data-preview.ts";
import { renderTableBlock } from "./table.ts";

const panelId = "data";
/** What last forced the panel open. It is compared by identity, so that each cause opens the panel once. */
const openCauseSlot = createViewSlot<unknown>(undefined);

const loadPickedFile = (store: LabStore, file: File) =>
  store.loadFile({ name: file.name, contents: file, origin: "picked" });

/** Handles `dragover` and `drop`. Even without `store`, it prevents the browser from navigating to the file. */
export function handleFileDrop(store: LabStore | undefined, viewState: ViewState, event: DragEvent): void {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (!file || !store) return;
  if (
    hasTensorFileExtension(file.name) &&
    !isSelection(store.state) &&
    !store.state.sheet &&
    store.state.lab !== modelLab
  )
    store.dispatch({ type: "navigate", lab: modelLab });
  const { state, outline } = store;
  const fileInput = state.sheet ? undefined : getLab(state.lab).fileInput;
  if (fileInput) return void fileInput.loadDrop({ store, viewState }, event.dataTransfer);
  const isInDatasetLab = supportsDataset(state.lab) && !state.sheet;
  const isAllowed = isInDatasetLab ? outline.isControlAllowed("data") || state.awaitedFile : !isSelection(state);
  if (!isAllowed) return;
  if (!isInDatasetLab) store.dispatch({ type: "navigate", lab: defaultLab });
  void loadPickedFile(store, file);
}

async function downloadSample({ viewState, messages }: RenderContext): Promise<void> {
  const { tables } = await run(defaultLab, {}, { tables: ["dataset"] });
  const rows = [[...columnRoles], ...tables.dataset.map((row) => columnRoles.map((role) => row[role]))];
  downloadWithFeedback(viewState, panelId, "weightlab-sample.csv", serializeCsv(rows, messages), messages);
}

function formatFileSummary({ name, dataset: { rows, stats } }: LoadedFile, messages: MessageCatalog): string {
  const formatCount = (count: number) => formatNumber(count, messages);
  const excludedCount = rows.skippedRows.reduce((sum, group) => sum + group.rowCount, 0);
  const summary = messages.data.summary(
    formatFileName(name, messages),
    formatCount(rows.labels.length),
    formatCount(stats.labelCount),
  );
  return excludedCount > 0 ? `${summary} ${messages.data.excludedRows(formatCount(excludedCount))}` : summary;
}

const renderRestoreButton = ({ store, messages }: RenderContext, source: FileSource, className?: "link") =>
  renderButton(
    messages.data.restoreFile(formatFileName(source.name, messages)),
    () => store.loadFile(source),
    className,
  );

/** An error follows the control that caused it. Any other status follows the read options, which it asks to check. */
function renderStatusRegion(context: RenderContext, anchor: "picker" | "paste" | "options"): TemplateResult {
  const { pendingFile, awaitedFile, isLoadingFile } = context.store.state;
  const rejectedFile = !isLoadingFile && (pendingFile?.problem || awaitedFile) ? pendingFile : undefined;
  const isBesideInput =
    rejectedFile && rejectedFile.source.contents !== context.viewState.get(reconfiguredContentsSlot);
  const inputAnchor = rejectedFile?.source.origin === "pasted" ? "paste" : "picker";
  const status = rejectedFile ? renderFileError(rejectedFile, renderLoadStatus(context)) : renderLoadStatus(context);
  return html`<div role="status">${anchor === (isBesideInput ? inputAnchor : "options") ? status : nothing}</div>`;
}

function renderLoadStatus({ store, messages }: RenderContext): unknown {
  const { pendingFile, awaitedFile, isLoadingFile } = store.state;
  const cancelButton = renderButton(messages.status.cancel, () => store.cancelFileLoad());
  if (isLoadingFile) return renderNotice("", messages.data.reading, cancelButton);
  if (!pendingFile) return nothing;
  const { source, problem } = pendingFile;
  const fileName = formatFileName(source.name, messages);
  if (problem)
    return renderNotice("error", `${fileName}: ${formatProblem(problem, messages, createLabelFormatter(messages))}`);
  const acceptFile = () => store.dispatch({ type: "acceptPendingFile" });
  if (awaitedFile) {
    const text = messages.data.fileMismatch(fileName, formatFileName(awaitedFile.name, messages));
    return renderNotice("error", text, renderButton(messages.data.useAnyway, acceptFile));
  }
  const text = `${formatFileSummary(source, messages)} ${messages.data.checkOptions}`;
  return renderNotice("", text, renderButton(messages.data.confirm, acceptFile, "primary"));
}

function renderPasteField({ store, messages }: RenderContext): TemplateResult {
  const { pastedDraft } = store.state;
  const source = findRecentFile(store.state, "pasted");
  const getText = () => store.state.pastedDraft ?? (source ? getPastedText(source) : "");
  const handleInput = (event: Event) =>
    store.dispatch({ type: "setPastedDraft", text: (event.target as HTMLTextAreaElement).value });
  return html`<label class="control full-width"><span>${messages.data.paste}</span>
      <textarea rows="3" spellcheck="false" placeholder="text,label" .value=${guard([pastedDraft, source], getText)} @input=${handleInput}></textarea></label>
    <div class="actions">${renderButton(messages.data.usePasted, () => store.loadFile(createPastedSource(getText())))}
      ${pastedDraft ? html`<small>${messages.data.unusedDraft}</small>` : nothing}</div>`;
}

function renderFileChooser(context: RenderContext): TemplateResult {
  const { store, messages } = context;
  const { file, awaitedFile, recentFiles } = store.state;
  const formatCount = (count: number) => formatNumber(count, messages);
  const restorableFiles = awaitedFile ? [] : recentFiles.filter(({ contents }) => contents !== file?.contents);
  return html`<p>${messages.data.description(formatCount(datasetLimits.bytes / 1e6), formatCount(datasetLimits.rows), formatCount(datasetLimits.labels))}</p>
    <div class="actions">
      ${renderFilePicker(messages.data.chooseFile, (pickedFile) => loadPickedFile(store, pickedFile), "primary")}
      ${renderButton(messages.data.sample, () => downloadSample(context))}${restorableFiles.map((source) => renderRestoreButton(context, source))}
      ${file || awaitedFile ? renderButton(messages.data.useLesson, () => store.dispatch({ type: "clearFile" })) : nothing}
    </div>
    ${renderStatusRegion(context, "picker")}
    ${renderPasteField(context)}${renderStatusRegion(context, "paste")}
    ${renderDataPreview(context)}${renderStatusRegion(context, "options")}`;
}

export function renderDataPanel(context: RenderContext): unknown {
  const { store, viewState, messages } = context;
  const { awaitedFile, isLoadingFile, pendingFile, pastedDraft } = store.state;
  if (!awaitedFile && !store.outline.isControlAllowed("data")) return nothing;
  // The panel opens automatically when it needs input, and the user can close it again.
  const cause = isLoadingFile ? undefined : (pendingFile ?? awaitedFile ?? (pastedDraft ? "draft" : undefined));
  const hasNewCause = cause !== undefined && viewState.get(openCauseSlot) !== cause;
  viewState.set(openCauseSlot, cause);
  const forcesOpen = hasNewCause || (isLoadingFile && !awaitedFile);
  return renderDisclosure(
    viewState,
    panelId,
    "panel",
    messages.data.title,
    () => renderFileChooser(context),
    forcesOpen,
  );
}

/** Describes the custom dataset that the results use or await. */
export function renderDataSummary(context: RenderContext, view: ResultView | undefined): unknown {
  const { store, messages } = context;
  const { state } = store;
  const { awaitedFile } = state;
  if (awaitedFile && isAwaitingFile(state)) {
    if (state.isLoadingFile) return html`<p class="placeholder">${messages.data.reading}</p>`;
    const { name } = awaitedFile;
    return renderNotice(
      "",
      pastedFileNames.includes(name)
        ? messages.data.pastedRowsRequired
        : messages.data.fileRequired(formatExcerpt(name)),
    );
  }
  const file = getActiveFile(state);
  if (!file) {
    const unusedFile = getFileReference(state);
    if (unusedFile) return renderNotice("", messages.data.unusedByLab(formatFileName(unusedFile.name, messages)));
    const embeddedFile = findRecentFile(state, "embedded");
    return embeddedFile ? html`<p>${renderRestoreButton(context, embeddedFile, "link")}</p>` : nothing;
  }
  return html`<div class="custom-dataset">
    <p><b>${formatFileSummary(file, messages)}</b>
      ${file.dataset.stats.hasSplit ? messages.data.fileSplit : messages.data.seededSplit} ${hasTargetDomain(file) ? nothing : messages.data.oneDomain}</p>
    ${view ? datasetTableIds.map((id) => renderTableBlock(context, view, id)) : nothing}
  </div>`;
}

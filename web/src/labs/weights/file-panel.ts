// Opens a model's files by picker or by drop, and says which are open.
import { html, nothing } from "lit";
import { formatProblem } from "#wasm/locales";
import { formatByteSize, formatExcerpt, formatNumber } from "#wasm/util";
import { getBaseName, isModelFileName } from "#wasm/weights";
import { renderDisclosure } from "../../components/disclosure.ts";
import { renderFileError } from "../../components/file-error.ts";
import { createLabelFormatter, type RenderContext } from "../../components/render-context.ts";
import { renderButton, renderFilesPicker, renderNotice } from "../../components/widgets.ts";
import type { LabStore } from "../../state/lab-store.ts";
import { loadModelFiles } from "../../state/model-files.ts";
import { getActiveModel, isAwaitingModel, type LoadedModel } from "../../state/state.ts";

type FileEntry = [path: string, file: File];

const maxListedFiles = 3;

/** Of a directory, takes only the model files directly in it: its subdirectories hold checkpoints of the same model. */
function loadPickedFiles(store: LabStore, files: File[]): Promise<void> {
  const isIncluded = ({ webkitRelativePath: path }: File) =>
    !path || (path.split("/").length === 2 && isModelFileName(path));
  return loadModelFiles(store, Object.fromEntries(files.filter(isIncluded).map((file) => [file.name, file])));
}

async function listDirectory(directory: FileSystemDirectoryEntry): Promise<FileEntry[]> {
  const reader = directory.createReader();
  const files: FileEntry[] = [];
  // A reader returns its entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const entry of batch.filter(({ isFile, name }) => isFile && isModelFileName(name))) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push([`${directory.name}/${entry.name}`, file]);
    }
  }
}

/** `transfer` is readable only during its event, so this takes its items before the first `await`. */
export async function loadDroppedFiles(store: LabStore, transfer: DataTransfer): Promise<void> {
  const name = transfer.files[0]?.name ?? "";
  const listings = [...transfer.items].map((item): FileEntry[] | Promise<FileEntry[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return listDirectory(entry as FileSystemDirectoryEntry);
    return file ? [[file.name, file]] : [];
  });
  try {
    await loadModelFiles(store, Object.fromEntries((await Promise.all(listings)).flat()));
  } catch (error) {
    const problem = { code: "unreadableFile", given: formatExcerpt(name), reason: (error as Error).name } as const;
    store.dispatch({ type: "modelRejected", rejectedModel: { files: {}, problem } });
  }
}

function formatOpenFiles({ files, model }: LoadedModel, { messages }: RenderContext): string {
  const { fileNames } = model.contents;
  const names = fileNames.slice(0, maxListedFiles).map((name) => formatExcerpt(getBaseName(name)));
  if (fileNames.length > maxListedFiles)
    names.push(messages.formatOmittedCount(formatNumber(fileNames.length - maxListedFiles, messages)));
  const byteCount = fileNames.reduce((sum, name) => sum + (files[name]?.size ?? 0), 0);
  return messages.weights.openFiles(messages.formatList(names), formatByteSize(byteCount, messages));
}

function formatSource(context: RenderContext): string {
  const { store, messages } = context;
  const { state } = store;
  const activeModel = getActiveModel(state);
  if (state.loadingModelFiles) return messages.weights.readingHeaders;
  if (activeModel) return formatOpenFiles(activeModel, context);
  return isAwaitingModel(state)
    ? messages.weights.awaitedFile(formatExcerpt(state.modelFile ?? ""))
    : messages.weights.lessonNetwork;
}

function renderRejection({ store, messages }: RenderContext): unknown {
  const { rejectedModel } = store.state;
  if (!rejectedModel) return nothing;
  const text = formatProblem(rejectedModel.problem, messages, createLabelFormatter(messages));
  return renderFileError(rejectedModel, renderNotice("error", text));
}

export function renderFilePanel(context: RenderContext): unknown {
  const { store, viewState, messages } = context;
  const { state, status } = store;
  const { weights } = messages;
  const isStopped = (status.kind === "waiting" || status.kind === "failed") && status.partialReport;
  const loadFiles = (files: File[]) => loadPickedFiles(store, files);
  const renderHelp = () => weights.fileHelp.map((text) => html`<p class="note">${text}</p>`);
  return html`<div class="model-files">
    <p role="status"><b>${formatSource(context)}</b> ${isStopped ? weights.partialResult : nothing}</p>
    <div class="actions">
      ${renderFilesPicker(weights.chooseFiles, loadFiles, { classes: "primary" })}
      ${renderFilesPicker(weights.chooseDirectory, loadFiles, { picksDirectory: true })}
      ${state.modelFile === undefined ? nothing : renderButton(weights.useLessonNetwork, () => store.dispatch({ type: "closeModel" }), "link")}
    </div>
    <p class="note">${weights.dropHint}</p>
    ${renderDisclosure(viewState, "modelFiles", "collapsible", weights.fileHelpTitle, renderHelp)}
    <div role="alert">${renderRejection(context)}</div>
  </div>`;
}

// The rank slider, and the download of the adapter at that rank.
import { Zip, ZipPassThrough } from "fflate";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { toProblem } from "#wasm/errors";
import { formatProblem } from "#wasm/locales";
import { type AdapterFiles, truncateModel, type WeightModel } from "#wasm/runtime";
import { readFileBytes } from "#wasm/weights";
import { downloadWithFeedback, renderFeedback, showFeedback } from "../../components/feedback.ts";
import { createLabelFormatter, type RenderContext } from "../../components/render-context.ts";
import { createViewSlot } from "../../components/view-state.ts";
import { renderButton } from "../../components/widgets.ts";
import { getKeptRow, keptRankSlot } from "./adapter-figures.ts";
import type { WeightsView } from "./view.ts";

const regionId = "saveAdapter";
const chunkBytes = 2 ** 24;
/** Below 4 GiB, above which an archive needs ZIP64, which fflate does not write. */
const maxArchiveBytes = 4e9;

const saveSlot = createViewSlot<{ controller: AbortController; fraction: number } | undefined>(undefined);

/** Stores `files` uncompressed. Each chunk becomes a Blob at once, which the browser may keep on disk. */
async function createArchive(files: AdapterFiles, signal: AbortSignal): Promise<Blob> {
  const parts: Blob[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  });
  for (const [name, blob] of Object.entries(files)) {
    const entry = new ZipPassThrough(name);
    archive.add(entry);
    for (let begin = 0; begin < blob.size; begin += chunkBytes) {
      const end = Math.min(begin + chunkBytes, blob.size);
      entry.push(await readFileBytes({ name, blob }, begin, end), end === blob.size);
      signal.throwIfAborted();
    }
  }
  archive.end();
  return new Blob(parts);
}

/** One archive preserves the two file names that PEFT requires, and cannot replace the input when it is saved. */
async function saveAdapter({ store, viewState, messages }: WeightsView, model: WeightModel, rank: number) {
  const controller = new AbortController();
  const { signal } = controller;
  const onProgress = ({ fraction }: { fraction: number }) => viewState.update(saveSlot, { controller, fraction });
  showFeedback(viewState, regionId, "");
  onProgress({ fraction: 0 });
  try {
    const files = await truncateModel(store.runtime, model, rank, { signal, onProgress });
    if (files["adapter_model.safetensors"].size > maxArchiveBytes)
      return showFeedback(viewState, regionId, messages.weights.tooLargeToSave);
    downloadWithFeedback(viewState, regionId, `adapter-rank-${rank}.zip`, await createArchive(files, signal), messages);
  } catch (error) {
    if (!signal.aborted)
      showFeedback(viewState, regionId, formatProblem(toProblem(error), messages, createLabelFormatter(messages)));
  } finally {
    viewState.update(saveSlot, undefined);
  }
}

function renderSaveButton(view: WeightsView, rank: number): unknown {
  const { store, viewState, messages } = view;
  const model = store.plan.weightModel;
  if (!model) return html`<p class="note">${messages.weights.openToSave}</p>`;
  if (!model.contents.adapterConfig) return html`<p class="note">${messages.weights.addConfigToSave}</p>`;
  const save = viewState.get(saveSlot);
  const label = save ? messages.status.cancel : messages.weights.saveAtRank(view.formatCount(rank));
  const handleClick = () => (save ? save.controller.abort() : saveAdapter(view, model, rank));
  return html`<div class="actions">${renderButton(label, handleClick, "primary")}
    ${save ? html`<progress aria-label=${messages.status.loading} .value=${save.fraction}></progress>` : nothing}</div>
    <p class="note">${messages.weights.saveHint}</p>`;
}

export function renderRankControls(view: WeightsView, { idPrefix = "" }: RenderContext): unknown {
  const { tables, viewState, messages } = view;
  const rank = getKeptRow(view)?.rank;
  if (rank === undefined) return nothing;
  const id = `${idPrefix}keptRank`;
  const handleInput = ({ target }: Event) => viewState.update(keptRankSlot, (target as HTMLInputElement).valueAsNumber);
  return html`<div class="save-adapter"><div class="control slider"><label for=${id}>${messages.weights.keptRank}</label>
      <input id=${id} type="range" min="1" max=${tables.truncation.length} .value=${live(String(rank))} @input=${handleInput}>
      <b aria-hidden="true">${rank}</b></div>
    ${renderSaveButton(view, rank)}${renderFeedback(viewState, regionId)}</div>`;
}

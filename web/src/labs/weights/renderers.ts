import { html } from "lit";
import { sanitizeLine } from "#wasm/util";
import { appendSearchNote, formatBlockPage } from "../shared/blocks-figure.ts";
import type { LabRenderers } from "../shared/renderers.ts";
import {
  drawEnergy,
  drawSpectra,
  getKeptRow,
  getSelectedModule,
  keptRankSlot,
  moduleSlot,
  renderModuleSelect,
} from "./adapter-figures.ts";
import {
  drawErrorMap,
  getMapFormat,
  mapFormatSlot,
  renderMapFormatSelect,
  renderSelectedCell,
} from "./error-map-figure.ts";
import { loadDroppedFiles, renderFilePanel } from "./file-panel.ts";
import { drawInspectedBlocks, drawWeightHistogram, renderPageButtons } from "./matrix-figures.ts";
import { renderRankControls } from "./save-adapter.ts";
import { drawSizeAgainstError } from "./size-error-figure.ts";
import { renderTensorList, renderTensorSearch, tensorSearchSlot } from "./tensor-list.ts";
import { formatInspectedName, type WeightsView } from "./view.ts";

function formatSizeErrorSubject(view: WeightsView): string {
  const { tables, messages } = view;
  const [row] = tables.commonTotals;
  const formats = tables.commonTotals.map(({ quantizer }) => quantizer);
  return row ? appendSearchNote(messages.weights.measuredMatrices(view.formatCount(row.matrices)), formats, view) : "";
}

function formatBlocksSubject(view: WeightsView): string {
  if (view.tables.blockErrors.length === 0) return "";
  const subject = `${formatInspectedName(view)} · ${formatBlockPage(view)}`;
  return appendSearchNote(subject, [view.settings.blockQuantizer], view);
}

function formatEnergySubject(view: WeightsView): string {
  const row = getKeptRow(view);
  return row ? view.messages.weights.cutToRank(view.formatCount(row.rank)) : "";
}

export const weightsRenderers: LabRenderers<"weights"> = {
  figures: {
    tensorList: { renderList: renderTensorList, renderInputs: renderTensorSearch, stateSlot: tensorSearchSlot },
    sizeErrorFigure: {
      draw: drawSizeAgainstError,
      formatSubject: formatSizeErrorSubject,
      renderBelow: ({ messages }) => html`<p class="note">${messages.weights.notAccuracy}</p>`,
    },
    errorMapFigure: {
      draw: drawErrorMap,
      stateSlot: mapFormatSlot,
      formatSubject: (view) => appendSearchNote(getMapFormat(view), [getMapFormat(view)], view),
      renderBelow: renderSelectedCell,
    },
    weightHistogramFigure: { draw: drawWeightHistogram, formatSubject: formatInspectedName },
    blocksFigure: { draw: drawInspectedBlocks, formatSubject: formatBlocksSubject },
    energyFigure: {
      draw: drawEnergy,
      stateSlot: keptRankSlot,
      formatSubject: formatEnergySubject,
      renderBelow: renderRankControls,
    },
    spectraFigure: {
      draw: drawSpectra,
      stateSlot: moduleSlot,
      formatSubject: (view) => sanitizeLine(getSelectedModule(view)),
    },
  },
  actions: {
    layerErrors: renderMapFormatSelect,
    inspectedBlocks: renderPageButtons,
    adapterSpectra: renderModuleSelect,
  },
  fileInput: {
    renderPanel: renderFilePanel,
    loadDrop: ({ store }, transfer) => loadDroppedFiles(store, transfer),
  },
};

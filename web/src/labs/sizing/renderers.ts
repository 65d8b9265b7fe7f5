import { html, nothing } from "lit";
import { formatLoraConfig } from "#wasm/sizing";
import { formatExcerpt } from "#wasm/util";
import { renderControl } from "../../components/controls.ts";
import type { ResultView } from "../../components/result-view.ts";
import { getChangedSettingNames } from "../../state/settings.ts";
import type { LabRenderers } from "../shared/renderers.ts";
import { renderGpuSelect } from "./gpu-select.ts";
import { drawLayer } from "./layer-figure.ts";
import { drawServing, drawTraining } from "./memory-figures.ts";
import { loadModelConfig, renderModelConfigPanel } from "./model-config-panel.ts";
import { renderScript, renderScriptActions, scriptMethodSlot } from "./script.ts";

/** The preset name, unless one of its shape settings is overridden. */
function formatModelName({ store, settings, messages }: ResultView<"sizing">): string {
  const { declarations } = store.plan;
  const changed = getChangedSettingNames(store.plan);
  const isCustomShape = declarations.some(({ name, dependency }) => dependency === "model" && changed.includes(name));
  return isCustomShape || settings.model === "custom"
    ? formatExcerpt(settings.repository) || messages.sizing.customShape
    : settings.model;
}

export const sizingRenderers: LabRenderers<"sizing"> = {
  figures: {
    layerFigure: {
      draw: drawLayer,
      formatSubject: formatModelName,
      getExplanation: ({ messages }) => messages.sizing.description,
      renderAbove: ({ outline }, context) =>
        outline.isControlAllowed("rank") ? renderControl("rank", context) : nothing,
    },
    configList: {
      renderList: ({ messages, settings, tables }) =>
        html`<p class="title">${messages.figures.configList}</p><pre><code>${formatLoraConfig({ settings, tables })}</code></pre>`,
    },
    trainingFigure: {
      draw: drawTraining,
      formatSubject: formatModelName,
      renderAbove: ({ settings }, context) => renderGpuSelect(settings.budget, context),
    },
    scriptList: { renderList: renderScript, stateSlot: scriptMethodSlot },
    servingFigure: { draw: drawServing, formatSubject: formatModelName },
  },
  actions: { script: renderScriptActions },
  fileInput: {
    renderPanel: renderModelConfigPanel,
    loadDrop: (context, { files }) => loadModelConfig(context, files[0] as File),
  },
};

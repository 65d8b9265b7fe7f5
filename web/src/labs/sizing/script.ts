import { html } from "lit";
import { formatTrainingScript, type TrainingMethod, trainingMethods } from "#wasm/sizing";
import { copyWithFeedback, downloadWithFeedback, renderFeedback } from "../../components/feedback.ts";
import type { ResultView } from "../../components/result-view.ts";
import { createViewSlot } from "../../components/view-state.ts";
import { renderButton, renderToggle } from "../../components/widgets.ts";
import { formatMethod } from "./memory-figures.ts";

/** The training script, and the buttons that choose its method and export it. */

type SizingView = ResultView<"sizing">;

export const scriptMethodSlot = createViewSlot<TrainingMethod | undefined>(undefined);
const regionId = "script";

/** Until the user chooses: LoRA, or QLoRA where that is the method that fits or comes nearest. */
function getScriptMethod({ viewState, tables }: SizingView): TrainingMethod {
  const isLoraTooLarge = tables.training.some(({ method, fits }) => method === "lora" && !fits);
  return viewState.get(scriptMethodSlot) ?? (isLoraTooLarge ? "qlora" : "lora");
}

const formatScript = (view: SizingView) => formatTrainingScript(view, getScriptMethod(view));

export const renderScript = (view: SizingView): unknown =>
  html`<p class="title">${view.messages.figures.scriptList}</p><pre tabindex="0" translate="no"><code>${formatScript(view)}</code></pre>`;

export function renderScriptActions(view: SizingView): unknown {
  const { viewState, messages } = view;
  const toggles = trainingMethods.map((method) =>
    renderToggle(formatMethod(view, method), method === getScriptMethod(view), () =>
      viewState.update(scriptMethodSlot, method),
    ),
  );
  const copyScript = () => copyWithFeedback(viewState, regionId, { text: formatScript(view) }, messages);
  const downloadScript = () => downloadWithFeedback(viewState, regionId, "train.py", formatScript(view), messages);
  return html`<div class="toggle-group" role="group" aria-label=${messages.columns.method}>${toggles}</div>
    <div class="actions">${renderButton(messages.sizing.copyScript, copyScript, "primary")}${renderButton(messages.sizing.downloadScript, downloadScript)}</div>
    ${renderFeedback(viewState, regionId)}`;
}

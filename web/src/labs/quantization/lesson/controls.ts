import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { RawSettings, SettingName } from "#wasm/schema";
import { type RenderContext, setSettings } from "../../../components/render-context.ts";
import type { ResultView } from "../../../components/result-view.ts";
import { listLargestWeights } from "./rounding-figure.ts";

type QuantizationView = ResultView<"quantization">;

/** A slider whose positions are the items of `values`. */
function renderListSlider(
  context: RenderContext,
  name: SettingName,
  label: string,
  values: (string | number)[],
): unknown {
  const { outline, plan } = context.store;
  if (!outline.isControlAllowed(name)) return nothing;
  const value = (plan.settings as RawSettings)[name] as string | number;
  const id = `${context.idPrefix ?? ""}${name}`;
  const handleInput = (event: Event) =>
    setSettings(context, { [name]: values[(event.target as HTMLInputElement).valueAsNumber] });
  return html`<div class="control slider list-slider">
    <label for=${id}>${label}</label>
    <input id=${id} name=${name} type="range" min="0" max=${values.length - 1} aria-valuetext=${value}
      .value=${live(String(values.indexOf(value)))} @input=${handleInput}>
    <b aria-hidden="true" translate="no">${value}</b>
  </div>`;
}

/** Orders the tokens by their largest weight, so that the slider moves along the figure's number line. */
export function renderTokenSlider(context: RenderContext, view: QuantizationView | undefined): unknown {
  if (!view) return nothing;
  const tokens = listLargestWeights(view).map(({ token }) => token);
  return renderListSlider(context, "token", context.messages.settings.token[0], tokens);
}

export function renderBlockSizeSlider(context: RenderContext, view: QuantizationView | undefined): unknown {
  if (!view) return nothing;
  // The last row is the whole tensor.
  const blockSizes = view.tables.blockSizes.slice(0, -1).map(({ blockSize }) => blockSize);
  return renderListSlider(context, "blockSize", context.messages.settings.blockSize[0], blockSizes);
}

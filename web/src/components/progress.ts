import { html, nothing } from "lit";
import { formatPercent } from "#wasm/formatting";
import { formatNumber } from "#wasm/util";
import { modelLab } from "../state/link.ts";
import type { RenderContext } from "./render-context.ts";
import { createViewSlot } from "./view-state.ts";
import { renderButton } from "./widgets.ts";

/** Id of the runs bar that started the running job. In a frame, progress is shown there instead of in the status bar. */
export const progressAnchorSlot = createViewSlot<string | undefined>(undefined);

export function formatDuration(seconds: number, { messages }: RenderContext): string {
  const [unit, unitSeconds] = seconds > 5400 ? ["hour", 3600] : seconds > 90 ? ["minute", 60] : ["second", 1];
  return Math.ceil(seconds / unitSeconds).toLocaleString(messages.locale, { style: "unit", unit, unitDisplay: "long" });
}

export function renderProgress(context: RenderContext): unknown {
  const { store, messages } = context;
  const { status } = store;
  if (status.kind !== "running" || !status.progress) return nothing;
  const { done, total, fraction, remainingSeconds } = status.progress;
  const formatCount = (value: number) => formatNumber(value, messages);
  const remainingText =
    remainingSeconds === undefined
      ? ""
      : ` · ${messages.status.timeRemaining(formatDuration(remainingSeconds, context))}`;
  // A model's work is counted in estimated time, not in runs.
  const doneText =
    store.state.lab === modelLab
      ? formatPercent(Math.floor(100 * fraction) / 100, messages)
      : messages.status.runProgress(formatCount(done), formatCount(total));
  const isStale = status.previousReport && !status.partialReport;
  return html`<div class="progress">
    <progress aria-label=${messages.status.loading} .value=${fraction}></progress>
    <span>${total > 0 ? doneText + remainingText : messages.status.loading} ${isStale ? messages.status.staleNote : nothing}</span>
    ${renderButton(messages.status.cancel, () => store.cancelComputation())}
  </div>`;
}

// The target accuracy of each run, for the full update and for rank 1 at two learning rates.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Settings } from "#wasm/schema";
import { formatApproximate } from "#wasm/util";
import {
  createAccuracyAxis,
  createScale,
  type Drawing,
  drawCircle,
  drawRect,
  drawSegment,
  drawText,
  drawXTicks,
} from "../../../charts/index.ts";
import { type RenderContext, setSettings } from "../../../components/render-context.ts";
import type { FigureRenderer } from "../../shared/renderers.ts";
import type { NetworkView } from "../network/playback.ts";

const suggestedFactors = [0.125, 0.25, 0.5, 1, 2];
const rowCount = 3;

/** Sets `rateFactor`, and displays the learning rate that results from it. */
export function renderRateSlider(context: RenderContext): unknown {
  const { store, messages, idPrefix = "" } = context;
  const { rateFactor, adaptRate } = store.plan.settings as Settings<"adaptation">;
  const factors = [...new Set([...suggestedFactors, rateFactor])].sort((a, b) => a - b);
  const rate = formatApproximate(adaptRate * rateFactor, messages);
  const handleInput = ({ target }: Event) =>
    setSettings(context, { rateFactor: factors[(target as HTMLInputElement).valueAsNumber] });
  return html`<div class="control slider"><label for="${idPrefix}rateFactor">${messages.adaptationLesson.rankOneRate}</label>
    <input id="${idPrefix}rateFactor" name="rateFactor" type="range" min="0" max=${factors.length - 1} aria-valuetext=${rate} .value=${live(String(factors.indexOf(rateFactor)))} @input=${handleInput}>
    <b aria-hidden="true">${rate}</b></div>`;
}

function drawRates(view: NetworkView, width: number): Drawing {
  const labels = view.messages.adaptationLesson;
  const stripHeight = width < 500 ? 44 : 80;
  const rowHeight = stripHeight + 40;
  const axis = createAccuracyAxis(view.formatShort);
  const x = createScale(axis, 8, width - 8);
  const strips = Array.from({ length: rowCount }, (_, index) => {
    const row = view.tables.rates[index];
    const top = index * rowHeight + 36;
    if (!row) {
      return [
        drawRect(0, top, width, stripHeight, "reference-line"),
        drawText(width / 2, top + stripHeight / 2 + 4, labels.yourRate, "anchor-middle muted"),
      ];
    }
    const { field, fieldMean, method, learningRate, diverged } = row;
    const meanX = x(fieldMean ?? 0);
    return [
      drawRect(0, top, width, stripHeight, "background"),
      drawText(0, top - 8, labels.rateRow(view.formatSeries(row), view.formatShort(learningRate)), "bold"),
      diverged > 0
        ? drawText(6, top + 15, labels.divergedCount(view.formatCount(diverged)), "series-text error-series")
        : [],
      // Each run has its own height in the strip, so that equal accuracies do not hide each other.
      field.map((accuracy, run) =>
        accuracy === null
          ? []
          : drawCircle(
              [x(accuracy), top + 4 + ((run + 0.5) / field.length) * (stripHeight - 8)],
              3.5,
              `marker ${method}`,
            ),
      ),
      fieldMean === null
        ? []
        : [
            drawSegment([meanX, top - 3], [meanX, top + stripHeight], "interval"),
            drawText(width, top - 8, labels.mean(view.formatReal(fieldMean)), "anchor-end bold"),
          ],
    ];
  });
  const bottom = rowCount * rowHeight;
  return { height: bottom + 22, marks: [strips, drawXTicks(axis, x, bottom)] };
}

export const ratesFigure: FigureRenderer<"adaptation"> = { draw: drawRates, formatSubject: () => "" };

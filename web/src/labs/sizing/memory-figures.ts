import { formatByteSize } from "#wasm/util";
import {
  barRowHeight,
  createLineItem,
  createSegmentItems,
  type Drawing,
  drawLegend,
  drawStackedBars,
  drawText,
  type SegmentStyle,
  type StackedBar,
  stackDrawings,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

/** Memory use as stacked bars, with the budget as a dashed line. */

type SizingView = ResultView<"sizing">;

function drawBudgetBars(view: SizingView, width: number, styles: SegmentStyle[], bars: StackedBar[]): Drawing {
  const { budget } = view.settings;
  const budgetItem = createLineItem(
    "line dash2",
    `${view.messages.sizing.budget}: ${view.formatCount(budget / 8e9)} GB`,
  );
  return stackDrawings(
    drawLegend([...createSegmentItems(styles), budgetItem], width),
    drawStackedBars(bars, styles, width, budget / 8),
  );
}

export const formatMethod = (view: SizingView, method: string): string =>
  method === "lora" ? "LoRA" : view.formatTerm(method);

/** Each method's memory in its peak phase. */
export function drawTraining(view: SizingView, width: number): Drawing {
  const { tables, messages } = view;
  const bars = tables.training.map(({ method, required, fits, maxBatchSize }) => {
    const phase = tables.phases.find((row) => row.method === method && row.peak);
    const batchLabel = maxBatchSize > 0 && messages.sizing.largestBatch(view.formatCount(maxBatchSize));
    return {
      name: formatMethod(view, method),
      valueLabel: [formatByteSize(required, messages), !fits && messages.sizing.tooLarge, batchLabel]
        .filter(Boolean)
        .join(" · "),
      segmentSizes: phase
        ? [phase.weights, phase.optimizer, phase.gradients, phase.saved, phase.logits, phase.margin]
        : [],
    };
  });
  if (bars.length === 0)
    return { height: barRowHeight, marks: [drawText(0, 24, messages.sizing.notModelled, "muted")] };
  return drawBudgetBars(
    view,
    width,
    [
      ["none", messages.sizing.weights],
      ["full", messages.columns.optimizer],
      ["frozen", messages.columns.gradients],
      ["lora", messages.columns.saved],
      ["topic", messages.columns.logits],
      ["none translucent", messages.columns.margin],
    ],
    bars,
  );
}

export function drawServing(view: SizingView, width: number): Drawing {
  const { tables, messages } = view;
  const bars = tables.files.map(({ format, bytes, exact }) => {
    const { concurrent = 0, cacheBytes = 0 } = tables.serving.find((row) => row.format === format) ?? {};
    const size = exact ? formatByteSize(bytes, messages) : messages.sizing.about(formatByteSize(bytes, messages));
    const isTooLarge = bytes > view.settings.budget / 8;
    return {
      name: format,
      valueLabel: `${size} · ${isTooLarge ? messages.sizing.tooLarge : messages.sizing.requests(view.formatCount(concurrent))}`,
      segmentSizes: [bytes, concurrent * cacheBytes],
    };
  });
  return drawBudgetBars(
    view,
    width,
    [
      ["none", messages.sizing.weights],
      ["topic", messages.sizing.caches],
    ],
    bars,
  );
}

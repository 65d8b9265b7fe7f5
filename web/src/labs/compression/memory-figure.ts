import { formatByteSize } from "#wasm/util";
import {
  createSegmentItems,
  type Drawing,
  drawLegend,
  drawStackedBars,
  drawText,
  type SegmentStyle,
  stackDrawings,
} from "../../charts/index.ts";
import type { ResultView } from "../../components/result-view.ts";

const headerHeight = 52;

/** One panel per model, each on its own scale, with a stacked bar per fine-tuning method. */
export function drawTrainingMemory(view: ResultView<"compression">, width: number): Drawing {
  const { tables, messages, settings } = view;
  const { columns, compression } = messages;
  const styles: SegmentStyle[] = [
    ["none", columns.frozenWeights],
    ["lora", columns.trainedWeights],
    ["frozen", columns.gradients],
    ["full", columns.optimizer],
  ];
  const legend = drawLegend(createSegmentItems(styles), width);
  const models = [...new Set(tables.trainingMemory.map(({ model }) => model))];
  const panels = models.flatMap((model) => {
    const bars = tables.trainingMemory
      .filter((row) => row.model === model)
      .map(({ method, adapterRank, frozenWeights, trainedWeights, gradients, optimizer, total, fieldMean }) => ({
        name: method === "full" ? messages.terms.full : `${method === "lora" ? "LoRA" : "QLoRA"} r=${adapterRank}`,
        valueLabel: [
          formatByteSize(total, messages),
          ...(fieldMean === null ? [] : [compression.accuracyLabel(view.formatReal(fieldMean, 2))]),
        ].join(" · "),
        segmentSizes: [frozenWeights, trainedWeights, gradients, optimizer],
      }));
    const header = [
      drawText(0, 30, model === "realModel" ? settings.realModel : view.formatTerm(model), "text-large"),
      drawText(0, 47, compression.trainingRecipes[model], "muted"),
    ];
    return [{ height: headerHeight, marks: header }, drawStackedBars(bars, styles, width)];
  });
  return stackDrawings(legend, ...panels);
}

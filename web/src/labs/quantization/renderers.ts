import { nothing } from "lit";
import { renderControl } from "../../components/controls.ts";
import { type RenderContext, setSettings } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { renderButton } from "../../components/widgets.ts";
import { renderLabLink } from "../shared/lab-link.ts";
import type { LabRenderers } from "../shared/renderers.ts";
import { createSentenceList } from "../shared/sentence-list.ts";
import { sweepFigure } from "../shared/sweep/renderers.ts";
import { varianceRenderers } from "../shared/variance/renderers.ts";
import { renderRunsBar } from "../shared/variance/runs.ts";
import { drawLevels, drawMargins } from "./accuracy-figures.ts";
import { drawBlockSizes } from "./lesson/block-sizes-figure.ts";
import { drawFootprint } from "./lesson/footprint-figure.ts";
import { drawFormatLevels } from "./lesson/levels-figure.ts";
import { drawRounding } from "./lesson/rounding-figure.ts";
import { drawScales, formatScalesSubject } from "./lesson/scales-figure.ts";
import { drawBits, drawGrid, drawWeights } from "./weight-figures.ts";

type QuantizationView = ResultView<"quantization">;

export function renderFitRangeButton(view: QuantizationView, context: RenderContext): unknown {
  const { tables, messages, settings, outline } = view;
  const [grid] = tables.grid;
  if (!grid || !outline.isControlAllowed("rangeLow") || !outline.isControlAllowed("rangeHigh")) return nothing;
  const isFitted = settings.rangeLow === grid.fitLow && settings.rangeHigh === grid.fitHigh;
  const range = isFitted
    ? { rangeLow: undefined, rangeHigh: undefined }
    : { rangeLow: grid.fitLow, rangeHigh: grid.fitHigh };
  return renderButton(
    isFitted ? messages.quantization.resetRange : messages.quantization.fitRange,
    () => setSettings(context, range),
    "primary",
  );
}

const getPredictions = (view: QuantizationView) =>
  view.tables.sentence.map(({ bits, answer, tied, scores }) => ({
    name: view.formatSeries({ bits }),
    series: "topic",
    answer: tied ? view.messages.sentence.tie(answer) : answer,
    confidence: Math.max(...scores),
    score: view.formatReal(Math.max(...scores)),
  }));

export const formatGridSubject = (view: QuantizationView) =>
  `${view.formatSeries({ bits: view.settings.gridBits })} · ${view.firstRunLabel}`;

const formatTrainedSubject = ({ messages }: QuantizationView) => messages.quantizationFigures.trainedWeights;

export const quantizationRenderers: LabRenderers<"quantization"> = {
  figures: {
    ...varianceRenderers.figures,
    sweepFigure,
    bitsFigure: {
      draw: drawBits,
      formatSubject: formatGridSubject,
      renderAbove: ({ outline }, context) =>
        outline.isControlAllowed("gridBits") ? renderControl("gridBits", context) : nothing,
    },
    levelsFigure: { draw: drawLevels, formatSubject: (view) => view.formatScope(view.tables.summary[0]?.varied) },
    gridFigure: { draw: drawGrid, formatSubject: formatGridSubject },
    marginsFigure: { draw: drawMargins, formatSubject: formatGridSubject },
    weightsFigure: { draw: drawWeights, formatSubject: formatGridSubject },
    footprintFigure: { draw: drawFootprint, formatSubject: ({ messages }) => messages.quantizationFigures.cellMeaning },
    roundingFigure: { draw: drawRounding, formatSubject: ({ messages }) => messages.quantizationFigures.dotMeaning },
    scalesFigure: { draw: drawScales, formatSubject: formatScalesSubject },
    formatLevelsFigure: { draw: drawFormatLevels, formatSubject: formatTrainedSubject },
    blockSizesFigure: { draw: drawBlockSizes, formatSubject: formatTrainedSubject },
    sentenceList: createSentenceList(getPredictions),
  },
  actions: {
    ...varianceRenderers.actions,
    levels: (_, context) => renderRunsBar(context, "levels"),
    grid: renderFitRangeButton,
    memory: ({ messages }, context) => renderLabLink(context, "sizing", messages.sizing.openLab),
  },
};

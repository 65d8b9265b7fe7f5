import { nothing } from "lit";
import { formatRunName } from "#wasm/formatting";
import type { RenderContext } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { renderButton } from "../../components/widgets.ts";
import { renderAdviceButton } from "../shared/advice.ts";
import { confusionFigure } from "../shared/confusion-figure.ts";
import { renderLabLink } from "../shared/lab-link.ts";
import type { LabRenderers } from "../shared/renderers.ts";
import { createSentenceList, getNetworkPredictions } from "../shared/sentence-list.ts";
import { sweepFigure } from "../shared/sweep/renderers.ts";
import { varianceRenderers } from "../shared/variance/renderers.ts";
import { openRun, renderRunsBar } from "../shared/variance/runs.ts";
import { drawCurves, drawMethods } from "./accuracy-figures.ts";
import { drawChanges } from "./changes-figure.ts";
import { matrixCountsFigure } from "./lesson/counts-figure.ts";
import { forgettingFigure } from "./lesson/forgetting-figure.ts";
import { mergedFigure } from "./lesson/merged-figure.ts";
import { ratesFigure } from "./lesson/rates-figure.ts";
import { drawLowRank } from "./low-rank-figure.ts";
import { renderRankControl, renderTextControls, renderTrainingControls } from "./network/controls.ts";
import { networkDrawing } from "./network/drawing.ts";
import { drawStorage } from "./storage-figure.ts";

type AdaptationView = ResultView<"adaptation">;

/** Offers the advice if the shown run failed, or else opens a later run that diverged. */
function renderDivergenceAction(view: AdaptationView, context: RenderContext): unknown {
  const { tables, messages, outline } = view;
  const adviceButton = renderAdviceButton(view, context, "curves");
  if (adviceButton !== nothing) return adviceButton;
  const { divergedRun: run, series = "" } = tables.distribution.find(({ divergedRun }) => divergedRun !== null) ?? {};
  if (typeof run !== "number" || !outline.isControlAllowed("firstRun")) return nothing;
  return renderButton(messages.adaptation.openDiverged(formatRunName(run)), () => openRun(view, run, series, true));
}

const renderTruncationSlider = (_view: AdaptationView, context: RenderContext) => renderRankControl("cutRank", context);

const getFirstRunLabel = (view: AdaptationView) => view.firstRunLabel;

export const adaptationRenderers: LabRenderers<"adaptation"> = {
  figures: {
    ...varianceRenderers.figures,
    sweepFigure,
    networkFigure: {
      ...networkDrawing,
      getExplanation: ({ messages, settings }) => messages.network.descriptions[settings.liveMethod],
      renderAbove: renderTrainingControls,
      renderBelow: renderTextControls,
    },
    lowRankFigure: {
      draw: drawLowRank,
      formatSubject: getFirstRunLabel,
      renderAbove: renderTruncationSlider,
    },
    methodsFigure: { draw: drawMethods, formatSubject: (view) => view.formatScope(view.tables.summary[0]?.varied) },
    curvesFigure: { draw: drawCurves, formatSubject: getFirstRunLabel },
    changesFigure: { draw: drawChanges, formatSubject: getFirstRunLabel },
    storageFigure: { draw: drawStorage, formatSubject: () => "" },
    mergedFigure,
    matrixCountsFigure,
    ratesFigure,
    forgettingFigure,
    confusionFigure,
    sentenceList: createSentenceList(getNetworkPredictions),
  },
  actions: {
    ...varianceRenderers.actions,
    methods: (view, context) => [renderAdviceButton(view, context, "summary"), renderRunsBar(context, "methods")],
    curves: renderDivergenceAction,
    storage: ({ messages }, context) => renderLabLink(context, "sizing", messages.sizing.openLab),
  },
};

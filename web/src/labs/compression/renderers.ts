import { nothing } from "lit";
import { type RenderContext, setSettings } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { renderButton } from "../../components/widgets.ts";
import { getRawSettings } from "../../state/state.ts";
import { appendSearchNote, drawBlocks, formatBlockPage } from "../shared/blocks-figure.ts";
import { confusionFigure } from "../shared/confusion-figure.ts";
import { renderLabLink } from "../shared/lab-link.ts";
import type { LabRenderers } from "../shared/renderers.ts";
import { createSentenceList, getNetworkPredictions } from "../shared/sentence-list.ts";
import { sweepFigure } from "../shared/sweep/renderers.ts";
import { varianceRenderers } from "../shared/variance/renderers.ts";
import { renderRunsBar } from "../shared/variance/runs.ts";
import { drawTrainingMemory } from "./memory-figure.ts";
import { drawTradeoff, renderSelectedSetup, selectedCellSlot } from "./tradeoff-figure.ts";

type CompressionView = ResultView<"compression">;

const injectedOutlier = 15;
// Lower than in other labs, because each run trains dozens of configurations.
const maxDefaultRunCount = 100;

/** A button that toggles storing adapters in the base model's format, and the runs bar. */
function renderTradeoffActions(view: CompressionView, context: RenderContext): unknown {
  const { messages, settings, outline } = view;
  const usesBaseFormat = settings.adapterFormat === "same";
  const label = usesBaseFormat ? messages.compression.adaptersAsFloat32 : messages.compression.adaptersLikeBase;
  const formatButton = renderButton(label, () =>
    setSettings(context, { adapterFormat: usesBaseFormat ? undefined : "same" }),
  );
  return [
    view.getFinding("adapterShare") && outline.isControlAllowed("adapterFormat") ? formatButton : nothing,
    renderRunsBar(context, "tradeoff", maxDefaultRunCount),
  ];
}

/** Carries `realModel` over only if the user chose it, so that the link does not replace a model set up in that lab. */
function renderSizingLink({ messages, store }: CompressionView, context: RenderContext): unknown {
  const model = getRawSettings(store.state).realModel;
  return renderLabLink(context, "sizing", messages.compression.openSizing, model ? { model } : undefined);
}

function renderOutlierButton({ messages, settings, outline }: CompressionView, context: RenderContext): unknown {
  const outlier = settings.outlier > 0 ? undefined : injectedOutlier;
  const label = outlier ? messages.compression.addOutlier : messages.compression.removeOutlier;
  return outline.isControlAllowed("outlier")
    ? renderButton(label, () => setSettings(context, { outlier }), "primary")
    : nothing;
}

function formatBlocksSubject(view: CompressionView): string {
  const { messages, formatTerm, settings, firstRunLabel } = view;
  const subject = `${messages.compression.baseModel} · ${formatTerm(settings.blockLayer)} · ${formatBlockPage(view)} · ${firstRunLabel}`;
  return appendSearchNote(subject, [settings.blockQuantizer], view);
}

export const compressionRenderers: LabRenderers<"compression"> = {
  figures: {
    ...varianceRenderers.figures,
    sweepFigure,
    trainingMemoryFigure: {
      draw: drawTrainingMemory,
      formatSubject: (view) => view.messages.compression.memorySubject(view.formatScope(undefined)),
    },
    tradeoffFigure: {
      draw: drawTradeoff,
      stateSlot: selectedCellSlot,
      formatSubject: (view) =>
        appendSearchNote(
          view.formatScope(view.tables.summary[0]?.varied),
          [...view.settings.quantizers, view.settings.adapterFormat],
          view,
        ),
      renderBelow: renderSelectedSetup,
    },
    confusionFigure,
    sentenceList: createSentenceList(getNetworkPredictions),
    blocksFigure: {
      draw: (view, width) => drawBlocks(view, width, view.settings.outlier > 0),
      formatSubject: formatBlocksSubject,
    },
  },
  actions: {
    ...varianceRenderers.actions,
    runs: (_, context) => renderRunsBar(context, "runs", maxDefaultRunCount),
    trainingMemory: renderSizingLink,
    tradeoff: renderTradeoffActions,
    blocks: renderOutlierButton,
  },
};

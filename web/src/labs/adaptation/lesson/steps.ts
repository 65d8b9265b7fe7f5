import { nothing } from "lit";
import type { Settings } from "#wasm/schema";
import { type RenderContext, setSettings } from "../../../components/render-context.ts";
import { renderButton } from "../../../components/widgets.ts";
import { renderAdviceButton } from "../../shared/advice.ts";
import type { StepDefinition } from "../../shared/definition.ts";
import { renderNewSeedButton } from "../../shared/seed-button.ts";
import { renderDescriptions, renderMethodToggles, renderPlayer } from "../network/controls.ts";
import { networkDrawing } from "../network/drawing.ts";
import { drawNetwork } from "../network/figure.ts";
import { renderCountFormula } from "./counts-figure.ts";
import { renderMergedFormula } from "./merged-figure.ts";
import { renderRateSlider } from "./rates-figure.ts";

const isAllowed = ({ store }: RenderContext, name: string) => store.outline.isControlAllowed(name);
const getSettings = ({ store }: RenderContext) => store.plan.settings as Settings<"adaptation">;

/** For a step about LoRA, after a later step or a link has selected another method. */
const renderLoraButton = (context: RenderContext) =>
  getSettings(context).liveMethod === "lora" || !isAllowed(context, "liveMethod")
    ? undefined
    : renderButton(context.messages.adaptationLesson.restoreLora, () =>
        setSettings(context, { liveMethod: undefined }),
      );

/** Says that the live network diverged or collapsed, and offers what to lower. */
const liveFailureCaption = {
  captionFindings: ["frames"],
  renderActions: (view, context) => renderAdviceButton(view, context, "frames"),
} satisfies Partial<StepDefinition<"adaptation">>;

export const steps: StepDefinition<"adaptation">[] = [
  {
    id: "loraNetwork",
    requiredTables: ["frames", "tensors", "live", "pathway"],
    figures: [["networkFigure", "frames", "tensors", "pathway"]],
    figureRenderer: {
      ...networkDrawing,
      draw: (view, width) => drawNetwork(view, width, false),
      renderBelow: renderDescriptions,
    },
    controls: ["liveRank"],
    renderControls: renderLoraButton,
    outcomeFindings: ["liveAccuracy"],
    ...liveFailureCaption,
    isFirstRunOnly: true,
    moreSection: "network",
  },
  {
    id: "baseModel",
    requiredTables: ["base"],
    tables: ["model", "base"],
    renderControls: renderNewSeedButton,
    outcomeFindings: ["baseAccuracy"],
    showsGeneralAccuracy: true,
  },
  {
    id: "loraFormula",
    requiredTables: ["merged", "frames", "tensors", "pathway"],
    figures: [["mergedFigure", "merged"]],
    renderFormula: renderMergedFormula,
    renderControls: (context, view) => renderLoraButton(context) ?? (view ? renderPlayer(view, context) : nothing),
    outcomeFindings: ["mergedChange"],
    ...liveFailureCaption,
    isFirstRunOnly: true,
  },
  {
    id: "loraCount",
    requiredTables: ["matrixCounts"],
    figures: [["matrixCountsFigure", "matrixCounts"]],
    renderFormula: renderCountFormula,
    controls: ["liveRank", "realModel"],
    outcomeFindings: ["matrixShare"],
  },
  {
    id: "methods",
    requiredTables: ["methods", "summary"],
    tables: ["methods"],
    controls: ["liveRank"],
    outcomeFindings: ["smallestChange", "noGain", "mayBeLuck"],
    captionFindings: ["someDiverged", "someCollapsed"],
    renderActions: (view, context) => renderAdviceButton(view, context, "summary"),
    moreSection: "methods",
  },
  {
    id: "learningRate",
    requiredTables: ["rates"],
    figures: [["ratesFigure", "rates"]],
    figureControls: ["rateFactor"],
    renderControls: (context) => (isAllowed(context, "rateFactor") ? renderRateSlider(context) : nothing),
    isTried: ({ settings }) => settings.rateFactor !== 1,
    outcomeFindings: ["rates"],
    isExpensive: true,
  },
  {
    id: "forgetting",
    requiredTables: ["frames", "live"],
    figures: [["forgettingFigure", "frames"]],
    figureControls: ["liveMethod"],
    renderControls: renderMethodToggles,
    outcomeFindings: ["liveForgets", "liveRemembers"],
    ...liveFailureCaption,
    isFirstRunOnly: true,
  },
  {
    id: "storage",
    requiredTables: ["storage"],
    tables: ["storage"],
    controls: ["domains", "liveRank"],
    outcomeFindings: ["adapterStorage"],
  },
  {
    id: "scale",
    requiredTables: ["scale"],
    tables: ["scale"],
    controls: ["scaleWidths", "liveRank"],
    isTried: ({ settings }) => settings.scaleWidths.some((width) => width >= 1000),
    outcomeFindings: ["widestShare"],
  },
];

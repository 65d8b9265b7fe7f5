import type { SettingName } from "#wasm/schema";
import type { ResultView } from "../../components/result-view.ts";
import { getChangedSettingNames } from "../../state/settings.ts";
import type { StepDefinition } from "../shared/definition.ts";
import { renderNewSeedButton } from "../shared/seed-button.ts";
import { renderBlockSizeSlider, renderTokenSlider } from "./lesson/controls.ts";
import {
  renderBlockCostFormula,
  renderFootprintFormula,
  renderRoundingFormula,
  renderScaleFormulas,
} from "./lesson/formulas.ts";
import { formatGridSubject, renderFitRangeButton } from "./renderers.ts";
import { drawBits } from "./weight-figures.ts";

/** For a task that a tap on the figure can do too, which the step's controls do not report. */
const hasChanged =
  (name: SettingName) =>
  ({ store, settings }: ResultView<"quantization">) =>
    getChangedSettingNames({ declarations: store.plan.declarations, settings }, () => true).includes(name);

export const steps: StepDefinition<"quantization">[] = [
  {
    id: "fewerBits",
    requiredTables: ["grid", "weights"],
    figures: [["bitsFigure", "grid"]],
    figureRenderer: { draw: drawBits, formatSubject: formatGridSubject },
    controls: ["gridBits"],
    outcomeFindings: ["valuesUsed", "erasedRows"],
    isFirstRunOnly: true,
  },
  {
    id: "oneWeight",
    requiredTables: ["rounding", "grid", "weights"],
    figures: [["roundingFigure", "rounding"]],
    controls: ["gridBits"],
    figureControls: ["token"],
    outcomeFindings: ["rounding"],
    renderControls: renderTokenSlider,
    renderFormula: renderRoundingFormula,
    isTried: hasChanged("token"),
    isFirstRunOnly: true,
  },
  {
    id: "oneRow",
    requiredTables: ["weights"],
    tables: ["token"],
    figureControls: ["token"],
    outcomeFindings: ["token"],
    moreSection: "erased",
    renderControls: renderTokenSlider,
    isFirstRunOnly: true,
  },
  {
    id: "enoughBits",
    requiredTables: ["summary"],
    tables: ["levels"],
    renderControls: renderNewSeedButton,
    outcomeFindings: ["fewestBits", "everyBitCounts", "noBetterThanGuess", "coarsestLevel"],
    moreSection: "levels",
  },
  {
    id: "narrowMargins",
    requiredTables: [],
    tables: ["margins"],
    controls: ["marginBits"],
    outcomeFindings: ["margins"],
    moreSection: "margins",
    isFirstRunOnly: true,
  },
  {
    id: "footprint",
    requiredTables: ["footprint"],
    figures: [["footprintFigure", "footprint"]],
    controls: ["parameters", "gridBits"],
    outcomeFindings: ["footprint"],
    renderFormula: renderFootprintFormula,
    // "8" on the way to "8B" is a valid size too.
    isTried: (view) => hasChanged("parameters")(view) && view.settings.parameters >= 1e6,
  },
  {
    id: "fittedRange",
    requiredTables: ["grid"],
    tables: ["collapse"],
    figureControls: ["rangeLow", "rangeHigh"],
    outcomeFindings: ["collapse"],
    moreSection: "grid",
    renderControls: (context, view) => view && renderFitRangeButton(view, context),
    isTried: (view) => view.getFinding("rangeChanged") !== undefined,
    isFirstRunOnly: true,
  },
  {
    id: "blockScales",
    requiredTables: ["blocks", "blockScales"],
    figures: [["scalesFigure", "blockScales", "blocks"]],
    controls: ["outlier"],
    outcomeFindings: ["blockScales"],
    renderFormula: renderScaleFormulas,
    isTried: (view) => view.getFinding("outlierConfined") !== undefined,
    isFirstRunOnly: true,
  },
  {
    id: "normalFloat",
    requiredTables: ["formatLevels", "scaledHistogram"],
    figures: [["formatLevelsFigure", "formatLevels", "scaledHistogram"]],
    controls: ["levelFormat"],
    outcomeFindings: ["formatLevels"],
    isFirstRunOnly: true,
  },
  {
    id: "blockCost",
    requiredTables: ["blockSizes"],
    figures: [["blockSizesFigure", "blockSizes"]],
    controls: ["outlier"],
    figureControls: ["blockSize"],
    outcomeFindings: ["blockSizes"],
    renderControls: renderBlockSizeSlider,
    renderFormula: renderBlockCostFormula,
    isTried: hasChanged("blockSize"),
    isFirstRunOnly: true,
  },
];

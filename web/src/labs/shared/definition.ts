import type { LabName } from "#wasm/schema";
import type { RenderContext } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import type { LabConfig } from "../../state/lab-config.ts";
import type { Step } from "../../state/section.ts";
import type { FigureRenderer, LabRenderers } from "./renderers.ts";

/** One step of a guided lesson, with whatever it renders beyond the lab's own figures, tables and controls. */
export interface StepDefinition<L extends LabName = LabName> extends Step<L> {
  /** Whether the reader has done the task. Once true, it stays so. By default, any use of the step's controls counts. */
  isTried?(view: ResultView<L>): boolean;
  /** Controls that follow `controls`. List their settings in `figureControls`. */
  renderControls?(context: RenderContext, view: ResultView<L> | undefined): unknown;
  /** MathML above the figure. */
  renderFormula?(view: ResultView<L>): unknown;
  /** Buttons under the caption, such as one that applies its advice. */
  renderActions?(view: ResultView<L>, context: RenderContext): unknown;
  /** Replaces the lab's renderer of the step's figure. */
  figureRenderer?: FigureRenderer<L>;
}

/** Everything that the page knows about one lab. Each lab's index.ts exports one, and ../registry.ts lists it. */
export interface LabDefinition<L extends LabName = LabName> extends LabConfig<L>, LabRenderers<L> {
  steps?: StepDefinition<L>[];
}

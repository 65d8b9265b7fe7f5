import type { FigureId, LabName, Tables } from "#wasm/schema";
import type { Drawing } from "../../charts/index.ts";
import type { RenderContext } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import type { ViewSlot } from "../../components/view-state.ts";
import type { SectionId } from "../../state/section.ts";

/** The labs whose reports have the table `Id`. Shared figures use it to name their data instead of the labs. */
export type LabWithTable<Id extends string> = { [L in LabName]: Id extends keyof Tables<L> ? L : never }[LabName];

interface ChartRenderer<L extends LabName> {
  draw(view: ResultView<L>, width: number): Drawing;
  /** The subtitle: the method, domain, measure and run, unless the drawing shows them. */
  formatSubject(view: ResultView<L>): string;
  /** An introduction to the figure for a first-time user. */
  getExplanation?(view: ResultView<L>): string;
  /** Controls above and below the drawing. */
  renderAbove?(view: ResultView<L>, context: RenderContext): unknown;
  renderBelow?(view: ResultView<L>, context: RenderContext): unknown;
}

interface ListRenderer<L extends LabName> {
  renderList(view: ResultView<L>): unknown;
}

/** A figure is an SVG chart or an HTML list. */
export type FigureRenderer<L extends LabName = LabName> = (ChartRenderer<L> | ListRenderer<L>) & {
  /** The view state that `draw` or `renderList` reads. A new value in it redraws the figure. */
  stateSlot?: ViewSlot<unknown> | ViewSlot<unknown>[];
  /** Controls above the figure that need no result, and therefore stay available while there is none. */
  renderInputs?(context: RenderContext): unknown;
};

/** A lab's figures, and the action buttons of its sections. */
export interface LabRenderers<L extends LabName = LabName> {
  figures: Partial<Record<FigureId, FigureRenderer<L>>>;
  actions: Partial<Record<SectionId, (view: ResultView<L>, context: RenderContext) => unknown>>;
  /** For a lab that reads its own kind of file: its panel beside "More settings", and the handler of a drop. */
  fileInput?: {
    renderPanel(context: RenderContext): unknown;
    /** `transfer` has at least one file. */
    loadDrop(context: Pick<RenderContext, "store" | "viewState">, transfer: DataTransfer): unknown;
  };
}

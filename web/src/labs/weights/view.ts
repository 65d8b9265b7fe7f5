// What the figures of the `weights` lab share.
import { sanitizeLine } from "#wasm/util";
import { type Drawing, drawPlaceholder } from "../../charts/index.ts";
import { setSettings } from "../../components/render-context.ts";
import type { ResultView } from "../../components/result-view.ts";
import { createViewSlot, type ViewSlot } from "../../components/view-state.ts";

export type WeightsView = ResultView<"weights">;

/** A slot whose value is discarded when another model is opened. */
export const createModelSlot = <T>(defaultValue: T): ViewSlot<T> =>
  createViewSlot(defaultValue, ({ state }) => `${state.modelFile},${state.loadedModel?.model.id}`);

export const getInspectedName = ({ tables }: WeightsView): string | undefined => tables.inspected?.[0]?.tensor;

export const formatInspectedName = (view: WeightsView): string => sanitizeLine(getInspectedName(view) ?? "");

export const inspectTensor = (view: WeightsView, tensor: string): void =>
  setSettings(view, { tensor, blockPage: undefined });

/** Replaces a figure without rows. Until the result is complete it reserves `height`, so that the page does not shift. */
export function drawEmptyFigure({ store, result, messages }: WeightsView, message: string, height: number): Drawing {
  const isComplete = store.status.kind === "done" && store.status.report === result;
  return isComplete ? drawPlaceholder(message) : { ...drawPlaceholder(messages.weights.notMeasured), height };
}

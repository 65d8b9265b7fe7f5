// A question's figure. Practice sheets and assignments share it, so that both show the same blocks and controls.
import type { Question } from "#wasm/exercises";
import type { Runtime } from "#wasm/runtime";
import type { RawSettings } from "#wasm/schema";
import type { RenderContext } from "../components/render-context.ts";
import { ViewState } from "../components/view-state.ts";
import { labs } from "../labs/index.ts";
import { LabStore } from "../state/lab-store.ts";
import { renderLab } from "../views/lab.ts";

/** Each question's figure has its own view state, which is discarded with its store. */
const figureViewStates = new WeakMap<LabStore, ViewState>();

/** The store computes until it is deactivated with `setActive(false)`. */
export function createFigureStore(
  runtime: Runtime,
  { lab, show, controls = [] }: Pick<Question, "lab" | "show" | "controls">,
  settings: RawSettings,
  onChange: () => void,
): LabStore {
  const store = new LabStore(runtime, labs, onChange);
  const link = { lab, rawSettings: settings, show, controls: controls.length > 0 ? controls : ["none"] };
  store.dispatch({ type: "openLink", parsedLink: { link, ignoredEntries: [] } });
  store.setActive(true);
  return store;
}

export function renderFigure(
  store: LabStore,
  { viewState, messages }: Pick<RenderContext, "viewState" | "messages">,
): unknown {
  const figureViewState =
    figureViewStates.get(store) ??
    Object.assign(new ViewState(viewState.requestRender), { isInitialRender: false, hasUserInteracted: true });
  figureViewStates.set(store, figureViewState);
  return renderLab({
    store,
    viewState: figureViewState,
    messages,
    address: undefined,
    isStandalone: false,
    isInQuestion: true,
  });
}
